# Generated GPU kernels, one line for each trial. Lines with one pid are repetitions.
read:
  - id: pid
    # The harness broke, not the kernel.
    exclude: infra
    # Not `success`, which also demands a speed-up.
    status: correct
    message: error
    metrics:
      time: { value: cand_ms, reference: ref_ms }

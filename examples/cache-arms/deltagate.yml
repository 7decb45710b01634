# Several configurations of an LLM server in one file. Choose two with `arms`.
read:
  - records: $.runs[*].cases[*]
    arm: ^.arm
    # The run b-8k is arm B's version of a-8k, so the arm's letter is cut from the id.
    id: [{ field: ^.name, after: '-' }, case]
    exclude: ^.excluded_warmup
    status: passed
    message: error
    output: content_sha256
    work: payload_sha256
    metrics:
      first token: client_ttft_seconds
      decode: client_decode_estimate_tokens_per_second
      prefill: { value: computed_prefill_tokens_per_second, work: computed_prefill_tokens }
      peak memory: sampled_memory.sampled_peak_vram_used_bytes

  # The rows of a decode run share its id, which makes them repetitions.
  - records: $.runs[*].rows[*]
    arm: ^.arm
    id: { field: ^.name, after: '-' }
    exclude: warmup
    error: error
    output: content_sha256
    work: ^.payload_sha256
    metrics:
      first token: client_ttft_seconds
      decode: client_decode_estimate_tokens_per_second

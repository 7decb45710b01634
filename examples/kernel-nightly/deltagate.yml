# A nightly report of a kernel library: tests with sub-tests, and more results in sections of their own.
read:
  - records: $.results[*]
    id: name
    status: status
    message: error_msg
    metrics:
      performance: { value: perf_metric, unit: { field: perf_unit }, better: higher }
    # One CPU model comes with and without AVX-512, so its name alone does not identify the hardware.
    environment: { cpu: $.runner_hardware.cpu.model_name, isa: $.runner_hardware.isa }
    commit: $.run_identity.repository_commit
    time: $.timestamp

  - records: $.results[*].sub_tests[*]
    # Older reports have no case_id, and their names repeat within a test.
    id: [^.name, { field: [case_id, name] }]
    same-id: separate
    status: status
    metrics:
      time: { value: c_time_us, reference: pytorch_time_us }
      max_diff: { tolerance: tolerance }

  - records: $.capability_evidence.cases[*]
    id: [{ text: capability }, id]
    status: status
    message: reason

  - records: $['regression_fast', 'backprop_regression'].family_rows[*]
    id: [^.~, { field: [family_id, family] }]
    status: status
    message: failure_reason

  - records: $.training_certification
    id: '~'
    status: status

  - records: $.training_workflow
    id: '~'
    status: status
    metrics:
      throughput: performance.tokens_per_second
      peak memory: performance.peak_rss_bytes

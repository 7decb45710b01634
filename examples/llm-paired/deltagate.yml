# Two builds of an LLM server, side by side in each record.
read:
  - records: $.performance.cases[*]
    id: [{ text: serve }, case]
    sides: [baseline, candidate]
    same-output: cross_arm_text_exact
    metrics:
      # A prompt restored from a cache has few fresh tokens, so its prefill rate measures something else.
      prefill: { value: '{side}_pp', unit: tokens/s, work: '{side}_timings.prompt_n' }
      decode: { value: '{side}_tg', unit: tokens/s }
      first token: ttfp_ms.{side}
      total: total_ms.{side}
      peak memory: '{side}_memory.peak_ram_used_bytes'

  # A map of earlier runs, each a map of scenarios.
  - records: $.quality.historical_comparison.*.*
    id: [{ text: quality }, ^.~, '~']
    sides: [old, new]
    metrics:
      score: '{side}_score'

  - records: $.boost.per_task[*]
    id: [{ text: boost }, task]
    sides: [baseline, candidate]
    output: '{side}_output_sha256'
    metrics:
      decode: { value: { sides: [baseline_tg, kairic_tg] }, unit: tokens/s }

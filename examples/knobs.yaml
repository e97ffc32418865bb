# Every knob, at its default. Pass a file like this with --config.
chunker:
  target_output_tokens: 2200
  min_output_tokens: 700
  hard_max_output_tokens: 3500
  # By default it follows from the language pair. Chinese to Russian is about:
  # fertility: {cjk_char: 0.93, other_char: 0.30}
context:
  carryover_sentences: 3
  lookahead_sentences: 1
passes:
  fidelity: true
  style: true
  seam: true
calls:
  attempts: 3
  retry_seconds: 1
  # deadline_seconds: 900
# prompts: my-templates

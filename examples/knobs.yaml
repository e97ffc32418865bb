# Every knob, at its default. Pass a file like this with --config.
chunker:
  strategy: logical
  target_output_tokens: 2200
  min_output_tokens: 700
  hard_max_output_tokens: 3500
  weights: {size: 100, boundary: 100, dialogue: 100}
  # By default it follows from the language pair. Chinese to Russian is about:
  # fertility: {cjk_char: 0.93, other_char: 0.30}
context:
  carryover: draft
  carryover_sentences: 3
  lookahead_sentences: 1
  scene_state: true
editing:
  mode: diff
  unit: chunk
  window: neighbours
# By default, the usual system of the language pair.
# glossary: {transcription: palladius}
passes:
  read: true                     # or false, or all: also chapters that were translated unread
  names: true
  fidelity: true
  style: true
  terms: true
  seam: true
  # By default, in the chapters whose source has a line a sentence.
  # reflow: true
  typography: true
  # In Russian, speech that follows narration gets its own paragraph and a dash.
  dialogue: true
leave_out:
  notes: false
  notices: false
  lines: []                      # regular expressions, such as ['^求月票', 'example\.com']
calls:
  attempts: 3
  retry_seconds: 1
  # deadline_seconds: 900
  # requests_per_minute: 500
  # tokens_per_minute: 200000
# server:
#   body: {enable_thinking: false}
#   limit_field: max_completion_tokens
#   thinking_tokens: 4000
#   context_tokens: 8192
# prompts: my-templates

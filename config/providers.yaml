# How each provider wants to be spoken to. config/providers.py explains the fields.
# Under `models`, every pattern that matches the model's name applies, in order.

custom:
  key_variable: CUSTOM_API_KEY
  key_required: false

deepseek:
  base_url: https://api.deepseek.com
  key_variable: DEEPSEEK_API_KEY
  # The second request that shares a prefix stores it; only the third finds it.
  warmers: 2
  body:
    thinking: {type: disabled}

openai:
  base_url: https://api.openai.com/v1
  key_variable: OPENAI_API_KEY
  limit_field: max_completion_tokens
  cache_key: true
  models:
    # Reasoning models, which cannot all be told to stop.
    '^(o\d|gpt-[5-9])(?!.*chat)':
      body: {reasoning_effort: low}
      thinking_tokens: 4000
    '^gpt-(6-luna|6\.1-terra)':
      body: {reasoning_effort: none}
      thinking_tokens: 0
    # Left alone, these put the breakpoint on the newest message: each call would pay for a
    # cache write that no other call can read.
    '^gpt-(5\.[6-9]|[6-9])':
      cache_breakpoint: true

local:
  bundled: true
  key_required: false
  specialist: true
  concurrency: 1
  silence_seconds: 900
  deadline_seconds: 3600
  body: {temperature: 0.3}

rehearsal:
  bundled: true
  key_required: false

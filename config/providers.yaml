# How each provider wants to be spoken to. config/providers.py explains the fields.
# Under `models`, every pattern that matches the model's name applies, in order.

anthropic:
  base_url: https://api.anthropic.com/v1
  key_variable: ANTHROPIC_API_KEY
  # Its OpenAI-compatible layer has no caching.
  api: anthropic
  stream_options: false
  cache_mark: &ephemeral {cache_control: {type: ephemeral}}
  finishes:
    end_turn: stop
    max_tokens: length
    model_context_window_exceeded: length
    refusal: refused
  errors:
    - {status: 400, says: 'credit balance is too low|usage limits', means: no_money}
  models:
    # From 5 on they think unless told not to, and the larger ones cannot stop.
    '^claude-[a-z]+-[5-9]':
      body: {output_config: {effort: low}}
      thinking_tokens: 4000
    '^claude-haiku-5':
      body: {thinking: {type: disabled}}
      thinking_tokens: 0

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
  errors:
    - &overloaded {status: 503, means: busy}
  models:
    '^deepseek-(flash|v4)':
      peak: {weekdays: [0, 1, 2, 3, 4], hours: [[1, 4], [6, 10]], off_peak_percent: 50}

gemini:
  base_url: https://generativelanguage.googleapis.com/v1beta/openai
  key_variable: GEMINI_API_KEY
  listed_as: google
  errors:
    - {status: 429, says: PerDay, means: no_quota}
    - *overloaded
  models:
    '^gemini-(2\.5|[3-9])':
      body: {reasoning_effort: low}
      thinking_tokens: 4000
    '^gemini-2\.5-flash':
      body: {reasoning_effort: none}
      thinking_tokens: 0

mistral:
  base_url: https://api.mistral.ai/v1
  key_variable: MISTRAL_API_KEY
  # Its SDK has no such field, and an unknown field gets a 422.
  stream_options: false
  cache_key_field: prompt_cache_key
  finishes: {model_length: length}
  models:
    '^mistral-small-latest':
      body: {reasoning_effort: none}
    '^magistral':
      thinking_tokens: 4000

ollama:
  base_url: http://localhost:11434/v1
  key_required: false
  free: true
  concurrency: 2
  silence_seconds: 900
  deadline_seconds: 3600
  # Left out, the temperature would be 1.
  body: {reasoning_effort: none, temperature: 0.3}
  errors: [*overloaded]

openai:
  base_url: https://api.openai.com/v1
  key_variable: OPENAI_API_KEY
  limit_field: max_completion_tokens
  cache_key_field: prompt_cache_key
  batch_percent: 50
  errors:
    # More than a minute's allowance of tokens: no wait would help, but a smaller request may.
    - {status: 429, says: Request too large, means: refused}
    - *overloaded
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
      cache_mark: {prompt_cache_breakpoint: {mode: explicit}}
      cache_options: {prompt_cache_options: {mode: explicit}}

openrouter:
  base_url: https://openrouter.ai/api/v1
  key_variable: OPENROUTER_API_KEY
  stream_options: false
  # Keeps the calls with the upstream that has cached their prefix.
  cache_key_field: session_id
  reports_cost: true
  # Whether a model thinks depends on the upstream.
  thinking_tokens: 4000
  errors:
    - {status: 402, retry_after: true, means: busy}
    - {status: 403, says: limit exceeded, means: no_money}
    - {status: 403, means: refused}
    - {status: 502, means: busy}
    - *overloaded
  models:
    '^anthropic/':
      cache_mark: *ephemeral
    '^deepseek/(?!.*r1)':
      body: {reasoning: {effort: none}}
      thinking_tokens: 0
    '^(z-ai/glm-(5\.[3-9]|[6-9])|google/gemini-[3-9]|openai/gpt-[5-9])':
      body: {reasoning: {effort: low}}

vllm:
  base_url: http://localhost:8000/v1
  key_variable: VLLM_API_KEY
  key_required: false
  free: true
  body:
    chat_template_kwargs: {enable_thinking: false}

zai:
  base_url: https://api.z.ai/api/paas/v4
  key_variable: ZAI_API_KEY
  stream_options: false
  body:
    thinking: {type: disabled}
  finishes: {sensitive: refused, model_context_window_exceeded: length}
  errors:
    - {status: 429, says: '"code":\s*"?1113\b', means: no_money}
  models:
    # These cannot stop thinking, and by default think hardest.
    '^glm-(5\.[3-9]|[6-9])':
      body: {reasoning_effort: low}
      thinking_tokens: 4000
    # The price table lacks it.
    '^glm-4\.7-flash$':
      free: true

local:
  bundled_server: [orchestrator.embedded.local_model]
  gguf: true
  key_required: false
  free: true
  specialist: true
  concurrency: 1
  silence_seconds: 900
  deadline_seconds: 3600
  body: {temperature: 0.3}

rehearsal:
  bundled_server: [orchestrator.cli, rehearse, --port, '0']
  pretend: true
  call_seconds: 0.02
  key_required: false
  free: true
  batch_percent: 50

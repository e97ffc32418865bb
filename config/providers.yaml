# How each provider wants to be spoken to. config/providers.py explains the fields.
# Under `models`, every pattern that matches the model's name applies, in order.
# Gateways pass on their upstreams' words, so those are understood from any provider: the errors in
# workers/llm/errors.py, and the finishes in workers/llm/stream.py.

anthropic:
  base_url: https://api.anthropic.com/v1
  key_variable: ANTHROPIC_API_KEY
  # Its OpenAI-compatible layer has no caching.
  api: anthropic
  stream_options: false
  shortest_cached: 1024
  cache_mark: &ephemeral {cache_control: {type: ephemeral}}
  errors:
    - {says: API usage limits|enforced_spend_limit, means: no_money}
  models:
    # From 5 on they think unless told not to, and the newer large ones cannot stop.
    '^claude-[a-z]+-[5-9]':
      body: {output_config: {effort: low}}
      thinking_tokens: 4000
    '^claude-(haiku-5|(sonnet|opus)-5(-\d{8})?$)':
      body: {thinking: {type: disabled}}
      thinking_tokens: 0
    # It rejects `disabled`. With no tools, this comes to the same.
    '^claude-sonnet-5-5':
      body: {thinking: {type: between_tools}}
      thinking_tokens: 0
    '^claude-(haiku-4-5|opus-4-[56])': {shortest_cached: 4096}
    '^claude-opus-4-7': {shortest_cached: 2048}
    '^claude-((opus|fable|mythos)-5|[a-z]+-(5-[5-9]|[6-9]))': {shortest_cached: 512}

custom:
  key_variable: CUSTOM_API_KEY
  key_required: false
  errors:
    # DashScope's limit on tokens a minute, which it words as an empty balance.
    - &token_limit {says: '#token-limit|Allocated quota exceeded', means: busy}
    # OpenRouter's filters, which have the status of a refused key.
    - &moderation
      status: 403
      says: '(?i)flagged|moderation|guardrail|request blocked|content.(policy|filter)|prohibited.content|"refusal"'
      means: refused

deepseek:
  base_url: https://api.deepseek.com
  key_variable: DEEPSEEK_API_KEY
  # The second request that shares a prefix stores it; only the third finds it.
  warmers: 2
  body:
    thinking: {type: disabled}
  statuses: &overloaded {503: busy}
  models:
    '^deepseek-(flash|v4)':
      peak: {weekdays: [0, 1, 2, 3, 4], hours: [[1, 4], [6, 10]], off_peak_percent: 50}

gemini:
  base_url: https://generativelanguage.googleapis.com/v1beta/openai
  key_variable: GEMINI_API_KEY
  listed_as: google
  shortest_cached: 4096
  errors:
    - {status: 429, says: PerDay, means: no_quota}
    # Billing is off, unless it is the place that is wrong.
    - {status: 400, says: '(?is)^(?!.*(location|country)).*failed_precondition', means: no_account}
  statuses: *overloaded
  models:
    '^gemini-(2\.5|[3-9]|(flash|flash-lite|pro)-latest)':
      body: {reasoning_effort: low}
      thinking_tokens: 4000
    '^gemini-2\.5-flash':
      body: {reasoning_effort: none}
      thinking_tokens: 0
    '^gemini-2\.5': {shortest_cached: 2048}
    '^gemini-3-flash': {shortest_cached: 1024}

lmstudio:
  base_url: http://localhost:1234/v1
  key_variable: LMSTUDIO_API_KEY
  key_required: false
  free: true
  # It takes four, but one that overflows the context aborts them all.
  concurrency: 1
  most_concurrency: 1
  silence_seconds: 900
  deadline_seconds: 3600
  body: {reasoning_effort: none}
  errors:
    - {says: 'No models loaded|Failed to load model|Unexpected endpoint', means: no_model}
  models:
    # It cannot stop thinking.
    'gpt-oss': &gpt_oss
      body: {reasoning_effort: low}
      thinking_tokens: 4000

mistral:
  base_url: https://api.mistral.ai/v1
  key_variable: MISTRAL_API_KEY
  # Its SDK has no such field, and an unknown field gets a 422.
  stream_options: false
  cache_key_field: prompt_cache_key
  shortest_cached: 64
  models:
    '^mistral-small-latest':
      body: {reasoning_effort: none}
    # These cannot stop thinking.
    '^(mistral-large-(4|latest)|(zai-)?glm-(5(-[3-9]|$)|(5-)?latest))':
      body: {reasoning_effort: low}
      thinking_tokens: 4000
    '^mistral-large-latest$': {alias_of: mistral-large-4}
    '^(mistral-medium|magistral-medium-latest)$': {alias_of: mistral-medium-latest}
    '^magistral-small-latest$': {alias_of: mistral-small-latest}

ollama:
  base_url: http://localhost:11434/v1
  key_required: false
  free: true
  concurrency: 2
  most_concurrency: 2
  silence_seconds: 900
  deadline_seconds: 3600
  cuts_prompts: true
  # Left out, the temperature would be 1.
  body: {reasoning_effort: none, temperature: 0.3}
  statuses: *overloaded
  models:
    # It cannot stop thinking.
    'gpt-oss':
      body: {reasoning_effort: low, temperature: 0.3}
      thinking_tokens: 4000

openai: &openai
  base_url: https://api.openai.com/v1
  key_variable: OPENAI_API_KEY
  limit_field: max_completion_tokens
  cache_key_field: prompt_cache_key
  shortest_cached: 1024
  batch_percent: 50
  errors:
    # More than a minute's allowance of tokens: no wait would help, but a smaller request may.
    - {status: 429, says: Request too large, means: refused}
  statuses: *overloaded
  models:
    # Reasoning models, which cannot all be told to stop.
    '^(o\d|gpt-[5-9])(?!.*chat)':
      body: {reasoning_effort: low}
      thinking_tokens: 4000
    '^gpt-(5\.[1-6]|6-luna|6-sol|6\.1-terra)(?!.*(chat|codex|cyber|pro))':
      body: {reasoning_effort: none}
      thinking_tokens: 0
    # These think at an effort that cannot be set.
    '^(gpt-5\.\d-)?chat-latest': {thinking_tokens: 4000}
    # Left alone, these put the breakpoint on the newest message: each call would pay for a
    # cache write that no other call can read.
    '^gpt-(5\.[6-9]|[6-9])': &breakpoint
      cache_mark: {prompt_cache_breakpoint: {mode: explicit}}
      cache_options: {prompt_cache_options: {mode: explicit}}

# The v1 API, at the resource's own address. The model's name is that of a deployment.
azure:
  <<: *openai
  base_url: null
  key_variable: AZURE_OPENAI_API_KEY
  batch_percent: null

openrouter:
  base_url: https://openrouter.ai/api/v1
  key_variable: OPENROUTER_API_KEY
  stream_options: false
  # Keeps the calls with the upstream that has cached their prefix.
  cache_key_field: session_id
  reports_cost: true
  takes_max_price: true
  # Whether a model thinks depends on the upstream.
  thinking_tokens: 4000
  errors:
    - {status: 402, retry_after: true, means: busy}
    - {status: 403, says: limit exceeded, means: no_money}
    - {status: 404, says: max price, means: too_dear}
    - {status: 429, says: per-day, means: no_quota}
    - *token_limit
    - *moderation
  statuses: {502: busy, 503: busy}
  models:
    '^anthropic/':
      cache_mark: *ephemeral
    '^(openai|anthropic)/': {shortest_cached: 1024}
    '^openai/gpt-(5\.[6-9]|[6-9])': *breakpoint
    '^(google/gemini|anthropic/claude-(haiku-4\.5|opus-4\.[56]))': {shortest_cached: 4096}
    '^(google/gemini-2\.5|anthropic/claude-opus-4\.7)': {shortest_cached: 2048}
    '^google/gemini-3-flash': {shortest_cached: 1024}
    '^anthropic/claude-((opus|fable|mythos)-5|[a-z]+-(5\.[5-9]|[6-9]))': {shortest_cached: 512}
    '^deepseek/(?!.*r1)':
      body: {reasoning: {effort: none}}
      thinking_tokens: 0
    '^(z-ai/glm-(5\.[3-9]|[6-9])|google/gemini-[3-9]|openai/gpt-[5-9])':
      body: {reasoning: {effort: low}}
    '^openai/gpt-(5\.[1-6]|6-luna|6-sol|6\.1-terra)(?!.*(chat|codex|cyber|pro))':
      body: {reasoning: {effort: none}}
      thinking_tokens: 0

# Alibaba's Model Studio, or DashScope.
qwen:
  base_url: https://dashscope-intl.aliyuncs.com/compatible-mode/v1
  key_variable: DASHSCOPE_API_KEY
  # Its max_tokens does not limit thinking.
  limit_field: max_completion_tokens
  body: {enable_thinking: false}
  errors:
    - {says: '(?i)free ?(tier|(allocated )?quota)|BillOverdue|BudgetLimit', means: no_money}
    - {says: '(hour|week|month) allocated quota', means: no_quota}
    - {says: 'Unpurchased|NotPurchased|product is not activated', means: no_account}
    # Any other quota is that of tokens a minute.
    - {status: 429, says: insufficient_quota, means: busy}
    - *token_limit
  statuses: *overloaded
  models:
    # Only max_tokens is documented for the models before 3.5.
    '^(qwen(-|2|3-)|qwq)':
      limit_field: max_tokens
    # These cannot stop thinking, and reject the switch.
    'thinking|^qwq|^qwen3\.7-max-(preview|2026-05-17)|-a95b|^glm-5\.[3-9]|^MiniMax-M2':
      body: {thinking_budget: 4000}
      thinking_tokens: 4000

vllm:
  base_url: http://localhost:8000/v1
  key_variable: VLLM_API_KEY
  key_required: false
  free: true
  # It refuses nothing, and every call that it adds slows the others.
  most_concurrency: 64
  body:
    chat_template_kwargs: {enable_thinking: false}
  models:
    'gpt-oss': *gpt_oss

zai:
  base_url: https://api.z.ai/api/paas/v4
  key_variable: ZAI_API_KEY
  stream_options: false
  body:
    thinking: {type: disabled}
  errors:
    - {says: '"code":\s*"?(1113|1309|1314)\b', means: no_money}
    - {says: '"code":\s*"?(111[0-2]|1121|131[15])\b', means: no_account}
    - {says: '"code":\s*"?12[12][12]\b', means: no_model}
    - {says: '"code":\s*"?13(0[48]|1[06-9]|2[01])\b', means: no_quota}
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
  most_concurrency: 1
  silence_seconds: 900
  deadline_seconds: 3600
  # As the default model's card has them.
  body: {temperature: 0.7, top_p: 0.6, top_k: 20, repeat_penalty: 1.05}

rehearsal:
  bundled_server: [orchestrator.cli, rehearse, --port, '0']
  pretend: true
  call_seconds: 0.02
  most_concurrency: 16
  key_required: false
  free: true
  batch_percent: 50

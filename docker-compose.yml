name: wavebook

x-wavebook: &wavebook
  build: .
  init: true
  restart: unless-stopped
  depends_on:
    valkey: {condition: service_healthy}
    postgres: {condition: service_healthy}

x-stores: &stores
  WAVEBOOK_REDIS_URL: redis://valkey:6379/0
  WAVEBOOK_DATABASE_URL: postgresql://wavebook:${POSTGRES_PASSWORD:-wavebook}@postgres/wavebook

# A proxy on the host is host.docker.internal here, and must listen on more than loopback.
x-network: &network
  WAVEBOOK_PROXY: ${WAVEBOOK_PROXY:-}
  HTTPS_PROXY: ${https_proxy:-${HTTPS_PROXY:-}}
  HTTP_PROXY: ${http_proxy:-${HTTP_PROXY:-}}
  ALL_PROXY: ${all_proxy:-${ALL_PROXY:-}}
  NO_PROXY: ${no_proxy:-${NO_PROXY:-}}
  HF_ENDPOINT: ${HF_ENDPOINT:-https://huggingface.co}

services:
  valkey:
    image: valkey/valkey:8-alpine
    # Runs are rebuilt from PostgreSQL. The file only saves submissions that no worker has read.
    command: [valkey-server, --appendonly, "yes"]
    restart: unless-stopped
    volumes: [valkey:/data]
    healthcheck:
      test: [CMD, valkey-cli, ping]
      interval: 5s
      retries: 12

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    # Each worker holds up to nine connections.
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: wavebook
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-wavebook}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, wavebook]
      interval: 5s
      retries: 12

  worker:
    <<: *wavebook
    # The owner of ./books, where finished books are written.
    user: ${BOOKS_OWNER:-1000:1000}
    environment:
      <<: [*stores, *network]
      ANTHROPIC_API_KEY: ${ANTHROPIC_API_KEY:-}
      AZURE_OPENAI_API_KEY: ${AZURE_OPENAI_API_KEY:-}
      CUSTOM_API_KEY: ${CUSTOM_API_KEY:-}
      DASHSCOPE_API_KEY: ${DASHSCOPE_API_KEY:-}
      DEEPSEEK_API_KEY: ${DEEPSEEK_API_KEY:-}
      GEMINI_API_KEY: ${GEMINI_API_KEY:-}
      LMSTUDIO_API_KEY: ${LMSTUDIO_API_KEY:-}
      MISTRAL_API_KEY: ${MISTRAL_API_KEY:-}
      OPENAI_API_KEY: ${OPENAI_API_KEY:-}
      OPENROUTER_API_KEY: ${OPENROUTER_API_KEY:-}
      VLLM_API_KEY: ${VLLM_API_KEY:-}
      ZAI_API_KEY: ${ZAI_API_KEY:-}
    extra_hosts: ["host.docker.internal:host-gateway"]
    volumes: [./books:/books, state:/state]
    # Calls in flight are paid for, so they get time to finish.
    stop_grace_period: 5m
    deploy: {replicas: 2}
    healthcheck:
      test: [CMD-SHELL, 'celery -A orchestrator inspect ping --timeout 5 | grep -q "@$$(hostname)"']
      interval: 60s
      timeout: 30s
      start_period: 30s

  review:
    <<: *wavebook
    environment:
      <<: *stores
      WAVEBOOK_REVIEW_TOKEN: ${WAVEBOOK_REVIEW_TOKEN:-}
    # Every interface of the container, of which only the host's loopback is published.
    command: [wavebook, review, --host, 0.0.0.0, --port, "8555"]
    ports: ["127.0.0.1:8555:8555"]
    # Its token, and uploads that have not been started. No worker reads them.
    volumes: [review:/state]
    healthcheck:
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8555/static/icon.svg')"]
      interval: 30s
      start_period: 30s

  flower:
    <<: *wavebook
    environment:
      WAVEBOOK_REDIS_URL: redis://valkey:6379/0
      PASSWORD: ${WAVEBOOK_FLOWER_PASSWORD:-}
    command:
      - sh
      - -c
      - |
        if [ -z "$$PASSWORD" ]; then
          PASSWORD=$$(python -c 'import secrets; print(secrets.token_urlsafe(12))')
          echo "Flower user: wavebook  password: $$PASSWORD"
        fi
        FLOWER_BASIC_AUTH="wavebook:$$PASSWORD" exec celery -A orchestrator flower \
          --tasks-columns=name,state,result,runtime,received,worker
    ports: ["127.0.0.1:5555:5555"]
    healthcheck:
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:5555/healthcheck')"]
      interval: 30s
      start_period: 30s

volumes:
  valkey:
  postgres:
  state:
  review:

FROM python:3.12-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
ENV UV_PROJECT_ENVIRONMENT=/opt/wavebook UV_NO_CACHE=1
# Dependencies first, so that a change to the code does not install them again.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --extra postgres --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --extra postgres --no-editable

FROM python:3.12-slim
# llama.cpp, for the local model, needs OpenMP.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libgomp1 \
    && rm -r /var/lib/apt/lists \
    && useradd --uid 1000 --create-home wavebook \
    && install --directory --mode 1777 /state
COPY --from=build /opt/wavebook /opt/wavebook
ENV PATH=/opt/wavebook/bin:$PATH WAVEBOOK_HOME=/state HF_HOME=/state/models
USER wavebook
WORKDIR /books
CMD ["wavebook", "worker"]

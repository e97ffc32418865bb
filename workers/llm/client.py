"""Sends stored bytes to a server, once. Retrying is the caller's business."""

import hashlib
import json
import queue
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import httpx
from httpx_sse import EventSource

from config.errors import InputError
from config.models import Model
from config.money import Usage
from config.network import certificates, proxy_for
from config.providers import Profile
from workers.llm.anthropic import Message
from workers.llm.bursts import in_bursts
from workers.llm.connecting import CONNECT_SECONDS, Connecting
from workers.llm.dialect import Body
from workers.llm.errors import is_page, read_error
from workers.llm.reply import MALFORMED, CallError, Reply, Trouble
from workers.llm.stream import Completion, storable

# After the finish reason, only the usage is still to come.
_USAGE_SECONDS = 10
# No tokenizer is this much thriftier than predicted. Past it, the server has ignored the limit.
_PAST_THE_LIMIT = 1.5
_BREAKS = (CallError, httpx.HTTPError, *MALFORMED)
_DONE = "[DONE]"


@dataclass(frozen=True)
class Endpoint:
    base_url: str
    key: str | None = field(repr=False)

    @property
    def fingerprint(self) -> str:
        """Tells keys apart wherever a key itself may not go."""
        return hashlib.sha256((self.key or "").encode()).hexdigest()[:12]

    def redacted(self, text: str) -> str:
        """Servers quote a key that they reject."""
        return storable(text.replace(self.key, "[key]") if self.key else text)


def endpoints_of(model: Model) -> list[Endpoint]:
    """One for each key. A model whose server a worker must start has none."""
    base_url = model.base_url or model.profile.base_url
    if not base_url:
        return []
    return [Endpoint(base_url, key) for key in model.api_keys()] or [Endpoint(base_url, None)]


class _Watched(httpx.SyncByteStream):
    """Checks at every arrival of bytes: keep-alives defeat a read timeout, and yield no event."""

    def __init__(self, stream: httpx.SyncByteStream, check: Callable[[], None]) -> None:
        self._stream, self._check = stream, check

    def __iter__(self) -> Iterator[bytes]:
        for data in in_bursts(self._stream):
            self._check()
            yield data

    def close(self) -> None:
        self._stream.close()


class Client:
    """One httpx client shared by many threads drops calls, so each call borrows its own."""

    def __init__(self) -> None:
        self._tls = certificates()
        # By proxy.
        self._idle: dict[str | None, queue.LifoQueue[httpx.Client]] = defaultdict(queue.LifoQueue)

    def send(
        self,
        endpoint: Endpoint,
        body: Body,
        *,
        deadline_seconds: float,
        cancelled: threading.Event,
        on_first_token: Callable[[], None],
    ) -> Reply:
        profile = body.model.profile
        completion = (Message if profile.api == "anthropic" else Completion)(
            profile, endpoint.redacted
        )
        written_at = time.monotonic()
        deadline = written_at + deadline_seconds

        def check() -> None:
            moment = time.monotonic()
            if cancelled.is_set():
                raise completion.failure("cancelled")
            if moment > deadline or (completion.finished and moment > written_at + _USAGE_SECONDS):
                raise completion.failure(f"no complete reply within {deadline_seconds:g} s")

        limit = body.output_limit
        silence = min(profile.silence_seconds, deadline_seconds)
        headers = {"Content-Type": "application/json"}
        try:
            with self.request(
                endpoint,
                profile,
                "POST",
                completion.PATH,
                silence,
                check,
                headers=headers,
                content=body.sent,
            ) as response:
                for event in _events(response):
                    if event == _DONE:
                        completion.end(limit)
                        continue
                    before = completion.begun, completion.length, completion.finished
                    completion.add(json.loads(event))
                    if before != (completion.begun, completion.length, completion.finished):
                        written_at = time.monotonic()
                    first = completion.begun and not before[0]
                    # Other calls had better wait to learn how much room such a model needs.
                    if first and (profile.thinking_tokens or not completion.thinks):
                        on_first_token()
                    overran = completion.tokens > limit * _PAST_THE_LIMIT
                    if overran and not completion.finished:
                        return completion.broken_off(_unseen_bill(body, completion))
        except _BREAKS as error:
            # A reply that has reached its finish reason is paid for and whole, whatever follows.
            if completion.finished:
                return completion.reply()
            if isinstance(error, CallError):
                raise
            if isinstance(error, httpx.HTTPError):
                check()
                raise completion.failure(f"the connection broke: {error!r}") from None
            raise completion.failure("the server's answer is not a chat completion") from None
        if completion.ends_with_usage:
            completion.end(limit)
        return completion.reply()

    @contextmanager
    def request(
        self,
        endpoint: Endpoint,
        profile: Profile,
        method: str,
        path: str,
        silence: float,
        check: Callable[[], None] = lambda: None,
        **content: Any,
    ) -> Iterator[httpx.Response]:
        """Yields the API's response with status 200. `check` is called as its bytes arrive."""
        try:
            proxy = proxy_for(endpoint.base_url)
        except InputError as error:
            raise CallError(Trouble.FATAL, str(error), usage=Usage()) from None
        with (
            Connecting(endpoint.base_url, proxy) as connecting,
            self._borrow(proxy) as client,
            client.stream(
                method,
                f"{endpoint.base_url.rstrip('/')}/{path}",
                headers=content.pop("headers", {}) | _credentials(endpoint, profile),
                timeout=httpx.Timeout(silence, connect=CONNECT_SECONDS),
                extensions={"trace": connecting.trace},
                **content,
            ) as response,
        ):
            assert isinstance(response.stream, httpx.SyncByteStream)
            response.stream = _Watched(response.stream, check)
            status, headers = response.status_code, response.headers
            if status != 200 or not _streams(response):
                said = response.read().decode(errors="replace")
                if status != 200 or is_page(headers, said):
                    raise read_error(profile, status, headers, said, endpoint.redacted)
            yield response

    @contextmanager
    def _borrow(self, proxy: str | None) -> Iterator[httpx.Client]:
        try:
            client = self._idle[proxy].get_nowait()
        except queue.Empty:
            tls = self._tls if proxy and proxy.startswith("https:") else None
            route = httpx.Proxy(proxy, ssl_context=tls) if proxy else None
            client = httpx.Client(verify=self._tls, proxy=route, trust_env=False)
        try:
            yield client
        finally:
            self._idle[proxy].put(client)

    def close(self) -> None:
        for idle in self._idle.values():
            while not idle.empty():
                idle.get().close()


def _streams(response: httpx.Response) -> bool:
    return "text/event-stream" in response.headers.get("content-type", "")


def _unseen_bill(body: Body, completion: Completion) -> Usage | None:
    """The likely usage of a stream that was hung up on, if that is above its reservation."""
    likely, price = Usage(body.prompt_tokens, output=int(completion.tokens)), body.model.price
    return likely if price.cost(likely) > body.worst_case(price) else None


def _events(response: httpx.Response) -> Iterator[str | bytes]:
    if not _streams(response):
        yield from (response.read(), _DONE)
        return
    for event in EventSource(response).iter_sse():
        if data := event.data.strip():
            yield data


def _credentials(endpoint: Endpoint, profile: Profile) -> dict[str, str]:
    if profile.api == "anthropic":
        return {"x-api-key": endpoint.key or "", "anthropic-version": "2023-06-01"}
    return {"Authorization": f"Bearer {endpoint.key}"} if endpoint.key else {}

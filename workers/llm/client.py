"""Sends stored bytes to an OpenAI-compatible server, once. Retrying is the caller's business."""

import json
import queue
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import httpx
from httpx_sse import EventSource

from config.money import Usage
from workers.llm.dialect import Body
from workers.llm.errors import read_error
from workers.llm.reply import CUT_OFF, CallError, Reply, Trouble
from workers.llm.stream import Completion, storable

_CONNECT_SECONDS = 15
# Far more than any token holds. Past this, the server has ignored the output limit.
_MOST_CHARACTERS_A_TOKEN = 32


@dataclass(frozen=True)
class Endpoint:
    base_url: str
    key: str | None = field(repr=False)


class _Watched(httpx.SyncByteStream):
    """Checks at every arrival of bytes: keep-alives defeat a read timeout, and yield no event."""

    def __init__(self, stream: httpx.SyncByteStream, check: Callable[[], None]) -> None:
        self._stream, self._check = stream, check

    def __iter__(self) -> Iterator[bytes]:
        for data in self._stream:
            self._check()
            yield data

    def close(self) -> None:
        self._stream.close()


class Client:
    """One httpx client shared by many threads drops calls, so each call borrows its own."""

    def __init__(self) -> None:
        self._tls = httpx.create_ssl_context()
        self._idle: dict[bool, queue.LifoQueue[httpx.Client]] = defaultdict(queue.LifoQueue)

    def send(
        self,
        endpoint: Endpoint,
        body: Body,
        *,
        deadline_seconds: float,
        cancelled: threading.Event,
        on_first_token: Callable[[], None],
    ) -> Reply:
        completion = Completion()
        deadline = time.monotonic() + deadline_seconds

        def check() -> None:
            if cancelled.is_set():
                raise completion.failure("cancelled")
            if time.monotonic() > deadline:
                raise completion.failure(f"no complete reply within {deadline_seconds:g} s")

        silence = min(body.model.profile.silence_seconds, deadline_seconds)
        try:
            with self._post(endpoint, body, silence) as response:
                assert isinstance(response.stream, httpx.SyncByteStream)
                response.stream = _Watched(response.stream, check)
                if response.status_code != 200 or "html" in response.headers.get(
                    "content-type", ""
                ):
                    said = _redacted(response.read().decode(errors="replace"), endpoint)
                    raise read_error(response.status_code, response.headers, said)
                for event in _events(response):
                    begun = completion.begun
                    completion.add(json.loads(event))
                    if completion.begun and not begun:
                        on_first_token()
                    if completion.length > body.output_limit * _MOST_CHARACTERS_A_TOKEN:
                        return Reply("", CUT_OFF, None)
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
            message = f"cannot reach {endpoint.base_url}: {error}"
            raise CallError(Trouble.UNREACHABLE, message, usage=Usage()) from None
        except httpx.HTTPError as error:
            # A reply that has reached its finish reason is paid for and whole.
            if not completion.finished:
                raise completion.failure(f"the connection broke: {error!r}") from None
        except (ValueError, TypeError, AttributeError):
            raise completion.failure("the server's answer is not a chat completion") from None
        except CallError as error:
            error.args = (_redacted(str(error), endpoint),)
            raise
        return completion.reply()

    @contextmanager
    def _post(self, endpoint: Endpoint, body: Body, silence: float) -> Iterator[httpx.Response]:
        headers = {"Content-Type": "application/json"}
        if endpoint.key:
            headers["Authorization"] = f"Bearer {endpoint.key}"
        # A proxy from the environment cannot reach this machine's loopback.
        remote = urlsplit(endpoint.base_url).hostname not in ("127.0.0.1", "::1", "localhost")
        try:
            client = self._idle[remote].get_nowait()
        except queue.Empty:
            client = httpx.Client(verify=self._tls, trust_env=remote)
        try:
            with client.stream(
                "POST",
                f"{endpoint.base_url.rstrip('/')}/chat/completions",
                content=body.data,
                headers=headers,
                timeout=httpx.Timeout(silence, connect=_CONNECT_SECONDS),
            ) as response:
                yield response
        finally:
            self._idle[remote].put(client)

    def close(self) -> None:
        for idle in self._idle.values():
            while not idle.empty():
                idle.get().close()


def _events(response: httpx.Response) -> Iterator[str | bytes]:
    if "text/event-stream" not in response.headers.get("content-type", ""):
        yield response.read()
        return
    for event in EventSource(response).iter_sse():
        if event.data.strip() not in ("", "[DONE]"):
            yield event.data


def _redacted(text: str, endpoint: Endpoint) -> str:
    """Servers quote a key that they reject."""
    return storable(text.replace(endpoint.key, "[key]") if endpoint.key else text)

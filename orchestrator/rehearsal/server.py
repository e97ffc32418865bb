"""An OpenAI-compatible server that streams an actor's answers, with usage and a prefix cache."""

import hashlib
import json
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from config.languages import language
from orchestrator.rehearsal.answers import Actor, Answer
from orchestrator.rehearsal.batches import BatchDesk
from waves.language.sizes import own_tokens

_BLOCK_CHARACTERS = 256
_MOST_BLOCKS = 500_000
_MOST_BODY_BYTES, _MOST_FILE_BYTES = 16 * 2**20, 200 * 2**20
_NOT_A_REQUEST = "the body is not a chat completion request"
_PIECES = 4


class RehearsalServer(ThreadingHTTPServer):
    request_queue_size = 1024

    def __init__(
        self,
        port: int,
        actor: Actor,
        latency: float = 0,
        log: Callable[[dict[str, Any]], object] = lambda entry: None,
    ) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.actor, self.latency, self.log = actor, latency, log
        self.cache: set[bytes] = set()
        self.desk = BatchDesk(self.complete_batched, lambda: self.latency)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/v1"

    def __enter__(self) -> "RehearsalServer":
        """Serves in the background until the block ends."""
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()

    def read(self, body: bytes) -> "_Call | None":
        """None if it is not a chat completion request."""
        try:
            return _Call(self, body)
        except (ValueError, LookupError, TypeError, AttributeError):
            return None

    def complete_batched(self, body: bytes) -> tuple[int, dict[str, Any]]:
        if (call := self.read(body)) is None or call.streams:
            return 400, {"error": {"message": _NOT_A_REQUEST}}
        call.begin()
        call.end(batch=True)
        return 200, call.whole()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Call:
    """A request, with its answer and its entry in the log."""

    def __init__(self, server: RehearsalServer, body: bytes) -> None:
        self._server, start = server, time.time()
        request = json.loads(body)
        messages = [(message["role"], _text(message)) for message in request["messages"]]
        limit = int(request.get("max_completion_tokens") or request.get("max_tokens") or 0)
        answer = server.actor.answer(messages)
        self.streams = bool(request.get("stream"))

        prompt = "".join(f"{role}\n{text}\n" for role, text in messages)
        self._blocks = blocks = list(_block_hashes(prompt))
        hits = next((n for n, block in enumerate(blocks) if block not in server.cache), len(blocks))
        self.text, output, self.finish = _limited(answer, limit)
        self.usage = {
            "prompt_tokens": (tokens := _prompt_tokens(prompt, answer)),
            "completion_tokens": output,
            "total_tokens": tokens + output,
            "prompt_tokens_details": {
                "cached_tokens": _prompt_tokens(prompt[: hits * _BLOCK_CHARACTERS], answer)
            },
        }
        self._entry: dict[str, Any] = {
            "start": start,
            "pass": answer.kind,
            "prefix": _short(messages[0][1].encode()),
            "body": _short(body),
            "replayed": answer.replayed,
            "usage": self.usage,
        }

    def begin(self) -> None:
        """The prompt is cached only once it has been read."""
        cache = self._server.cache
        if len(cache) > _MOST_BLOCKS:
            cache.clear()
        cache.update(self._blocks)
        self._entry["first_token"] = time.time()

    def end(self, batch: bool = False) -> None:
        self._server.log(self._entry | {"end": time.time(), "batch": batch})

    def whole(self) -> dict[str, Any]:
        message = {"role": "assistant", "content": self.text}
        choice = {"index": 0, "message": message, "finish_reason": self.finish}
        return _completion("chat.completion", [choice], self.usage)


class Handler(BaseHTTPRequestHandler):
    server: RehearsalServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_: Any) -> None:
        pass

    def do_GET(self) -> None:
        if self.path == "/v1/models":
            self._send(200, {"object": "list", "data": [{"id": "rehearsal", "object": "model"}]})
        else:
            self._ask_desk(b"")

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        most = _MOST_FILE_BYTES if self.path == "/v1/files" else _MOST_BODY_BYTES
        if not length.isdecimal() or int(length) > most:
            return self.refuse(413, "the body is too large, or has no Content-Length")
        body = self.rfile.read(int(length))
        return self.complete(body) if self.path == "/v1/chat/completions" else self._ask_desk(body)

    def complete(self, body: bytes) -> None:
        if (call := self.server.read(body)) is None:
            return self.refuse(400, _NOT_A_REQUEST)
        # Half the latency goes on reading the prompt.
        time.sleep(self.server.latency / 2)
        call.begin()
        try:
            if call.streams:
                return self._stream(call.text, call.finish, call.usage)
            time.sleep(self.server.latency / 2)
            return self._send(200, call.whole())
        finally:
            # Like a provider, it bills a request whose client has gone.
            call.end()

    def _ask_desk(self, body: bytes) -> None:
        kind = self.headers.get("Content-Type", "")
        try:
            found = self.server.desk.serve(self.command, self.path, kind, body)
        except (ValueError, LookupError, TypeError):
            return self.refuse(400, "the body is not a file of requests, or an order for a batch")
        if found is None:
            return self.refuse(
                404, "under /v1 there are chat/completions, models, files and batches"
            )
        return self._send(200, found)

    def _stream(self, text: str, finish: str, usage: dict[str, Any]) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream; charset=utf-8")
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        size = len(text) // _PIECES + 1
        for piece in range(_PIECES):
            delta = {"content": text[piece * size : (piece + 1) * size]}
            self._event([{"index": 0, "delta": delta, "finish_reason": None}])
            time.sleep(self.server.latency / 2 / _PIECES)
        self._event([{"index": 0, "delta": {}, "finish_reason": finish}])
        self._event([], usage)
        self._chunk(b"data: [DONE]\n\n")
        self._chunk(b"")

    def _event(self, choices: list[Any], usage: dict[str, Any] | None = None) -> None:
        event = _completion("chat.completion.chunk", choices, usage)
        self._chunk(f"data: {json.dumps(event, ensure_ascii=False)}\n\n".encode())

    def _chunk(self, data: bytes) -> None:
        self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))

    def refuse(self, status: int, message: str) -> None:
        self.close_connection = True
        self._send(status, {"error": {"message": message}})

    def _send(self, status: int, value: dict[str, Any] | bytes) -> None:
        data = value if isinstance(value, bytes) else json.dumps(value, ensure_ascii=False).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)


def _text(message: dict[str, Any]) -> str:
    content = message["content"]
    return content if isinstance(content, str) else "".join(part["text"] for part in content)


def _completion(kind: str, choices: list[Any], usage: dict[str, Any] | None) -> dict[str, Any]:
    names = {"id": "rehearsal", "object": kind, "created": 0, "model": "rehearsal"}
    return {**names, "choices": choices, "usage": usage}


def _limited(answer: Answer, limit: int) -> tuple[str, int, str]:
    tokens = own_tokens(answer.text, answer.pair.target)
    if limit and tokens > limit:
        return answer.text[: len(answer.text) * limit // tokens], limit, "length"
    return answer.text, tokens, "stop"


def _prompt_tokens(prompt: str, answer: Answer) -> int:
    """ASCII counts as English, and the rest as whichever of the two languages is not English."""
    plain = prompt.encode("ascii", "ignore").decode()
    rest = re.sub(r"[\0-\x7f]+", "", prompt)
    other = answer.pair.source if answer.pair.target.code == "en" else answer.pair.target
    return own_tokens(plain, language("en")) + own_tokens(rest, other)


def _block_hashes(prompt: str) -> Iterator[bytes]:
    running = hashlib.blake2b(digest_size=8)
    for end in range(_BLOCK_CHARACTERS, len(prompt) + 1, _BLOCK_CHARACTERS):
        running.update(prompt[end - _BLOCK_CHARACTERS : end].encode())
        yield running.digest()


def _short(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]

"""The rehearsal server, with faults to order and a tally of its own."""

import json
import socket
import threading
import time
from dataclasses import dataclass, field, replace

from orchestrator.rehearsal.answers import Actor
from orchestrator.rehearsal.server import Handler, RehearsalServer

PRICE = (1.0, 0.1, 4.0)
PRICE_OPTION = ",".join(map(str, PRICE))
# From `intercept`: the reply begins, and is billed, but the connection closes half-way.
BREAK_OFF = object()
_used_ports = set()


@dataclass
class Seen:
    body: bytes
    key: str | None
    # Its place among the requests, from 1. `len(provider.seen)` may have moved on already.
    number: int = 0
    refused: bool = False
    at: float = field(default_factory=time.time)

    @property
    def messages(self):
        return json.loads(self.body)["messages"]

    @property
    def prompt(self):
        return next(each["content"] for each in self.messages if each["role"] == "user")

    @property
    def source(self):
        return self.prompt.partition("# SOURCE\n")[2].partition("\n\n")[0]

    @property
    def chapter(self):
        """What a reader is given in the place of `source`."""
        return self.prompt.partition("# CHAPTER\n")[2].partition("\n\n")[0]

    @property
    def limit(self):
        fields = json.loads(self.body)
        return fields.get("max_tokens") or fields["max_completion_tokens"]

    @property
    def worst_case(self):
        return (len(self.body) * PRICE[0] + json.loads(self.body)["max_tokens"] * PRICE[2]) / 10**6

    @property
    def kind(self):
        word = self.prompt.rpartition("# TASK\n")[2].split()[0]
        return "draft" if word == "Translate" else word.strip(".").lower()


class _FaultyHandler(Handler):
    def complete(self, body):
        self.seen = seen = Seen(body, self.headers.get("Authorization"))
        error, self.events = self.server.notice(seen), 0
        if isinstance(error, bytes):
            return self._send(200, error)
        if error and error is not BREAK_OFF:
            self.extra_headers = dict(*error[2:])
            return self.refuse(*error[:2])
        self.ending = []
        super().complete(body)
        for data in self.ending:
            super()._chunk(data)
        return self.server.witness(seen, "answered")

    def _stream(self, text, finish, usage):
        super()._stream(*self.server.bend(self.seen, text, finish, usage))

    def _chunk(self, data):
        """A stream ends only once it is billed, so whoever has a reply finds it in the tally."""
        if not data or data.startswith(b"data: [DONE]"):
            self.ending.append(data)
        else:
            super()._chunk(data)

    def _event(self, *event):
        self.events += 1
        if self.events == 3:
            self.server.witness(self.seen, "streaming")
            if self.seen.refused:
                raise ConnectionAbortedError
        super()._event(*event)

    def end_headers(self):
        for header in vars(self).pop("extra_headers", {}).items():
            self.send_header(*header)
        super().end_headers()


class Provider(RehearsalServer):
    """Set `intercept` to block, or to return (status, message[, headers]) or the bytes of a page.

    `rewrite` spoils a reply.
    """

    def __init__(self, latency=0):
        provider = self

        class Rewriting(Actor):
            def answer(self, messages):
                answer = super().answer(messages)
                return replace(answer, text=provider.rewrite(answer, messages) or answer.text)

        self.entries, self.seen, self._counting = [], [], threading.Lock()
        self.intercept = lambda seen: None
        self.rewrite = lambda answer, messages: None
        # Changes a stream's text, finish and usage.
        self.bend = lambda seen, *reply: reply
        # Called half-way through a streamed reply, and after it.
        self.witness = lambda seen, moment: None
        super().__init__(0, Rewriting(), latency, self.entries.append)
        self.RequestHandlerClass = _FaultyHandler

    def server_bind(self):
        """The ledger and Redis know a server by its address, so no two tests may share one."""
        super().server_bind()
        while self.server_port in _used_ports:
            self.socket.close()
            self.socket, self.server_address = socket.socket(), ("127.0.0.1", 0)
            super().server_bind()
        _used_ports.add(self.server_port)

    def notice(self, seen):
        with self._counting:
            seen.number = len(self.seen) + 1
            self.seen.append(seen)
        error = self.intercept(seen)
        seen.refused = bool(error)
        return error

    def complete_batched(self, body):
        if error := self.notice(Seen(body, None)):
            return error[0], {"error": {"message": error[1]}}
        return super().complete_batched(body)

    @property
    def options(self):
        return ["--model", "custom:test", "--base-url", self.url, "--price", PRICE_OPTION]

    def bodies(self, start=0):
        return [seen.body for seen in self.seen[start:]]

    def tally(self):
        return sum(bill(entry["usage"]) / (1 + entry["batch"]) for entry in self.entries)


def bill(usage):
    cached = usage["prompt_tokens_details"]["cached_tokens"]
    tokens = (usage["prompt_tokens"] - cached, cached, usage["completion_tokens"])
    return sum(count * rate for count, rate in zip(tokens, PRICE, strict=True)) / 10**6

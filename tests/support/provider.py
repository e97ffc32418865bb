"""The rehearsal server, with faults to order and a tally of its own."""

import json
import time
from dataclasses import dataclass, field, replace

from orchestrator.rehearsal.answers import Actor
from orchestrator.rehearsal.server import Handler, RehearsalServer

PRICE = (1.0, 0.1, 4.0)
PRICE_OPTION = ",".join(map(str, PRICE))
# From `intercept`: the reply begins, and is billed, but the connection closes half-way.
BREAK_OFF = object()


@dataclass
class Seen:
    body: bytes
    key: str | None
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
    def kind(self):
        word = self.prompt.rpartition("# TASK\n")[2].split()[0]
        return "draft" if word == "Translate" else word.strip(".").lower()


class _FaultyHandler(Handler):
    def complete(self, body):
        self.seen = seen = Seen(body, self.headers.get("Authorization"))
        error, self.events = self.server.notice(seen), 0
        if error and error is not BREAK_OFF:
            self.extra_headers = dict(*error[2:])
            return self.refuse(*error[:2])
        super().complete(body)
        return self.server.witness(seen, "answered")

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
    """Set `intercept` to return (status, message[, headers]) or block; `rewrite` spoils a reply."""

    def __init__(self, latency=0):
        provider = self

        class Rewriting(Actor):
            def answer(self, messages):
                answer = super().answer(messages)
                return replace(answer, text=provider.rewrite(answer, messages) or answer.text)

        self.entries, self.seen = [], []
        self.intercept = lambda seen: None
        self.rewrite = lambda answer, messages: None
        # Called half-way through a streamed reply, and after it.
        self.witness = lambda seen, moment: None
        super().__init__(0, Rewriting(), latency, self.entries.append)
        self.RequestHandlerClass = _FaultyHandler

    def notice(self, seen):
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

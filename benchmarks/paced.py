"""The rehearsal server at a model's pace: a wait for the first token, then a time for each."""

import json
import time

from orchestrator.rehearsal.server import Handler, RehearsalServer


class _PacedHandler(Handler):
    def complete(self, body):
        self.server.bodies.append(body)
        if (call := self.server.read(_with_schema(body))) is None:
            return self.refuse(400, "the benchmark has no answer to this request")
        time.sleep(self.server.first_token_seconds)
        call.begin()
        writing = call.usage["completion_tokens"] / self.server.tokens_a_second
        self._character_seconds = writing / max(len(call.text), 1)
        if call.streams:
            self._stream(call.text, call.finish, call.usage)
        else:
            time.sleep(writing)
            self._send(200, call.whole())
        return call.end()

    def _event(self, choices, usage=None):
        super()._event(choices, usage)
        for choice in choices:
            time.sleep(len(choice["delta"].get("content", "")) * self._character_seconds)


def _with_schema(body):
    """A provider puts the reply's schema in front of the prompt, and bills it."""
    request = json.loads(body)
    if schema := request.get("response_format", {}).get("json_schema"):
        request["messages"].insert(0, {"role": "schema", "content": json.dumps(schema)})
    return json.dumps(request).encode() if schema else body


class PacedServer(RehearsalServer):
    def __init__(self, first_token_seconds, tokens_a_second):
        super().__init__(0, None, log=lambda call: self.calls.append(call))
        self.RequestHandlerClass = _PacedHandler
        self.first_token_seconds, self.tokens_a_second = first_token_seconds, tokens_a_second

    def begin(self, actor):
        """The next run starts with a cold cache and an empty log."""
        self.actor, self.calls, self.bodies = actor, [], []
        self.cache.clear()

"""One call through the real client, to a socket that answers with the given bytes."""

import json
import threading
from contextlib import closing, suppress

from orchestrator.rehearsal.server import Handler
from workers.llm.client import Client, Endpoint
from workers.llm.reply import CallError


def data(value):
    return f"data: {json.dumps(value, ensure_ascii=False)}\n\n"


def event(content=None, finish=None, **rest):
    return data({"choices": [{"delta": {"content": content}, "finish_reason": finish}], **rest})


def canned(
    provider,
    body,
    *pieces,
    status=200,
    kind="text/event-stream",
    headers=(),
    deadline=60,
    cancelled=None,
):
    """Returns the reply or the error. The request's path and headers go to `provider.seen`."""

    class Canned(Handler):
        def do_POST(self):
            assert self.rfile.read(int(self.headers["Content-Length"])) == body.sent
            provider.seen.append((self.path, self.headers))
            self.send_response(status)
            for header in [("Content-Type", kind), ("Connection", "close"), *headers]:
                self.send_header(*header)
            self.end_headers()
            with suppress(ConnectionError):
                for piece in pieces:
                    for text in [piece] if isinstance(piece, str) else piece:
                        self.wfile.write(text.encode())

    provider.RequestHandlerClass = Canned
    with closing(Client()) as client:
        try:
            return client.send(
                Endpoint(provider.url, "sk-secret"),
                body,
                deadline_seconds=deadline,
                cancelled=cancelled or threading.Event(),
                on_first_token=lambda: None,
            )
        except CallError as error:
            return error

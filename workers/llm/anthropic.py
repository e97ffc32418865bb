"""Puts the events of Anthropic's Messages API together."""

from typing import Any

from config.money import Usage
from workers.llm.stream import Completion


class Message(Completion):
    PATH = "messages"

    def add(self, event: dict[str, Any]) -> None:
        self._check(event)
        match event["type"]:
            # A server that ignores `stream` sends the whole message.
            case "message_start" | "message":
                message = event.get("message", event)
                # The prefix is in the cache from the moment that the reply starts.
                self.begun = True
                self._write(message.get("content"))
                self._finish = message.get("stop_reason")
                self._count(message.get("usage") or {})
            case "content_block_start":
                self._write([event["content_block"]])
            case "content_block_delta":
                self._generated = True
                self._think(event["delta"].get("thinking"))
                self._write(event["delta"].get("text"))
            case "message_delta":
                # Until the last count is read, the usage is not the whole bill.
                self._count(event.get("usage") or {})
                self._finish = event["delta"].get("stop_reason") or self._finish

    def _count(self, usage: dict[str, Any]) -> None:
        """Counts are running totals, and a later event may leave some of them out."""
        known = self.usage or Usage()
        cached = max(int(usage.get("cache_read_input_tokens") or 0), known.cached)
        written = max(int(usage.get("cache_creation_input_tokens") or 0), known.written)
        # Its input tokens are only those that the cache had no part in.
        fresh = max(int(usage.get("input_tokens") or 0), known.input - known.cached - known.written)
        output = max(int(usage.get("output_tokens") or 0), known.output)
        if prompt := fresh + cached + written:
            self.usage = Usage(prompt, cached, written, output)

"""The rehearsal server's files and batches, in the forms of OpenAI's Batch API."""

import json
import re
import threading
import time
import uuid
from collections.abc import Callable
from email.parser import BytesParser
from typing import Any

Json = dict[str, Any]


class BatchDesk:
    """A batch is worked through when it is first looked at after `wait` seconds."""

    def __init__(
        self, complete: Callable[[bytes], tuple[int, Json]], wait: Callable[[], float]
    ) -> None:
        self._complete, self._wait = complete, wait
        self._lock = threading.Lock()
        self.files: dict[str, bytes] = {}
        self.batches: dict[str, Json] = {}

    def serve(self, method: str, path: str, content_type: str, body: bytes) -> Json | bytes | None:
        """None if there is no such thing. Raises ValueError or LookupError for a bad request."""
        with self._lock:
            match method, re.sub(r"^/v1/|\?.*", "", path).split("/"):
                case "POST", ["files"]:
                    return {"id": self._keep(_form_file(content_type, body)), "object": "file"}
                case "GET", ["files", name, "content"]:
                    return self.files.get(name)
                case "POST", ["batches"]:
                    return self._create(json.loads(body)["input_file_id"])
                case "GET", ["batches"]:
                    newest_first = list(reversed(self.batches.values()))
                    return {"object": "list", "data": newest_first, "has_more": False}
                case "GET", ["batches", name] if name in self.batches:
                    return self._advance(self.batches[name])
                case "POST", ["batches", name, "cancel"] if name in self.batches:
                    if self.batches[name]["status"] == "in_progress":
                        self.batches[name]["status"] = "cancelled"
                    return self.batches[name]
        return None

    def _keep(self, data: bytes) -> str:
        self.files[name := f"file-{uuid.uuid4().hex}"] = data
        return name

    def _create(self, file_id: str) -> Json:
        if not all("custom_id" in json.loads(line) for line in self.files[file_id].splitlines()):
            raise ValueError("a line has no custom_id")
        name = f"batch_{uuid.uuid4().hex}"
        batch = self.batches[name] = {"id": name, "object": "batch", "input_file_id": file_id}
        batch |= {"status": "in_progress", "created_at": int(time.time())}
        return batch

    def _advance(self, batch: Json) -> Json:
        if batch["status"] == "in_progress" and time.time() >= batch["created_at"] + self._wait():
            lines: dict[str, list[str]] = {}
            for request in map(json.loads, self.files[batch["input_file_id"]].splitlines()):
                status, reply = self._complete(json.dumps(request.get("body")).encode())
                response = {"status_code": status, "body": reply}
                result = {"custom_id": request["custom_id"], "response": response, "error": None}
                field = "output_file_id" if status == 200 else "error_file_id"
                lines.setdefault(field, []).append(f"{json.dumps(result, ensure_ascii=False)}\n")
            # The provider promises no order.
            batch |= {
                field: self._keep("".join(own[::-1]).encode()) for field, own in lines.items()
            }
            batch["status"] = "completed"
        return batch


def _form_file(content_type: str, body: bytes) -> bytes:
    form = BytesParser().parsebytes(f"Content-Type: {content_type}\r\n\r\n".encode() + body)
    for part in form.walk():
        if part.get_filename() and isinstance(data := part.get_payload(decode=True), bytes):
            return data
    raise ValueError("the form has no file")

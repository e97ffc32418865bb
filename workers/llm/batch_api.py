"""OpenAI's Batch API: a file of requests goes up, and within a day a file of replies comes down."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import httpx

from config.money import Usage
from config.providers import Profile
from workers.llm.client import Client, Endpoint
from workers.llm.dialect import Body
from workers.llm.errors import describe, read_error
from workers.llm.reply import MALFORMED, CallError, Reply, Trouble
from workers.llm.stream import Completion

SILENCE_SECONDS = 60
_PATH = "/v1/chat/completions"
# By which the provider's clock may be behind.
_SKEW_SECONDS = 3600


@dataclass(frozen=True)
class Remote:
    """A batch as the provider sees it."""

    id: str
    status: str
    files: list[str]
    # Why it failed as a whole.
    codes: list[str]
    problem: str

    @property
    def ended(self) -> bool:
        return self.status in ("completed", "failed", "expired", "cancelled")


@contextmanager
def _understood() -> Iterator[None]:
    try:
        yield
    except MALFORMED:
        raise CallError(Trouble.FAILED, "its answer cannot be read", usage=None) from None


class BatchApi:
    def __init__(self, client: Client, endpoint: Endpoint, profile: Profile) -> None:
        self._client, self._profile = client, profile
        self.endpoint = endpoint

    @_understood()
    def upload(self, bodies: Mapping[str, Body]) -> str:
        requests = (
            {"custom_id": name, "method": "POST", "url": _PATH, "body": body.unstreamed()}
            for name, body in bodies.items()
        )
        data = "".join(f"{json.dumps(each)}\n" for each in requests).encode()
        form = {"data": {"purpose": "batch"}, "files": {"file": ("wavebook.jsonl", data)}}
        return str(json.loads(self._fetch("POST", "files", **form))["id"])

    @_understood()
    def create(self, file_id: str) -> Remote:
        """The one step that costs money."""
        order = {"input_file_id": file_id, "endpoint": _PATH, "completion_window": "24h"}
        return self._remote(json.loads(self._fetch("POST", "batches", json=order)))

    @_understood()
    def find(self, file_id: str, since: float) -> Remote | None:
        """The batch that was made of a file, if one was. The list has the newest first."""
        query: dict[str, str] = {"limit": "100"}
        while True:
            page = json.loads(self._fetch("GET", "batches", params=query))
            for batch in page["data"]:
                if batch["input_file_id"] == file_id:
                    return self._remote(batch)
                if batch["created_at"] < since - _SKEW_SECONDS:
                    return None
            if not page.get("has_more"):
                return None
            query["after"] = page["data"][-1]["id"]

    @_understood()
    def get(self, batch_id: str) -> Remote:
        return self._remote(json.loads(self._fetch("GET", f"batches/{batch_id}")))

    def cancel(self, remote: Remote) -> None:
        if not remote.ended and remote.status != "cancelling":
            self._fetch("POST", f"batches/{remote.id}/cancel")

    def outcomes(self, file_id: str) -> dict[str, Reply | CallError]:
        """By the names of the requests. A line that cannot be read is left out."""
        found: dict[str, Reply | CallError] = {}
        for line in self._fetch("GET", f"files/{file_id}/content").splitlines():
            with suppress(*MALFORMED):
                result = json.loads(line)
                found[result["custom_id"]] = self._outcome(result)
        return found

    def _outcome(self, result: dict[str, Any]) -> Reply | CallError:
        response = result.get("response")
        if not response:
            # The batch expired, or was cancelled, before this request's turn.
            said = self.endpoint.redacted(describe(json.dumps(result["error"])))
            unrun = result["error"].get("code") in ("batch_expired", "batch_cancelled")
            return CallError(Trouble.BUSY if unrun else Trouble.FAILED, said, usage=Usage())
        if (status := response["status_code"]) != 200:
            body = json.dumps(response["body"])
            return read_error(self._profile, status, {}, body, self.endpoint.redacted)
        completion = Completion(self._profile, self.endpoint.redacted)
        try:
            completion.add(response["body"])
            return completion.reply()
        except CallError as error:
            return error

    def _remote(self, batch: dict[str, Any]) -> Remote:
        errors = (batch.get("errors") or {}).get("data") or []
        return Remote(
            id=batch["id"],
            status=batch["status"],
            files=[batch[name] for name in ("output_file_id", "error_file_id") if batch.get(name)],
            codes=[error.get("code") for error in errors],
            problem=self.endpoint.redacted(describe(json.dumps(errors))) if errors else "",
        )

    def _fetch(self, method: str, path: str, **content: Any) -> bytes:
        try:
            with self._client.request(
                self.endpoint, self._profile, method, path, SILENCE_SECONDS, **content
            ) as response:
                return response.read()
        except httpx.HTTPError as error:
            message = self.endpoint.redacted(f"the connection broke: {error!r}")
            raise CallError(Trouble.FAILED, message, usage=None) from None

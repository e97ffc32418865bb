"""How requests and replies are stored. Packing is slow, so it is done before a transaction."""

import zlib
from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import text
from sqlmodel import Session, col, select

from workers.llm.dialect import Body
from workers.llm.reply import CallError, Reply
from workers.store.tables import Request

PackedReply = str | None

# SQLite and PostgreSQL spell this alike, but SQLAlchemy has a class for each.
_KEEP = text("INSERT INTO request (digest, body) VALUES (:digest, :body) ON CONFLICT DO NOTHING")


@dataclass(frozen=True)
class PackedRequest:
    body: Body
    data: bytes


def pack_request(body: Body) -> PackedRequest:
    return PackedRequest(body, zlib.compress(body.data, 1))


def keep_request(session: Session, request: PackedRequest) -> None:
    session.connection().execute(_KEEP, {"digest": request.body.digest, "body": request.data})


def read_requests(session: Session, digests: Collection[str]) -> dict[str, bytes]:
    query = select(Request.digest, Request.body).where(col(Request.digest).in_(digests))
    return {digest: zlib.decompress(data) for digest, data in session.exec(query)}


def pack_reply(outcome: Reply | CallError) -> PackedReply:
    return outcome.text if isinstance(outcome, Reply) else None


def unpack_reply(packed: str) -> str:
    return packed

"""How a call's request and reply are stored. They are packed before the transaction.

Most of a job's request is in the store already: the instructions as a `Prefix`, and the passage as
segments and revisions. None of these ever changes, or goes before the job does, so the request only
refers to them. It depends on no other call, and on no other book.
"""

import hashlib
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache, partial

from sqlalchemy import ColumnElement, bindparam, text
from sqlmodel import Session, col, select

from prompts import wire
from prompts.prompt import Prompt
from workers.llm.dialect import Body
from workers.llm.reply import CallError, Reply
from workers.store import packing
from workers.store.db import change, rows
from workers.store.moves import BOOK, HELD
from workers.store.tables import Call, Job, Prefix, Revision, Segment

log = logging.getLogger(__name__)

PackedReply = bytes | None

# SQLite and PostgreSQL spell this alike, but SQLAlchemy has a class for each.
_KEEP_PREFIX = text(
    "INSERT INTO prefix (translation_id, digest, data) VALUES (:translation, :digest, :data) "
    "ON CONFLICT (translation_id, digest) DO UPDATE SET data = excluded.data "
    "WHERE prefix.data <> excluded.data"
)
_PREFIXES = select(Prefix.data).where(Prefix.translation_id == bindparam("translation"))
_SOURCES = select(Segment.text).filter_by(book_id=BOOK, chapter_key=bindparam("chapter"))
_REVISIONS = select(Revision.text).where(
    # The sum keeps SQLite from going through all the translation's revisions by their index.
    Revision.translation_id + 0 == bindparam("translation"),
    col(Revision.segment_key).in_(HELD),
)


@dataclass(frozen=True)
class Quotable:
    """What a job's requests are likely to quote."""

    translation_id: int
    chapter_key: str = ""
    # Of the chapter's segments and their revisions, exactly as they were read from the store.
    texts: Sequence[str] = ()


@dataclass(frozen=True)
class PackedRequest:
    body: Body
    data: bytes
    # The values of `_KEEP_PREFIX`.
    prefix: dict[str, object] | None = None


def pack_request(body: Body, quotable: Quotable | None = None) -> PackedRequest:
    """A request that is no job's stands alone."""
    if quotable is None:
        return PackedRequest(body, packing.pack_body(body.data))
    shared = _instructions(body.prompt)
    data = packing.pack_body(body.data, quotable.chapter_key, [shared, *quotable.texts])
    return PackedRequest(body, data, _prefix(quotable.translation_id, shared) if shared else None)


def keep_prefix(session: Session, request: PackedRequest) -> None:
    """With each call, since a process cannot know that a row it once wrote is still there, and
    undamaged."""
    if request.prefix:
        change(session, _KEEP_PREFIX, request.prefix)


def read_requests(session: Session, which: ColumnElement[bool]) -> dict[str, bytes]:
    """The bytes that these calls sent, by their ids. A damaged request is left out."""
    query = select(Call.id, Call.request_digest, Call.request, Job.translation_id).outerjoin(Job)
    stored, found = cache(partial(_stored_texts, session)), {}
    for call_id, digest, packed, translation_id in rows(session, query.where(which)):
        try:
            chapter_key = packing.quoted_chapter(packed)
            data = packing.unpack_body(packed, stored(translation_id, chapter_key))
            if hashlib.sha256(data).hexdigest() != digest:
                raise packing.Unreadable("it does not match its digest")
            found[call_id] = data
        except packing.Unreadable as error:
            log.warning("the stored request of call %s is damaged: %s", call_id, error)
    return found


def pack_reply(outcome: Reply | CallError) -> PackedReply:
    return packing.pack_text(outcome.text) if isinstance(outcome, Reply) else None


def unpack_reply(stored: bytes | str) -> str:
    """It is plain if an earlier release was still waiting for it when SQLite was upgraded."""
    return stored if isinstance(stored, str) else packing.unpack_text(stored)


def _instructions(prompt: Prompt) -> str:
    """The system prompt and the task, less the paragraphs that are about particular segments."""
    _, title, task = prompt.user.rpartition(f"\n{wire.TASK}\n")
    general = [each for each in task.split("\n\n") if "[" not in each] if title else []
    return "\n\n".join([prompt.system, *general])


@lru_cache(maxsize=512)
def _prefix(translation_id: int, shared: str) -> dict[str, object]:
    digest = hashlib.sha256(shared.encode()).hexdigest()
    return {"translation": translation_id, "digest": digest, "data": packing.pack_text(shared)}


def _stored_texts(session: Session, translation_id: int | None, chapter_key: str) -> list[str]:
    place = {"translation": translation_id, "chapter": chapter_key}
    texts = [each for query in (_SOURCES, _REVISIONS) for (each,) in rows(session, query, **place)]
    for (packed,) in rows(session, _PREFIXES, **place):
        # One that is damaged spoils only the requests that have it.
        with suppress(packing.Unreadable):
            texts.append(packing.unpack_text(packed))
    return texts

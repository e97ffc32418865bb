"""What the servers' answers have shown of their models."""

import hashlib
from typing import NamedTuple

from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from config.models import Model
from workers.store.db import lock, now, rows
from workers.store.tables import ModelTraits

_LEARNT = select(ModelTraits.thinking, ModelTraits.window, ModelTraits.window_seen_at).where(
    col(ModelTraits.key) == bindparam("key")
)


class Traits(NamedTuple):
    """In tokens: the room that a model gets for thinking, and its context window if known."""

    thinking: int
    window: int | None


def declared_traits(model: Model) -> Traits:
    """Before anything is learnt."""
    return Traits(model.profile.thinking_tokens, model.server.context_tokens)


def traits_of(session: Session, model: Model, since: float) -> Traits:
    """A window seen before `since` is forgotten, as the user may have raised it."""
    found, declared = rows(session, _LEARNT, key=_key(model)), declared_traits(model)
    thinking, window, seen_at = found[0] if found else (0, None, 0)
    windows = [declared.window, window if seen_at >= since else None]
    return Traits(max(thinking, declared.thinking), min(filter(None, windows), default=None))


def note_thinking(session: Session, model: Model, tokens: int) -> None:
    row = _row(session, model)
    row.thinking = max(row.thinking, tokens)


def note_window(session: Session, model: Model, tokens: int) -> None:
    row = _row(session, model)
    row.window, row.window_seen_at = tokens, now(session)


def _row(session: Session, model: Model) -> ModelTraits:
    # Another book may be learning the same.
    lock(session, _key(model))
    row = session.get(ModelTraits, _key(model)) or ModelTraits(key=_key(model))
    session.add(row)
    return row


def _key(model: Model) -> str:
    """Under other `server` knobs, a model may well behave otherwise."""
    return hashlib.sha256(model.model_dump_json(exclude={"price"}).encode()).hexdigest()

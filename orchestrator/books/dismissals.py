"""A flag that a person has dismissed stays away for as long as its paragraph has the same text."""

import re
from collections.abc import Container, Iterable, Mapping

from waves.book import Chapter, digest
from waves.checks.audit import GAP
from waves.checks.flags import Flag as Found
from workers.store.chapters import current, load_cut, revisions
from workers.store.db import Session
from workers.store.flags import chapter_flags, dismissed
from workers.store.tables import Dismissal, Flag, Run, RunChapter

# A share of the usual length moves with the paragraphs around it.
_SHARE = re.compile(r"\d+%")


def fingerprint(flag: Flag | Found, text: str | None) -> str:
    """Another complaint about the same text, such as of a term that has changed, is news."""
    return digest(text or "", flag.name, _SHARE.sub("", flag.detail))


def dismiss(
    session: Session, run: Run, entry: RunChapter, index: int, seen: Container[str] | None
) -> bool:
    """A segment's flags with the fingerprints `seen`, or with None all. Returns whether no other
    is left. A gap stays until it is filled."""
    chapter = load_cut(session, entry.cut_id)
    key = chapter.segments[index].key
    text = current(revisions(session, run, chapter.key, [key])).get(key)
    found = chapter_flags(session, run.id, entry.position)
    own = [flag for flag in found if flag.index == index and flag.name != GAP]
    chosen = [flag for flag in own if seen is None or fingerprint(flag, text) in seen]
    for mark in {fingerprint(flag, text) for flag in chosen}:
        session.merge(
            Dismissal(translation_id=run.translation_id, segment_key=key, fingerprint=mark)
        )
    for flag in chosen:
        session.delete(flag)
    return len(chosen) == len(own)


def undismissed(
    session: Session,
    translation_id: int,
    chapter: Chapter,
    texts: Mapping[str, str],
    flags: Iterable[Found],
) -> list[Found]:
    keyed = [(chapter.segments[flag.index].key, flag) for flag in flags]
    away = dismissed(session, translation_id, {key for key, _ in keyed})
    return [flag for key, flag in keyed if (key, fingerprint(flag, texts.get(key))) not in away]

"""A flag that a person has dismissed stays away for as long as its paragraph has the same text."""

import re
from collections.abc import Container, Iterable, Mapping

from waves.book import Chapter, digest
from waves.checks.audit import GAP
from waves.checks.flags import Flag as Found
from workers.store.chapters import current, load_cut, revisions
from workers.store.contents import last_entry_of_cut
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

    def flags_of(place: RunChapter) -> list[tuple[str, Flag]]:
        history = revisions(session, session.get_one(Run, place.run_id), chapter.key, [key])
        found = chapter_flags(session, place.run_id, place.position)
        own = (flag for flag in found if flag.index == index and flag.name != GAP)
        return [(fingerprint(flag, current(history).get(key)), flag) for flag in own]

    present = {mark for mark, _ in flags_of(entry)}
    chosen = {mark for mark in present if seen is None or mark in seen}
    for mark in chosen:
        session.merge(
            Dismissal(translation_id=run.translation_id, segment_key=key, fingerprint=mark)
        )
    # The next run inherits its flags from the last that had the chapter.
    for place in (entry, last_entry_of_cut(session, entry.cut_id) or entry):
        for mark, flag in flags_of(place):
            if mark in chosen:
                session.delete(flag)
        session.flush()
    return chosen == present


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

"""A file that is an earlier one with more chapters at its end is read only from near there."""

from collections.abc import Sequence
from itertools import takewhile

from orchestrator.files.inputs import Reading
from waves.formats.common.encodings import decode
from waves.formats.common.extensions import Format, format_of, is_chapter_file
from workers.store.book_contents import Listed, contents, unplanned
from workers.store.db import Session
from workers.store.editions import edition_file
from workers.store.tables import Translation

# So many old chapters are read again. The last may have grown, and they show what a heading is.
_READ_AGAIN = 10
# A shorter book is read whole in no time, and with more evidence.
_SHORTEST = 100


def known_start(
    session: Session, translation: Translation, name: str, data: bytes, reading: Reading
) -> int:
    """How much of the file to pass over, as `Reading.start` counts."""
    kind = format_of(name)
    listed = contents(session, translation.id) if kind in (Format.TXT, Format.ZIP) else []
    if len(listed) < _SHORTEST or any(each.gaps or not each.done for each in listed):
        return 0
    before = Reading(**listed[-1].reading)
    if (before.encoding, before.pattern) != (reading.encoding, reading.pattern):
        return 0
    old_name, old = edition_file(session, listed[-1].edition_id)
    if format_of(old_name) is not kind or unplanned(session, translation):
        return 0
    if kind is Format.ZIP:
        return _known_files(name, old, data)
    grown = data.startswith(old.rstrip(b"\r\n\0")) and len(old) > len(data) // 2
    return _known_text(decode(data, name, reading.encoding), listed) if grown else 0


def _known_text(text: str, listed: Sequence[Listed]) -> int:
    """Up to a heading that cannot be mistaken, of a chapter that came in the earlier file."""
    chapter = listed[-_READ_AGAIN]
    if chapter.edition_id != listed[-1].edition_id or text.count(chapter.title) != 1:
        return 0
    return text.rfind("\n", 0, text.index(chapter.title)) + 1


def _known_files(name: str, old: bytes, new: bytes) -> int:
    from waves.formats.common.archive import Archive
    from waves.formats.folder.order import natural_order

    before, now = Archive(old, name), Archive(new, name)
    names = natural_order(filter(is_chapter_file, now))
    same = takewhile(lambda each: each in before and before.text(each) == now.text(each), names)
    return max(len(list(same)) - _READ_AGAIN, 0)

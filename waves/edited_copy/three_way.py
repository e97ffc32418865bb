"""Weighs the edits in a copy against what has become of the book since it was exported."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from waves.edited_copy.comparing import Edit
from waves.edited_copy.lines import squeezed, wording
from waves.edited_copy.versions import Origin
from waves.language.marks import plain


@dataclass(frozen=True)
class Change:
    chapter_key: str
    # Of the segments. The first gets the text, and the others are emptied.
    keys: Sequence[str]
    text: str
    # The paragraphs as they were exported, and as they are now.
    exported: Sequence[str]
    stored: Sequence[str]
    conflict: bool

    @property
    def edited(self) -> list[str]:
        return plain(self.text).splitlines()


def changes(edits: Sequence[Edit], origins: Mapping[str, Origin]) -> list[Change]:
    """The edits that the book does not have yet. `origins` are by the chapters' keys."""
    shared: Counter[float] = Counter()
    for each in origins.values():
        shared.update(each.shared_with)
    # An import whose lines it mostly has was of this copy, or of one that it was made from.
    own_imports = {time for time, balance in shared.items() if balance > 0}
    found = [_change(edit, origins[edit.units[0].chapter.key], own_imports) for edit in edits]
    found = [c for c in found if [*map(squeezed, c.edited)] != [*map(squeezed, c.stored)]]
    conflicts = [each for each in found if each.conflict]
    # Half of a move would lose a paragraph, or double it.
    return [
        replace(each, conflict=True)
        if any(_moved(each, other) or _moved(other, each) for other in conflicts)
        else each
        for each in found
    ]


def _change(edit: Edit, origin: Origin, own_imports: set[float]) -> Change:
    keys = [segment.key for unit in edit.units for segment in unit.segments]
    exported, stored = (each.lines_of(keys) for each in (origin.oldest, origin.stored))
    change = Change(origin.base.chapter.key, keys, edit.text, exported, stored, conflict=False)
    return replace(change, conflict=_is_conflict(change, origin, own_imports))


def _moved(source: Change, target: Change) -> bool:
    """Whether a paragraph has left the one and come to the other, alone or joined to another."""
    return any(
        _has(target.edited, line) and not _has([*target.exported, *source.edited], line)
        for line in source.exported
    )


def _has(lines: Sequence[str], paragraph: str) -> bool:
    return any(paragraph in line for line in lines)


def _is_conflict(change: Change, origin: Origin, own_imports: set[float]) -> bool:
    stored = origin.stored
    if any(wording(line) in origin.outdated for line in change.edited):
        # Either the editor has put it back, or the copy is older than it looks.
        return True
    since = [key for key in change.keys if stored.texts.get(key) != origin.oldest.texts.get(key)]
    if all(stored.imported.get(key) in own_imports for key in since):
        return False
    exported_again = all(stored.texts.get(key) == origin.newest.texts.get(key) for key in since)
    return not (exported_again and _builds_on_stored(change))


def _builds_on_stored(change: Change) -> bool:
    """Whether the edited text has most of what the stored one changed."""
    exported, stored, edited = (
        " ".join(lines).split() for lines in (change.exported, change.stored, change.edited)
    )
    lead = _distance(exported, edited) - _distance(stored, edited)
    return 2 * lead > _distance(exported, stored)


def _distance(old: Sequence[str], new: Sequence[str]) -> int:
    """In words taken out and put in."""
    kept = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    return len(old) + len(new) - 2 * sum(block.size for block in kept)

"""Takes the translator's notes out of a copy: they are the sheet's, and no part of the text."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

from waves.edited_copy.lines import NOTE_MARK, Line, wording


def without_notes(
    lines: Sequence[Line], notes: Sequence[str], has_others: bool
) -> tuple[list[Line], list[str]]:
    """The other lines, less these notes' marks, and the notes that were changed.

    If the source `has_others`, a note is known by its likeness, and otherwise any note is one.
    """
    known = [wording(note) for note in notes]

    def is_ours(line: Line) -> bool:
        if not (known and (line.note or NOTE_MARK.match(line.text))):
            # An EPUB 2 has no way to say that a line is a note.
            return wording(line.text) in known
        return not has_others or bool(get_close_matches(wording(line.text), known))

    ours = list(filter(is_ours, lines))
    marks = {mark[0] for line in ours if (mark := NOTE_MARK.match(line.text))}
    rest = [
        replace(line, text=NOTE_MARK.sub(lambda mark: mark[0] * (mark[0] not in marks), line.text))
        for line in lines
        if line not in ours
    ]
    return rest, [line.text for line in ours if wording(line.text) not in known]

"""Puts the marks of the translator's notes into translated paragraphs."""

from collections.abc import Iterable, Sequence

import regex

from waves.document.inline import Content, Role, Span, is_original, writable
from waves.document.structure import Passage, Translation
from waves.layout import Footnote

# In a file that is written again, whose own notes have the numbers.
STAR = "*"


def mark_notes(
    notes: Iterable[Footnote], places: Sequence[Passage], translation: Translation
) -> None:
    """A mark follows its words, or the paragraph if an edit has changed them. No note has notes."""
    holders = [translation.paragraphs[passage] for passage in places if not passage.note]
    slots = [(own, i) for own in holders for i, text in enumerate(own) if not is_original(text)]
    for note in notes if slots else ():
        name = f"translator-{len(translation.notes) + 1}"
        translation.notes[name] = writable(note.text)
        mark = Span(Role.NOTE, target=name, opaque=True)
        for own, index in slots:
            if marked := _after(own[index], note.after, mark):
                own[index] = marked
                break
        else:
            own[index] += (mark,)


def _after(content: Content, words: str, mark: Span) -> Content | None:
    # To the end of the word, in case an edit has changed its ending.
    wanted = regex.compile(rf"{regex.escape(words)}\p{{Cased}}*")
    for index, part in enumerate(content if words else ()):
        if isinstance(part, str) and (found := wanted.search(part)):
            before, rest = part[: found.end()], part[found.end() :]
            return (*content[:index], before, mark, *[rest] * bool(rest), *content[index + 1 :])
    return None

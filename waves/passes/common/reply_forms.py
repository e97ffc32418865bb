"""The forms in which passes ask to be answered. The rehearsal plays a model by them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from prompts import wire


@dataclass(frozen=True)
class ReplyForm:
    # The title of the request's last section before its task: what is to be answered.
    section: str
    # From that section's lines, a reply that is well formed and changes nothing.
    idle: Callable[[Sequence[str]], str]


def _each_alone(lines: Sequence[str]) -> str:
    return ", ".join(str(number) for number, _ in filter(None, map(wire.read_numbered, lines)))


TRANSLATION = ReplyForm(wire.SOURCE, "\n".join)
EDITS = ReplyForm(wire.TRANSLATION, lambda lines: "NO EDITS")
# A job's result is then a layout of paragraphs.
PARAGRAPHS = ReplyForm(wire.PIECES, _each_alone)
NOTES = ReplyForm(wire.CHAPTER, lambda lines: "NARRATOR | none")
DECISIONS = ReplyForm(wire.ENTRIES, lambda lines: "NONE")
HARD_WORDS = ReplyForm(wire.CHAPTER, lambda lines: "NONE")
FOOTNOTE = ReplyForm(wire.WORDS, lambda lines: "NONE")

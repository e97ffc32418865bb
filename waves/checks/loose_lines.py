"""Decides whether a line with no number is the rest of a segment, or the model's own chatter."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from config.languages import Pair
from waves.checks.cut_short import fullness
from waves.checks.remarks import has_elision, has_speech, is_aside, is_speech
from waves.checks.shared_words import meanings
from waves.language.marks import plain
from waves.language.scripts import count_own, count_strange, has_words
from waves.language.sentences import breaks_off, is_finished, pieces

# Shares of the usual length: a text that needs nothing more, and one that has room for no more.
_WHOLE, _OVERFULL = 0.8, 1.5
# More lines than this are a table or a loop, and the gates can tell which.
_MOST_LINES = 40
_COLONS = (":", "：")


@dataclass
class Joined:
    text: str
    dropped: list[str] = field(default_factory=list)
    # The lines that code cannot be sure of, whether it has kept them or dropped them.
    doubtful: list[str] = field(default_factory=list)


def join(source: str, lines: Sequence[str], pair: Pair, usual: float) -> Joined:
    """The first of the lines is the one with the number."""
    if len(lines) > _MOST_LINES:
        return Joined(pair.target.space.join(lines).strip())
    # A model may copy the source above or below its translation.
    if any(has_words(line) and line != source for line in lines):
        lines = [line for line in lines if line != source]
    joined, source = Joined(lines[0]), plain(source)
    for line in lines[1:]:
        if not line.strip("*_=#~`-─ ") and line not in source:
            continue
        longer = f"{joined.text}{pair.target.space}{line}".lstrip()
        belongs = _belongs(source, plain(joined.text), plain(line), pair, usual)
        if belongs is None:
            joined.doubtful.append(line)
            belongs = not line.endswith(_COLONS) and (
                fullness(source, plain(longer), pair, usual) < _OVERFULL
            )
        if belongs:
            joined.text = longer
        else:
            joined.dropped.append(line)
    return joined


def _belongs(source: str, text: str, line: str, pair: Pair, usual: float) -> bool | None:
    if not has_words(line):
        # Placeholders alone, or dots and marks like those that the source ends in.
        return not (line and text and has_words(source[-2:]))
    if has_elision(source, f"{text} {line}", pair):
        return True
    if (is_speech(line) and has_speech(source)) or not (text or is_aside(line, pair)):
        return True
    is_open = text.endswith(_COLONS) or breaks_off(text)
    wants_more = fullness(source, text, pair, usual) < _WHOLE or (is_open and is_finished(source))
    adds_meaning = (
        meanings(line, pair.target) & meanings(source, pair.source) & ~meanings(text, pair.target)
    )
    if is_aside(line, pair) or count_strange(line, pair.target) > count_own(line, pair.target):
        # A character, too, may speak of a translation, or in a foreign tongue.
        lacks_a_sentence = len(pieces(text)) < len(pieces(source))
        return None if wants_more or (adds_meaning and lacks_a_sentence) else False
    if line.endswith(_COLONS) and not source.endswith(_COLONS) and not has_speech(source):
        return None
    return True if wants_more or adds_meaning or (is_open and line[0].islower()) else None

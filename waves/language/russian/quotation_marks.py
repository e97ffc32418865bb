"""Russian quotation marks: «…», and „…“ inside them."""

import re
from collections.abc import Iterator, Sequence

from waves.language.marks import plain

_QUOTE = re.compile('["“”„«»「」『』]')
_FOREIGN = re.compile('["“”「」『』]')
_GUILLEMET = re.compile("[«»]")
_CLOSER = {"«": "»", "„": "“"}
# Enough to see past a few placeholders.
_CONTEXT = 24


def requoted(text: str) -> str:
    """The text with other quotes replaced one for one. A mark that is in doubt stays."""
    if not _FOREIGN.search(text):
        return text
    letters = list(text)
    unclosed: list[str] = []
    for match in _QUOTE.finditer(text):
        at, mark = match.start(), match[0]
        before = plain("".join(letters[max(at - _CONTEXT, 0) : at]))[-1:]
        after = plain(text[at + 1 : at + _CONTEXT])[:1]
        opens = _opens(mark, before, after, unclosed)
        if opens:
            if mark not in _CLOSER:
                letters[at] = "„" if unclosed[-1:] == ["«"] else "«"
            unclosed.append(letters[at])
        elif opens is not None:
            # With nothing open, the quotation began in an earlier paragraph.
            closer = _CLOSER[unclosed.pop()] if unclosed else "»"
            letters[at] = mark if mark == "»" else closer
    return "".join(letters)


def _opens(mark: str, before: str, after: str, unclosed: list[str]) -> bool | None:
    if mark in "«„「『»」』":
        return mark in "«„「『"
    if mark == "“" and unclosed[-1:] == ["„"]:
        return False
    if not before.strip() or before in "([«„" or (before in "—–:" and after.isalpha()):
        return True if after.strip() else None
    # 5" is five inches.
    return None if after.isalnum() or (before.isdigit() and not unclosed) else False


def unpaired(paragraphs: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The paragraph and offset of each « that is never closed, and each » that was never opened.

    A quotation may run over paragraphs, reopening in each or not, and one » may close two.
    """
    carried: tuple[int, int] | None = None
    for index, text in enumerate(paragraphs):
        marks = list(_GUILLEMET.finditer(requoted(text)))
        if not marks:
            continue
        reopens = bool(carried) and not plain(text[: marks[0].start()]).strip()
        unclosed: list[int] = []
        for mark in marks:
            if mark[0] == "«":
                unclosed.append(mark.start())
            elif unclosed:
                unclosed.pop()
            elif carried:
                carried = None
            else:
                yield index, mark.start()
        if unclosed and not text.rstrip(".!?… \n").endswith("»"):
            if carried and not reopens:
                yield carried
            carried = index, unclosed[0]
        elif reopens:
            carried = None
    if carried:
        yield carried

"""Finds where sentences end. When in doubt, it finds no end."""

import regex

from config.languages import Language

_CLOSERS = "”’»」』）)】》﹂﹄\"'"
_OPENERS = "“‘«「『（(【《﹁﹃"
_WIDE_STOPS = "。．！？｡"
_STOP = regex.compile(
    rf"(?P<stop>[{_WIDE_STOPS}.!?…‼⁇।؟]+)(?P<closers>[{_CLOSERS}]*)(?P<space>\s*)"
)
_WORD_BEFORE = regex.compile(r"(?r)[\p{L}.]+")
# A capital, a letter of a script without case, or a digit, perhaps behind a quote or a dash.
_SENTENCE_START = regex.compile(rf"[{_OPENERS}\"'—–\-_¿¡\s]{{0,4}}[\p{{Lu}}\p{{Lo}}\p{{N}}]")
_CLAUSE_END = regex.compile(r"[，、；：,;:]+\s*")


def sentences(text: str, language: Language) -> list[str]:
    """Split a paragraph. The pieces, with their trailing spaces, add up to the text."""
    ends = [match.end() for match in _STOP.finditer(text) if _ends_sentence(match, language)]
    return _cut(text, ends)


def clauses(sentence: str) -> list[str]:
    return _cut(sentence, [match.end() for match in _CLAUSE_END.finditer(sentence)])


def ends_with_stop(line: str) -> bool:
    return line.rstrip(_CLOSERS).endswith(tuple(_WIDE_STOPS + ".!?…:：;；"))


def _cut(text: str, ends: list[int]) -> list[str]:
    pieces = (text[start:end] for start, end in zip([0, *ends], [*ends, len(text)], strict=True))
    return [piece for piece in pieces if piece]


def _ends_sentence(match: regex.Match[str], language: Language) -> bool:
    text, stop = match.string, match["stop"]
    following = text[match.end() : match.end() + 1]
    wide = any(mark in _WIDE_STOPS for mark in stop)
    if wide or (not language.space and stop[-1] in "!?"):
        if stop == "．" and following.isdigit():
            return False
        # In “走！”他说 and 「行こう。」と言った the sentence goes on after the quotation.
        attributed = stop[-1] in "！？!?" or following in "とっ"
        return not (match["closers"] and attributed and following not in _OPENERS)
    if not match["space"] or not _SENTENCE_START.match(text, match.end()):
        return False
    if stop == "." and not match["closers"]:
        before = _WORD_BEFORE.match(text, max(match.start() - 12, 0), match.start())
        word = before[0] if before else ""
        initial = word.rpartition(".")[2]
        return word not in language.abbreviations and not (len(initial) == 1 and initial.isupper())
    return True

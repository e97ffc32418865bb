"""What a person means by the words in a search box, and the grams by which an index finds them.

Wherever a phrase's pattern matches a text, the text has all the phrase's grams. A change to the
grams needs a migration that empties the index.
"""

import re
import string

import regex

from waves.language.folding import fold, unfolded
from waves.language.marks import plain

_LONGEST_PHRASE = 200
# A keyboard has the first of each group, and a typeset book the others.
_ALIKE = ("'’‘ʼ", '"«»“”„', "-‐‑–—−")
_CLASSES = {each: f"[{regex.escape(group)}]" for group in _ALIKE for each in group}
_CLASSES |= {" ": r"\s+", "…": r"(?:…|\.\.\.)"}
# Punctuation takes its full-width form, to which no database's query language gives a meaning.
_WIDE = {each: chr(ord(each) + 0xFEE0) for each in string.punctuation}
_SIGNS = _WIDE | {each: _WIDE[group[0]] for group in _ALIKE for each in group}
_SIGNS["…"] = _WIDE["."] * 3
_SIGN = re.compile(rf"[\s\x00-\x1f\x7f{re.escape(''.join(_SIGNS))}]")
# Two characters of Chinese, Japanese or Korean say as much as three letters.
_DENSE = "[\u2e80-\U0010ffff]"
_GRAM = re.compile(f"(?=({_DENSE}.?|..?.?))")
_WHOLE_GRAM = re.compile(f"(?=({_DENSE}.|...))")


class Phrase:
    """It ignores capitals, the dots of ё, stress marks, and the kind of a quotation mark, an
    apostrophe, a dash or a space. Its pattern is for text without placeholders."""

    def __init__(self, text: str) -> None:
        self.text = " ".join(text.replace("\0", " ").split())[:_LONGEST_PHRASE]
        characters = self.text.replace("...", "…").replace("\u0301", "")
        self.pattern = regex.compile("".join(map(_any_form, characters)) or "(?!)")
        letters = searchable(self.text)
        # Too short for a gram, it is the start of one.
        self.is_prefix = not (whole := _WHOLE_GRAM.findall(letters))
        self.grams: list[str] = sorted(set(whole or filter(None, [letters])))

    def is_in(self, text: str) -> bool:
        return bool(self.pattern.search(plain(text)))


def searchable(text: str) -> str:
    """Folded, with no placeholders and no spaces."""
    return _SIGN.sub(lambda sign: _SIGNS.get(sign[0], ""), fold(plain(text)).casefold())


def grams(text: str) -> list[str]:
    """One for each character. Those at the end are short."""
    return _GRAM.findall(searchable(text))


def _any_form(character: str) -> str:
    forms = regex.escape("".join(unfolded(character)) or character)
    return _CLASSES.get(character) or f"[{forms}]\u0301?"

"""Finds the names in the texts of a book by their capital letters."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import chain
from sys import intern
from typing import NamedTuple

import regex

from config.languages import Language
from waves.language.russian.dictionary import is_ordinary
from waves.language.russian.parts_of_speech import is_adjective
from waves.language.stems import name_stem

_NAME = r"\p{Lu}\p{Ll}+(?:\p{Lu}\p{Ll}+)?"
_RUN = regex.compile(rf"{_NAME}(?<![\w'’-]{_NAME})(?: {_NAME}){{0,3}}(?!\w|-\p{{Lu}})")
# A Korean given name may have a hyphen: Do-yun. After other names, one adds a suffix: Yuki-san.
_KOREAN = r"\p{Lu}\p{Ll}+(?:-\p{L}\p{Ll}*)?+"
_KOREAN_RUN = regex.compile(rf"(?<![\w'’-]){_KOREAN}(?: {_KOREAN}){{0,3}}(?!\w)")
# The word before, if the sentence goes on from it. A quotation after a comma starts its own.
_BEFORE = regex.compile(r"(?r)(\p{L}{0,11}\p{Ll})(?:[,;] | [«„“\"]?)")
_LOWER = regex.compile(r"\p{Ll}{3,}")
# Any word may open a sentence. A name has its capital inside one at least this often.
_INSIDE = 0.15


class Capitalised(NamedTuple):
    text: str
    # The words on either side, where the sentence has them.
    before: str
    after: str


def names_in(
    texts: Sequence[str], language: Language, korean: bool = False
) -> list[list[Capitalised]]:
    """The runs of capitalised words in each text, without a common word that opens a sentence."""
    inside: Counter[str] = Counter()
    anywhere: Counter[str] = Counter()
    found = []
    for text in texts:
        names = []
        for match in (_KOREAN_RUN if korean else _RUN).finditer(text, concurrent=False):
            start, end = match.span()
            lead = _BEFORE.match(text, max(start - 16, 0), start, concurrent=False)
            after = text[end + 1 : end + 20].partition(" ")[0] if text[end : end + 1] == " " else ""
            run = match[0]
            # A translated name may have its only capital on an adjective: «Ледяной король».
            if language.code == "ru" and is_adjective(run) and (noun := _LOWER.match(after)):
                run, after = f"{run} {noun[0]}", ""
            names.append(Capitalised(intern(run), intern(lead[1]) if lead else "", intern(after)))
        found.append(names)
    for (run, opens), count in Counter(
        (n.text, not n.before) for each in found for n in each
    ).items():
        for position, word in enumerate(run.split()):
            key = name_stem(word, language)
            anywhere[key] += count
            inside[key] += count * (position > 0 or not opens)

    used = set(chain.from_iterable(map(str.split, texts if language.code == "ru" else ())))

    @cache
    def without_opener(run: str) -> str:
        first, _, rest = run.partition(" ")
        key = name_stem(first, language)
        # No dictionary has «хм» or «ци», but the book has them with a small letter too.
        unknown = language.code == "ru" and first.lower() not in used and not is_ordinary(first)
        return run if unknown or inside[key] >= _INSIDE * anywhere[key] else rest

    return [
        [
            name if text == name.text else name._replace(text=text)
            for name in names
            if (text := name.text if name.before else without_opener(name.text))[:1].isupper()
        ]
        for names in found
    ]

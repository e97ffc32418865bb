"""Cuts a text for comparing with its translation.

The pieces are finer than sentences, and follow one rule in every language: speech is cut from its
attribution, and the sentences inside a quotation from each other.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from waves.language.scripts import has_words

_END = re.compile(
    r"""
    (?=[。！？．.!?…,，”’"»」:：])(?:
    (?:[。！？]|．(?!\d))[。！？…]*[”’」』﹂）"»]*\s*
    | [.!?…][”’"»)]{0,3}\s+
    | [.!?…][”」]
    | (?:,[”’"»]|[”’"»],|[”»]|,(?=\s[—–-]\s))\s+
    | [:：]\s*(?=[“«"「]|[—–]\s)
    | [，…]”|」(?![とっ、])
    | [!?](?=[\u3040-\u9fff])
    )""",
    re.VERBOSE,
)
_ABBREVIATION = re.compile(r"\b(?:[A-ZА-Я]|Mrs?|Ms|Dr|St|[гт]|ул|им)\.\s+$")
_CLAUSE_END = re.compile(r"[，；：、]|[,;:]\s")


@lru_cache(maxsize=1024)
def pieces(text: str) -> Sequence[str]:
    found: list[str] = []
    start = last = 0
    for match in _END.finditer(text):
        end = match.end()
        shortened = "." in match[0] and _ABBREVIATION.search(text, max(end - 8, 0), end)
        if not shortened and has_words(text[last:end]):
            found.append(text[start:end])
            start = end
        last = end
    return [*found, text[start:]] if has_words(text[start:]) else found


def clauses(piece: str, shortest: int) -> list[str]:
    found: list[str] = []
    start = 0
    for match in _CLAUSE_END.finditer(piece):
        if start + shortest <= match.end() <= len(piece) - shortest:
            found.append(piece[start : match.end()])
            start = match.end()
    return [*found, piece[start:]]

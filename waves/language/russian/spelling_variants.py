"""Spellings of one Russian name that writers use at will: Марья and Мария, Иваныч and Иванович."""

from functools import lru_cache

import regex

from waves.language.folding import fold

# Иванович and Иваныч, Васильевич and Васильич, Николаевна and Николавна.
_PATRONYMIC = regex.compile(r"(?<=...)ь?(?:(?:[оеё]вич|ыч|ич)|[оеё]?вн(а))$")
_DOUBLED = regex.compile(r"([^ivx])\1+")
_VARIANT_LETTERS = str.maketrans("э", "е", "-ъ'’ ")


@lru_cache(maxsize=50_000)
def variant_key(lemma: str) -> str:
    """The same for all the variants of a nominative."""
    lemma = _PATRONYMIC.sub(lambda match: "вна" if match[1] else "ич", fold(lemma))
    lemma = _DOUBLED.sub(r"\1", lemma.translate(_VARIANT_LETTERS).replace("дж", "ж"))
    return lemma[:-2] + "ия" if lemma.endswith("ья") else lemma

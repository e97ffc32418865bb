"""Where a translation has a part of a term of several words: «повар» for «старый повар»."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from config.languages import Language
from waves.glossary.bank import Term
from waves.glossary.term_forms import forms_among, words
from waves.language.russian.parts_of_speech import is_genitive, is_like_noun, is_qualifier
from waves.language.words import Token, WordForms, worded

# Shorter words of a term are its prepositions and articles, unless they are names.
_TELLING = 4


class Part(NamedTuple):
    token: Token
    # The word beside it that stands in the place of the term's own: «магический камень».
    swapped: Token | None
    # Whether that word makes it another name, and does more than describe: «Орден Заката».
    renamed: bool


def parts(term: Term, text: str, language: Language) -> Iterator[Part]:
    """Each word of the text that could stand for the whole: the head, or what is capitalised."""
    own, had = words(term, language), worded(text)
    head = _head(own, language)
    words_after_head = frozenset[str]().union(*(word.forms for word in own[head + 1 :]))
    for place, word in enumerate(own if len(own) > 1 else ()):
        proper = word.token.text[0].isupper() and place != head
        if place != head and not (proper and (word.name or place > head)):
            continue
        if not word.name and word.gender is None and len(word.token.text) < _TELLING:
            continue
        forms = forms_among(had.vocabulary, word, language)
        for at in (at for at, each in enumerate(had.folded if forms else ()) if each in forms):
            token = had.token(at)
            if token.text.islower() and (proper or word.name):
                continue
            # What counts is the word before all that is the term's own: «школа Закатной Зари».
            first = at
            while first and had.folded[first - 1] in words_after_head:
                first -= 1
            before = [t for t in had.run(first - 1, 1) if first and not had.token(first).gap]
            after = [t for t in had.run(at + 1, 1) if not t.gap]
            yield _part(token, before, after, own, place, head, language)


def qualifiers(term: Term, language: Language) -> list[WordForms]:
    own = words(term, language)
    return [word for word in own[: _head(own, language)] if len(word.token.text) >= _TELLING]


def _head(own: Sequence[WordForms], language: Language) -> int:
    if language.code != "ru":
        small = (at for at, word in enumerate(own) if at and len(word.token.text) < _TELLING - 1)
        return next(small, len(own)) - 1
    nouns = (at for at, word in enumerate(own) if word.gender or not is_qualifier(word.token.text))
    return next(nouns, len(own) - 1)


def _part(
    token: Token,
    before: Sequence[Token],
    after: Sequence[Token],
    own: Sequence[WordForms],
    place: int,
    head: int,
    language: Language,
) -> Part:
    for other in (*before, *after):
        if any(forms_among(frozenset([other.folded]), word, language) for word in own):
            continue
        leads = other.start < token.start
        # A first word may owe its capital to the sentence.
        if not leads and other.text.istitle() and place < len(own) - 1:
            return Part(token, other, renamed=True)
        if language.code != "ru":
            continue
        if place == head and (is_qualifier if leads else is_genitive)(other.text):
            titled = own[0].token.text.istitle() and token.text.istitle()
            return Part(token, other, renamed=titled and other.text.istitle())
        if place > head and leads and is_like_noun(other.text, own[head].token.text):
            return Part(token, other, renamed=True)
        if place > head and leads and is_qualifier(other.text):
            # «Вечерняя Заря» is not Закатная, but «усталый Гэ» may be старина Гэ.
            return Part(token, other, renamed=place - 1 > head)
    return Part(token, None, renamed=False)


def is_shortened(term: Term, text: str, language: Language, *, introduced: bool = False) -> bool:
    """Whether a part of it stands for it. Near the full form, the part may be described anew."""
    return any(
        not part.renamed and (introduced or not part.swapped)
        for part in parts(term, text, language)
    )

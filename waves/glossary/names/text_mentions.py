"""Puts the mentions of people in one Russian text to the grouper. Each ends up in one group."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import regex

from waves.glossary.names.comparison import LIKELY
from waves.glossary.names.confirm import Question, quotation
from waves.glossary.names.grouper import Grouper, Place
from waves.glossary.names.links import Link
from waves.language.genders import GENDERS
from waves.language.personal_names import russian, russian_context

_GLOSS = regex.compile(r"\s*\((?:\p{L}{2,8}\.\s*)?")


@dataclass(frozen=True)
class Group:
    name: str
    mentions: list[int]


class Document:
    def __init__(self, text: str, spans: Sequence[tuple[int, int]]) -> None:
        self._text, self._spans = text, spans
        self._mentions = [
            russian.parse(text[start:end], *russian_context.neighbours(text, start, end))
            for start, end in spans
        ]
        self._names = [mention.name for mention in self._mentions]
        places = [
            Place(start, {gender: mention.cost(gender) for gender in GENDERS})
            for (start, _), mention in zip(spans, self._mentions, strict=True)
        ]
        self._grouper = Grouper(self._names, places)

    def candidates(self) -> list[Link[int]]:
        return self._grouper.links(known=self._glosses())

    def question(self, link: Link[int]) -> Question:
        a, b = self._spans[link.a], self._spans[link.b]
        return Question(
            a=self._text[slice(*a)],
            a_quote=quotation(self._text, *a),
            b=self._text[slice(*b)],
            b_quote=quotation(self._text, *b),
        )

    def groups(self, accepted: Iterable[Link[int]]) -> list[Group]:
        return [
            Group(russian.nominative([self._mentions[item] for item in members]), members)
            for members in self._grouper.people(accepted).members()
        ]

    def _glosses(self) -> list[Link[int]]:
        """Барри Лоуенкрон (англ. Barry Lowenkron)."""
        return [
            Link(gloss, item, LIKELY, "the original spelling, in brackets")
            for item, gloss in pairwise(
                sorted(range(len(self._spans)), key=self._spans.__getitem__)
            )
            if self._names[gloss].foreign != self._names[item].foreign
            and _GLOSS.fullmatch(self._text, self._spans[item][1], self._spans[gloss][0])
        ]

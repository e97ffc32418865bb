"""Finds the numbers in a title, however they are written, and says how each stands in it."""

from functools import cache
from typing import NamedTuple

import regex

from config.layout import one_of
from waves.language.numerals import ROMAN_NUMBER, han_signs, number_value, spelled_pattern
from waves.language.sentences import ends_with_stop

_MOST_NUMBERS = 5
# Above this, "40.5" and "40-41" are likelier an interlude and a double chapter.
_MOST_VOLUMES = 30
_DATE = regex.compile(one_of("dates"))
_COUNTER = regex.compile(rf"(?<![\p{{Lu}}\p{{Ll}}]){one_of('counters')}\W*$")
_UNITS = one_of("chapter_units", "episode_units", "chapter_words")
_UNIT = regex.compile(rf"(?:-\p{{Ll}}{{1,2}})?\s?{_UNITS}(?!\p{{L}})")
_CHAPTER_WORD = regex.compile(rf"\b{one_of('chapter_words', 'episode_words')}[\W_]*$")
_VOLUME = regex.compile(rf"(?<!\d)(\d+)(?:[-－.．]|\s?(?i:ch?)|{one_of('volume_units')}\s?)$")
_SPOKEN = regex.compile(one_of("story_openings"))
_DIGITS = regex.compile(r"\d+")
_ONE_WORD = regex.compile(r"\P{L}*(?:[\p{Lu}\p{Ll}]+|\p{L}{1,3})?\P{L}*")
# The number ends its phrase, with a unit or an ending at most: "12. The", "12-я.", 12日目　雨
_PHRASE_ENDS = regex.compile(r"(?:\p{Lo}{1,3}(?![。！？…]))?(?:$|[^\w\s,，]|\s+[^\p{Ll}\s])")
_CLAUSE = regex.compile(r"[,、．]$|(?<=\D)，")
# What a game's panel or an instrument shows: 【力量：12】, "Strength: 12", "[You are on floor 3]"
_READING = regex.compile(r"[【\[][^】\]]*[】\]]|.*[:：]\s*0\W*")
# Most lines of prose are ruled out by this, at little cost.
_MAY_BE_NUMBERED = regex.compile(
    rf".{{0,30}}?[\d第제①-⒛Ⅰ-Ⅻ]|.{{0,4}}?[{han_signs()}]+\w?\W|(?![“\"«‘—–])\W*\p{{Lu}}"
)
_LETTER = regex.compile(r"\p{L}")


class Shape(NamedTuple):
    """What the titles of one series have in common."""

    looseness: int
    kind: str
    before: str
    after: str


class TitleNumber(NamedTuple):
    value: int
    # "digits", "han", "roman" or "words".
    kind: str
    # The title's text on either side.
    before: str
    after: str

    @property
    def leads(self) -> bool:
        return not _LETTER.search(self.before)

    @property
    def in_sentence(self) -> bool:
        """Whether the line reads as prose: "Two men came.", but not "2. They came." """
        if _READING.fullmatch(f"{self.before}0{self.after}") and not (self.has_unit or self.leads):
            return True
        if not (ends_with_stop(self.after) or _CLAUSE.search(self.after)):
            return False
        opens = _ONE_WORD.fullmatch(self.before) and not _SPOKEN.match(self.before + "x")
        return not (opens and _PHRASE_ENDS.match(self.after))

    @property
    def has_unit(self) -> bool:
        """As in 12화 or "chapter.012"."""
        return bool(_UNIT.match(self.after) or _CHAPTER_WORD.search(self.before))

    @property
    def volume(self) -> int | None:
        """As in "2-15", "V2C15" or "2권 15화"."""
        found = (
            _VOLUME.search(self.before) if self.has_unit or not _LETTER.match(self.after) else None
        )
        return int(found[1]) if found and int(found[1]) <= _MOST_VOLUMES else None

    @property
    def stands_out(self) -> bool:
        """Whether it is hardly a word of the title, as in "One More River" or 三个客人."""
        if self.kind == "digits" or self.has_unit or self.before.endswith("第"):
            return True
        if self.kind == "han":
            return not _LETTER.match(self.after) and not _LETTER.match(self.before[3:][-1:])
        return not _LETTER.match(self.after.lstrip()) or (self.kind == "roman" and self.value > 1)

    @property
    def shapes(self) -> list[Shape]:
        before = _DIGITS.sub("0", "".join(self.before.casefold().split()))
        mark = self.after.lstrip()[:1]
        unit = self.after[:1] if self.after[:1].isalpha() else ""
        title = "…" if _LETTER.search(self.after[1:]) else ""
        shapes = [
            Shape(0, self.kind, before, (unit or mark * (not mark.isalnum())) + title),
            Shape(1, self.kind, before, unit),
        ]
        # A title may follow with nothing between, or come first and differ each time.
        if self.kind == "digits" or (self.kind == "han" and before in ("", "第")):
            shapes.append(Shape(2, self.kind, before, ""))
        if not self.leads and (self.stands_out or not self.after):
            last = self.before[-1] if self.kind == "han" else _LETTER.sub("a", self.before[-1])
            shapes.append(Shape(3, self.kind, last, self.after[:1]))
        return shapes


def title_numbers(title: str) -> list[TitleNumber]:
    """But for those in dates, and those that count pages, pictures or a game's levels."""
    if ends_with_stop(title) and not _MAY_BE_NUMBERED.match(title):
        return []
    matches = list(_numerals().finditer(title.replace("_", " ")))[:_MOST_NUMBERS]
    dates = (
        [range(*date.span()) for date in _DATE.finditer(title, overlapped=True)] if matches else []
    )
    found = []
    for match in matches:
        before, after = title[: match.start()], title[match.end() :]
        kind = match.lastgroup or "words"
        value = number_value(match[0].upper() if kind == "roman" else match[0])
        dated = any(match.start() in date for date in dates)
        if value is not None and not dated and not _COUNTER.search(before):
            found.append(TitleNumber(value, kind, before, after))
    return found


def main_number(title: str) -> TitleNumber | None:
    """Of a title seen alone: the one with a unit or a volume, or in front, or the last."""
    numbers = [each for each in title_numbers(title) if each.stands_out]
    likely = [each for each in numbers if each.has_unit or each.volume is not None]
    return next(iter(likely or [each for each in numbers if each.leads] or numbers[-1:]), None)


@cache
def _numerals() -> regex.Pattern[str]:
    letter = r"[\p{Lu}\p{Ll}'’]"
    return regex.compile(
        rf"(?P<digits>\d+|[①-⒛㉑-㉟㊱-㊿])|(?P<han>[{han_signs()}]+)"
        rf"|(?<!{letter})(?P<roman>{ROMAN_NUMBER}|[ivx]+(?=\W*$))(?!{letter}|\d)"
        rf"|\b{spelled_pattern()}|{one_of('joined_numbers')}"
    )

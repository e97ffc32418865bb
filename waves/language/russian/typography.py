"""The punctuation of Russian prose, after Rosenthal's rules for direct speech.

A fix changes no word and no placeholder. It takes out no line break either, so a paragraph may
be given as it was wrapped.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from waves.language.marks import MARK
from waves.language.russian.quotation_marks import requoted

_MARKS = rf"(?:{MARK.pattern}){{0,6}}"
_GAP = "[ \u00a0]"
_LETTER = "[А-Яа-яЁё]"
_DASH = rf"\s{{1,9}}[—–]\s{{1,9}}{_MARKS}"
_SAID = (
    "(?:с?каза|(?:пере)?спроси|ответи|отвеча|(?:про)?говори|(?:про)?шепта|шепну|(?:за|про)крича"
    "|(?:вос|вс|вы)?кр?[ил]+кну|(?:про)?бормота|буркну|добави|продолжи|продолжа|возрази|заяви|повтори)"
    r"л[аи]?\b|произн[её]с(?:л[аи])?\b"
)
_SPEAKER = r"(?:он[аи]?\b|я\b|[А-ЯЁ])"
_WORDS = rf"(?={_MARKS}[«„“\"(.…]{{0,4}}[^\W\d_])"
_NARROW = {"，": ",", "、": ",", "。": ".", "！": "!", "？": "?", "：": ":"}
# What follows the mark in 23：59 and 10，000.
_IN_A_NUMBER = r"(?<=\d[：。])\d|(?<=\d，)\d{3}(?!\d)"
_ALWAYS = ""
_CYRILLIC = re.compile(_LETTER)
# A fix may uncover another: a hyphen must be a dash before the comma beside it can be judged.
_MOST_ROUNDS = 8


@dataclass(frozen=True)
class _Rule:
    name: str
    detail: str
    # A paragraph that has none of these cannot break the rule, and is spared its patterns.
    signs: list[str]
    # Each with its replacement, which is None when only a person can tell what is right.
    patterns: list[tuple[re.Pattern[str], str | None]]

    def patterns_for(self, paragraph: str) -> list[tuple[re.Pattern[str], str | None]]:
        for sign in self.signs:
            if sign in paragraph:
                return self.patterns
        return []


@dataclass(frozen=True)
class Slip:
    rule: str
    detail: str
    offset: int
    fixable: bool


def _rule(name: str, detail: str, signs: str, *fixes: tuple[str, str | None]) -> _Rule:
    patterns = [(re.compile(wrong), right) for wrong, right in fixes]
    return _Rule(name, detail, signs.split("|"), patterns)


_RULES = [
    _rule(
        "wide_punctuation",
        "a Chinese or Japanese mark",
        "|".join([*_NARROW, "……", "——"]),
        *(
            (rf"{wide}(?!{_IN_A_NUMBER})(?=[\w«])", f"{narrow} ")
            for wide, narrow in _NARROW.items()
        ),
        *_NARROW.items(),
        # In «княжна Х……я» the dots stand for letters.
        (r"…(?<=[а-яё]…)…+(?=[А-ЯЁ])", "… "),
        (r"…(?<![A-ZА-Я…]…)…+", "…"),
        (rf"——(?<=\S——)(?<!———)(?={_LETTER})", " — "),
        ("——(?<!———)(?!—)", "—"),
    ),
    _rule(
        "dialogue_dash",
        "speech opens with a dash and a space",
        # An item of a Markdown list looks the same, and is taken for speech.
        "-|−|‒|―|—|–",
        (rf"\A(\s*{_MARKS})(?:--?|[−‒―]){_GAP}*{_WORDS}", r"\1— "),
        (rf"\A(\s*{_MARKS})(?:--?|[−‒―])(?={_GAP}+\d)", r"\1—"),
        (rf"\A(\s*{_MARKS}[—–]){_WORDS}", r"\1 "),
    ),
    _rule(
        "dash",
        "a hyphen stands for a dash",
        "-",
        (
            # In «Здоровье: - 50» it is a minus.
            r"-(?<=\s-)(?<![\d-]\s-)(?<!\bиз\s-)(?!(?<=:\s-)\s\d)-?"
            r"(?=\s(?!\s*(?:-|(?:либо|нибудь|таки)\b))|\Z)",
            "—",
        ),
        (r"-(?<=[,!?…»]-)-?(?=\s)", " —"),
        (rf"-(?<=[,!?…»]-)(?={_SAID})", " — "),
        (rf"-(?<=[,!?…»]\s-)(?={_SAID})", "— "),
    ),
    _rule("en_dash", "an en dash stands for an em dash", "–", (r"–(?<!\S–)(?<!\d\s–)(?!\S)", "—")),
    _rule(
        "spacing",
        "a space is missing or astray beside a mark",
        _ALWAYS,
        (rf"{_GAP}(?<=[А-Яа-яЁё»]{_GAP}){_GAP}*(?=[,;]\s|[.!?:](?:\s(?!\.)|\Z))", ""),
        (rf",(?<={_LETTER},)(?={_LETTER})", ", "),
        # Some printers set a comma and a dash close.
        (r"([—–])(?<=[!?…»][—–])(?=\s)", r" \1"),
        (rf"([—–])(?<=[,.!?…»]\s[—–])(?={_LETTER})", r"\1 "),
    ),
    _rule(
        "mark_order", "the question mark comes first: ?!", "!?", (r"!(?<![!?]!)\?(?![!?])", "?!")
    ),
    _rule(
        "ellipsis",
        "an ellipsis joins a mark as ?.. or !.., and swallows a comma",
        "…|..",
        (r"\?!(?:\.{2,}|…)(?![.…])", "?!."),
        (r"([?!])(?<![?!][?!])(?:\.{3,}|…)(?![.…\w])", r"\1.."),
        (r"(?:…|\.\.\.)(?<![?!.…]\.\.\.)(?<![?!.…]…)([?!])(?![?!.…])", r"\1.."),
        (r",(?=…|\.\.\.)|,(?:(?<=[а-яё]…,)|(?<=[а-яё]\.\.\.,))(?=\s)", ""),
    ),
    _rule(
        "attribution",
        "speech meets the author's words with a comma, ?, ! or …, a dash and a small letter",
        "—|–|-",
        (rf"\.(?<=[а-яё]{{2}}\.)(»?)(?={_DASH}(?:{_SAID}))", r"\1,"),
        (rf"\.(?<=[а-яё]{{4}}\.)(»?)(?={_DASH}[а-яё]+л(?:[аи]|ся|[аи]сь)?\b)", r"\1,"),
        (rf",»(?={_DASH})", "»,"),
        (rf",(?:(?<=[?!],)|(?<=[?!]»,))(?={_DASH}(?:{_SAID}))", ""),
        (rf"(\s)(?:(?<=[а-яё]\s)|(?<=[а-яё]»\s))(?=[—–]\s(?:{_SAID})\s{_SPEAKER})", r",\1"),
        (rf"[,?!]»?{_DASH}(?=[А-ЯЁ])(?i:{_SAID})\s{_SPEAKER}", None),
        (rf"\A\s*[—–-][^—–]{{1,200}}?[,?!]\s(?:{_SAID})\s{_SPEAKER}[^—–,]{{0,40}}\Z", None),
        (rf"[—–]\s(?:{_SAID})\s[^.,—–]{{1,40}}[а-яё]\.{_DASH}[а-яё]", None),
    ),
    _rule(
        "quotes",
        "a full stop goes after the closing quote",
        ".»",
        (r"\.(?<=[А-Яа-яё][а-яё]{2}\.)(?<!руб\.|коп\.|тыс\.|стр\.)»(?=\s+[А-ЯЁ]|\s*\Z)", "»."),
    ),
]
RULES = frozenset(rule.name for rule in _RULES)


def fix(paragraph: str, rules: Collection[str] = RULES) -> str:
    """The paragraph with what is mechanical put right. Fixing it again changes nothing."""
    if not _CYRILLIC.search(paragraph):
        return paragraph
    for _ in range(_MOST_ROUNDS):
        before = paragraph
        if "quotes" in rules:
            paragraph = requoted(paragraph)
        for rule in _RULES:
            for pattern, replacement in rule.patterns_for(paragraph):
                if replacement is not None and rule.name in rules:
                    paragraph = pattern.sub(replacement, paragraph)
        if paragraph == before:
            break
    return paragraph


def slips(paragraph: str) -> Iterator[Slip]:
    if not _CYRILLIC.search(paragraph):
        return
    if (right := requoted(paragraph)) != paragraph:
        for offset, (old, new) in enumerate(zip(paragraph, right, strict=True)):
            if old != new:
                yield Slip("quotes", "Russian quotes are «…», and „…“ inside them", offset, True)
    opening = len(paragraph) - len(paragraph.lstrip())
    for rule in _RULES:
        # The hyphen that opens an indented paragraph is the dialogue dash's to report.
        start = opening + 1 if rule.name == "dash" else 0
        for pattern, replacement in rule.patterns_for(paragraph):
            for match in pattern.finditer(paragraph, start):
                yield Slip(rule.name, rule.detail, match.start(), replacement is not None)

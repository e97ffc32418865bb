"""Russian verbs against their subjects: gender, and the tense of a scene."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from waves.language.marks import MARK
from waves.language.russian.dictionary import GRAMMEMES, analyzer, parses

_NAME = r"[А-ЯЁ][а-яё]{1,20}(?:-[А-ЯЁа-яё]{1,20})?"
_SUBJECT = rf"(?P<subject>она?|{_NAME}(?:\s{{1,9}}{_NAME}){{0,2}})"
_VERB = r"(?P<verb>[а-яё]{1,30}(?:ла?|лся|лась|[еёи]т(?:ся)?|мог|н[её]с|мер|чез|тих))(?![\w-])"
LEAD_IN = (
    r"(?i:и|а|но|что|когда|если|как|пока|хотя|потом|затем|тогда|вдруг|однако|теперь|наконец|тут)"
)
_ADVERB = (
    r"(?:[а-яё]{2,20}[ое]|не|же|бы|лишь|вдруг|снова|опять|вновь|сразу|тут|ещё|уж|чуть|едва|слегка"
    r"|молча|тотчас|всегда|никогда|теперь|так|и)"
)
# Only at the start of a clause is a name surely the subject: not in «взгляд Су Цин упал».
_STATEMENT = re.compile(
    rf"(?:\A|[.,;:!?…—–«(])\s{{0,9}}(?:{LEAD_IN}\s{{1,9}})?{_SUBJECT}"
    rf"(?P<between>(?:\s{{1,9}}{_ADVERB}){{0,3}}?)\s{{1,9}}{_VERB}"
)
_ATTRIBUTION = re.compile(
    rf"[,!?.…»]\s{{1,9}}[—–-]\s{{1,9}}(?P<between>(?:{_ADVERB}\s{{1,9}})?){_VERB}"
    rf"\s{{1,9}}{_SUBJECT}(?![\w-])"
)
_SPEECH = re.compile(r"«[^«»]*»?|\"[^\"]*\"|\([^()]*\)")
_WORD = re.compile(r"[а-яё]+|[^\w\s]", re.IGNORECASE)
_PRONOUNS = {"он": "male", "она": "female"}
_PRONOUN = re.compile(r"[Оо]на?\b")
# A text gives a name a gender, or itself a tense, by this many verbs and this share of them.
_ENOUGH_VERBS, _CLEAR_SHARE = 4, 0.8


@dataclass(frozen=True)
class Clause:
    subject: str
    verb: str
    offset: int
    text: str
    # The adverbs beside the verb, and what follows the clause.
    between: str
    rest: str
    attribution: bool

    @property
    def gender(self) -> str | None:
        """By the verb's ending. The present tense has none."""
        if self.verb.endswith(("т", "тся")):
            return None
        return "female" if self.verb.endswith(("ла", "лась")) else "male"


def clauses(paragraph: str) -> Iterator[Clause]:
    text = MARK.sub(lambda mark: " " * len(mark[0]), paragraph) if "<" in paragraph else paragraph
    for pattern in (_STATEMENT, _ATTRIBUTION):
        for match in pattern.finditer(text):
            start = min(match.start("subject"), match.start("verb"))
            yield Clause(
                subject=" ".join(match["subject"].split()),
                verb=match["verb"],
                offset=match.start("verb"),
                text=" ".join(text[start : match.end()].split()),
                between=match["between"],
                rest=text[match.end() : match.end() + 60],
                attribution=pattern is _ATTRIBUTION,
            )


def genders_in(paragraphs: Iterable[str]) -> dict[str, str]:
    """The gender that the text itself gives each name, or failing that the dictionary."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for paragraph in paragraphs:
        for clause in clauses(paragraph):
            if clause.gender:
                votes[clause.subject][clause.gender] += 1
    genders = {}
    for name, counts in votes.items():
        gender, count = counts.most_common(1)[0]
        if count >= max(_ENOUGH_VERBS, counts.total() * _CLEAR_SHARE):
            if len(counts) > 1 and _could_be_name(name.split()[0]):
                genders[name] = gender
        elif known := _dictionary_gender(name):
            genders[name] = known
    return genders


def wrong_genders(paragraph: str, genders: Mapping[str, str]) -> Iterator[tuple[Clause, str]]:
    """Each clause whose verb disagrees with its subject, and the subject's gender."""
    for clause in clauses(paragraph) if genders or _PRONOUN.search(paragraph) else ():
        gender = _PRONOUNS.get(clause.subject.lower()) or genders.get(clause.subject)
        disagrees = gender and clause.gender and gender != clause.gender
        if gender and disagrees and _is_clause(clause) and not _may_be_object(clause, gender):
            yield clause, gender


def tense_flips(
    paragraphs: Sequence[str], genders: Mapping[str, str]
) -> Iterator[tuple[int, Clause]]:
    """What a character does in the present tense in a scene told in the past, or the reverse."""
    told = [
        (index, clause)
        for index, paragraph in enumerate(paragraphs)
        for clause in _narration(paragraph)
        if clause.subject.lower() in _PRONOUNS or clause.subject in genders or clause.attribution
        if _is_clause(clause)
    ]
    past = [each for each in told if each[1].gender]
    present = [each for each in told if not each[1].gender]
    fewer, more = sorted((present, past), key=len)
    if len(more) >= max(_ENOUGH_VERBS, len(told) * _CLEAR_SHARE):
        yield from fewer


def _narration(paragraph: str) -> Iterator[Clause]:
    """Main clauses outside speech. In «он знал, что она ждёт» the present tense is right."""
    spoken = MARK.sub("", paragraph[:40]).lstrip().startswith(("—", "–", "-"))
    text = _SPEECH.sub(lambda match: "_" * len(match[0]), paragraph)
    for clause in clauses(text):
        before = text[max(clause.offset - 200, 0) : clause.offset]
        main = "," not in re.split(r"[.!?…]", before)[-1]
        if clause.attribution or (main and not spoken):
            yield clause


@lru_cache(maxsize=1 << 14)
def tags(word: str) -> list[Any]:
    return [parse.tag for parse in parses(word) or analyzer().parse(word)]


def _is_clause(clause: Clause) -> bool:
    """The patterns go by endings, which «стол» and «окно» have too."""
    return all(tag.POS == "VERB" for tag in tags(clause.verb)[:1]) and all(
        tags(word)[0].POS in ("ADVB", "PRCL", "CONJ", "ADJS") for word in clause.between.split()
    )


def _may_be_object(clause: Clause, gender: str) -> bool:
    """A name that does not decline may be the object: «Су Цин охватил страх»."""
    if clause.subject.lower() in _PRONOUNS:
        return False
    sure = declines(clause.subject, gender) and not clause.attribution
    return not sure and has_subject(clause.rest, clause.gender or gender)


def declines(name: str, gender: str) -> bool:
    return name[-1] in "ая" if gender == "female" else name[-1] not in "аеиоуыэюя"


def has_subject(rest: str, gender: str) -> bool:
    """Whether what follows a verb of that gender begins with a possible subject."""
    wanted = GRAMMEMES[gender]
    for word in _WORD.findall(rest)[:3]:
        if not word.isalpha():
            break
        nouns = [tag for tag in tags(word.lower())[:3] if tag.POS in ("NOUN", "NPRO")]
        if any(tag.case == "nomn" and tag.gender == wanted for tag in nouns):
            return True
        if nouns or tags(word.lower())[0].POS == "PREP":
            break
    return False


def _could_be_name(word: str) -> bool:
    """«Это», «Потом» and «Её» begin sentences before verbs of either gender."""
    return (
        not analyzer().word_is_known(word) or tags(word.lower())[0].POS == "NOUN" or len(word) < 3
    )


def _dictionary_gender(name: str) -> str | None:
    """Of a name that can only be a Russian first name in the nominative, or that and more."""
    first = name.split()[0].lower()
    if len(first) < 4 or not analyzer().word_is_known(first):
        return None
    for gender, grammeme in GRAMMEMES.items():
        if all({"Name", "nomn", grammeme} in tag and "ms-f" not in tag for tag in tags(first)):
            return gender
    return None

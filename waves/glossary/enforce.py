"""Checks each mention of a term against the translation, and asks for a repair of the misses."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import regex

from config.languages import Pair
from prompts import wire
from prompts.prompt import Passage, Prompt
from prompts.render import render
from waves.glossary.bank import APPROVED, Bank, Term
from waves.glossary.forms import occurrences, words
from waves.glossary.tally import Tally, tallied
from waves.language.marks import plain
from waves.language.russian.declension import nominatives
from waves.language.sounds import likeness
from waves.language.words import Token, tokens, worded
from waves.passes.common.work import Work

# A stranger this much like a word of the target is worth a model's look.
_SUSPECT = 0.6
_MOST_SUSPECTS = 4
# Words that can stand for a person, by target language. A name in address may become "you".
_PRONOUNS = {
    "ru": {
        "male": "он его ему им него нему ним нем",
        "female": "она ее ей ею нее ней нею",
        "any": "они их них ними я меня мне мной ты тебя тебе тобой вы вас вам вами",
    },
    "en": {"male": "he him his", "female": "she her", "any": "they them their i me my you your"},
}
# After a name that opens an English sentence, these show it to be a verb: "Will you", "Mark my".
_AFTER_A_VERB = regex.compile(r" (I|you|he|she|it|we|they|my|your|his|our|me|the|a|this|that)\b")
_SENTENCE_START = regex.compile(r"(?r)(^|[.!?“\"‘])\s*")
# An edit is three short lines.
_TOKENS_PER_MENTION = 80


@dataclass(frozen=True)
class Miss:
    term: Term
    # How often the source mentions it, and how often the translation has the bank's form.
    mentions: int
    kept: int
    # Words of the translation that may stand in its place.
    found: tuple[str, ...] = ()

    def __str__(self) -> str:
        line = f"{self.term.source} should be “{self.term.target}”"
        if self.kept:
            line += f", as it is {self.kept} of {self.mentions} times"
        return f"{line}; the translation has “{'”, “'.join(self.found)}”" if self.found else line


def misses(
    source: str, translation: str, bank: Bank, pair: Pair, *, lenient: bool = True
) -> list[Miss]:
    """The terms that are not in the bank's form. Leniently, only those worth a paid repair."""
    tally = tallied(source, translation, bank, pair)
    found = []
    for term, mentions in tally.wanted.items():
        if tally.lacking(term) <= 0:
            continue
        kept, suspects = tally.count(term), list(_suspects(term, tally))
        if not suspects:
            if kept or _is_no_miss(term, tally) or (lenient and _is_excused(term, tally)):
                continue
            suspects = _unexplained(tally)
        found.append(Miss(term, mentions, kept, tuple(dict.fromkeys(suspects))[:_MOST_SUSPECTS]))
    return found


def request(work: Work) -> Prompt | None:
    """Shows only the segments with a miss, under the numbers by which the judge knows them."""
    found = [
        misses(segment.text, work.texts[segment.key], work.bank, work.recipe.pair)
        if segment.key not in work.locked
        else []
        for segment in work.segments
    ]
    listed = [(number, miss) for number, each in enumerate(found, 1) for miss in each]
    if not listed:
        return None
    shown = [segment if each else None for segment, each in zip(work.segments, found, strict=True)]
    terms = work.bank.found_in("\n".join(segment.text for segment in shown if segment))
    lines = [(number, wire.one_line(str(miss))) for number, miss in listed]
    passage = Passage(
        glossary=[str(term) for term in terms],
        scene=(),
        before="",
        after="",
        source=[segment.text if segment else None for segment in shown],
        translation=[work.texts[segment.key] if segment else None for segment in shown],
        task=render("terms", work.recipe, misses=lines),
    )
    return Prompt(
        system=render("editor_role", work.recipe),
        user=passage.render(),
        output_limit=600 + _TOKENS_PER_MENTION * sum(miss.mentions for _, miss in listed),
    )


def _suspects(term: Term, tally: Tally) -> Iterator[str]:
    """Known rivals, names that sound like it, and its own name with a wrong half: «Ли Фэн»."""
    text = tally.translation
    parts = words(term, tally.pair.target)
    names = [word.token.text for word in parts if word.token.text[0].isupper()]
    seen: set[Token] = set()
    for _, run in tally.rivals(term):
        seen.update(run)
        yield plain(text[run[0].start : run[-1].end])
    forms = set().union(*(word.forms for word in parts if word.name))
    own = {t for t in tokens(text) if t.folded in forms} if forms & worded(text).vocabulary else ()
    for left, right in pairwise(tokens(text)) if own else ():
        halves = [token for token in (left, right) if token in own and token.text[0].isupper()]
        other = {left, right}.difference(halves, seen)
        if len(halves) == 1 and other and not right.gap and other <= {*tally.strangers}:
            seen.update(other)
            yield plain(text[left.start : right.end])
    for token in tally.strangers:
        guesses = () if token in own or token in seen else nominatives(token.text)
        if any(likeness(name, guess) >= _SUSPECT for name in names for guess in guesses):
            yield token.text


def _unexplained(tally: Tally) -> list[str]:
    """The strangers that are no part of any name in the bank."""
    return [
        token.text
        for token in tally.strangers
        if not any(map(tally.bank.spelt_with, nominatives(token.text)))
    ]


def _is_no_miss(term: Term, tally: Tally) -> bool:
    language, text = tally.pair.target, tally.translation
    # One character is more often a part of some word than a term.
    if len(term.source) == 1 or _is_a_verb(term, tally):
        return True
    return any(occurrences(alias, text, language) for alias in tally.bank.aliases(term))


def _is_excused(term: Term, tally: Tally) -> bool:
    """Whether a translation could well do without it. Asking about these would waste money."""
    language, text = tally.pair.target, tally.translation
    parts, used = words(term, language), worded(text).vocabulary
    # Mining cannot always tell that a name is a person's.
    if term.kind == "person" or (term.kind == "term" and all(word.name for word in parts)):
        names = {worded(text).folded[at] for at in worded(text).capitalised}
        if any(word.name and not names.isdisjoint(word.slots) for word in parts):
            return True
        pronouns = _PRONOUNS.get(language.code, {})
        fitting = [v for k, v in pronouns.items() if k in ("any", term.gender) or not term.gender]
        return not _unexplained(tally) and not used.isdisjoint(" ".join(fitting).split())
    if not term.target.islower():
        return False
    # A noun may have become a verb or an adjective: «культивация», «культивировать».
    roots = [word.token.folded[: max(4, len(word.token.folded) - 4)] for word in parts]
    if all(any(word.startswith(root) for word in used) for root in roots):
        return True
    # A common word that a draft took for a term has its everyday senses too.
    return term.status != APPROVED and len(parts) == 1 and parts[0].gender is not None


def _is_a_verb(term: Term, tally: Tally) -> bool:
    source = plain(tally.source)
    return tally.pair.source.code == "en" and all(
        _SENTENCE_START.match(source, 0, start) and _AFTER_A_VERB.match(source, end)
        for each, start, end in tally.mentions
        if each == term
    )

"""Puts a term's target into the case in which a text has another spelling of it."""

from collections.abc import Sequence

from config.languages import Language
from waves.glossary.bank import Term
from waves.glossary.misspellings import NEAR
from waves.glossary.term_forms import words
from waves.language.chinese_names import is_chinese
from waves.language.folding import fold
from waves.language.genders import MALE
from waves.language.russian.declension import CASES, NOUN_SLOTS, VOWELS, case_of
from waves.language.russian.dictionary import parses
from waves.language.russian.prepositions import GOVERNED
from waves.language.russian.sure_forms import is_sure
from waves.language.sounds import likeness
from waves.language.words import Token, WordForms


def inflected(
    term: Term, rival: Term, run: Sequence[Token], before: str, language: Language
) -> list[str] | None:
    """The words of the target for those of the rival, or None if their case is not clear.

    `before` is the word that precedes the run.
    """
    wanted, had = words(term, language), words(rival, language)
    if language.code != "ru":
        plain = all(token.folded == word.token.folded for token, word in zip(run, had, strict=True))
        return [word.token.text for word in wanted] if plain else None
    shown = [word.slots[token.folded] for token, word in zip(run, had, strict=True)]
    agreed = frozenset.intersection(*filter(None, shown)) if any(shown) else frozenset()
    # Whether «Эйрвен» declines depends on her gender. If that is unknown, the rival has to show it.
    unknown = term.kind == "person" and not term.gender
    if unknown and _ends_in_a_vowel(rival) and not _ends_in_a_vowel(term) and agreed != {0}:
        return None
    # «Су Цин» shows no case if she is a woman, and «Анна» would have to.
    if unknown and not _ends_in_a_vowel(rival) and term.target[-1] in "ая" and 0 in agreed:
        return None
    # Of «Илья Муромец» both words decline if it is a person's name, and one if it is a thing's.
    if term.kind == "term" and len(wanted) > 1 and wanted[0].name and term.former and agreed != {0}:
        return None
    if not _is_as_alive(wanted, had) and any(case_of(slot) == "accs" for slot in agreed):
        return None
    result = []
    for position, word in enumerate(wanted):
        paired = position if len(wanted) == len(run) else -1
        token = run[paired]
        if paired >= 0 and token.folded in word.slots:
            rejoined = token.gap != word.token.gap and position > 0
            result.append(
                _capitalised(token.text.lower(), word.token.text) if rejoined else token.text
            )
            continue
        slots = _governed(agreed or shown[paired], before)
        if not (form := _form(word, slots, token)):
            return None
        # The text shows how a name declines only if it has nearly the same one.
        is_new = likeness(word.token.text, had[paired].token.text) < NEAR
        if is_new and (word.name or term.kind == "person"):
            undeclined = agreed == {0} and _may_govern(before)
            sex = term.gender or MALE
            chinese = is_chinese([each.token.folded for each in wanted], source="")
            if undeclined or not is_sure(form, slots, wanted, position, sex, chinese):
                return None
        result.append(_capitalised(form, word.token.text))
    return result


def _is_as_alive(wanted: Sequence[WordForms], had: Sequence[WordForms]) -> bool:
    """False if a common noun's accusative may not carry over: «механизм», but «голема»."""
    new, old = (next((w for w in each if w.gender), each[0]) for each in (wanted, had))
    if old.gender != "masc" or new.name:
        return True
    return [f in new.table[0] for f in new.table[3]] == [f in old.table[0] for f in old.table[3]]


def _ends_in_a_vowel(term: Term) -> bool:
    return term.target[-1].lower() in VOWELS


def _may_govern(before: str) -> bool:
    """Whether a name after this word may only seem to be in the case that it asks for: a draft may
    have left «меч Ли Фань» undeclined, and «О Ли Фань!» has no preposition."""
    tags = [parse.tag for parse in parses(before)[:1]]
    return before == "о" or any("NOUN" in tag and {"anim", "nomn"} not in tag for tag in tags)


def _governed(slots: frozenset[int], before: str) -> list[int]:
    """Those that the preposition allows. It is trusted over a name that a draft left undeclined."""
    cases = GOVERNED.get(before, CASES)
    allowed = [slot for slot in sorted(slots) if case_of(slot) in (*cases, None)]
    return allowed or ([*map(CASES.index, cases)] if 0 in slots else sorted(slots))


def _form(word: WordForms, slots: Sequence[int], token: Token) -> str | None:
    """The form that is right in every slot that the text may mean, the unlikelier ones aside."""
    table = word.table
    if len(set(table[:NOUN_SLOTS]) - {()}) == 1 and min(slots, default=0) < NOUN_SLOTS:
        return table[0][0] if table[0] else None
    possible = [slot for slot in slots if slot < len(table) and table[slot]]
    governed = [slot for slot in possible if slot < NOUN_SLOTS] or possible
    # An accusative that is the same as the nominative or the genitive goes along with them.
    distinct = [
        slot
        for slot in governed
        if case_of(slot) != "accs" or {*table[slot]}.isdisjoint(table[slot - 3] + table[slot - 2])
    ]
    singular = [slot for slot in governed if slot < len(CASES)]
    alike = len(governed) - len(distinct) == 1 == len(distinct)
    for attempt in (governed, distinct if alike else [], singular if word.name else []):
        forms = [f for s in attempt[:1] for f in table[s] if all(f in table[t] for t in attempt)]
        if forms:
            return max(forms, key=lambda form: _rhyme(fold(form), token.folded))
    return None


def _rhyme(one: str, other: str) -> int:
    """How many letters they end in together."""
    return sum(one[-size:] == other[-size:] for size in range(1, len(one) + 1))


def _capitalised(form: str, model: str) -> str:
    return "".join(
        letter.upper() if model[n : n + 1].isupper() else letter for n, letter in enumerate(form)
    )

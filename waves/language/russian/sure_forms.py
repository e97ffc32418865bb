"""Whether code may write a form of a name unasked.

Recognising a name can allow for every way in which it might decline. Writing it cannot: the
spelling does not show the stress (Кузьмичом, but Савельичем), a fleeting vowel (Муромца, but
Кузнеца) or a surname's origin (Пушкиным, but Дарвином).
"""

from collections.abc import Iterable, Sequence

import regex

from waves.language.folding import fold
from waves.language.genders import FEMALE, MALE
from waves.language.russian.declension import CASES, by_dictionary, by_rule
from waves.language.russian.dictionary import GRAMMEMES, is_proper, is_standard, known_as, parses
from waves.language.words import Table, WordForms

# Черных, but Ульриха. Витька, but Чапека. Руфи, but Мишель.
_UNTELLING = {MALE: regex.compile("(?:[иы]х|...[оеё]к)$"), FEMALE: regex.compile("[жшчщф]ь$")}
# Марии, but Алие.
_BY_STRESS = {CASES.index("datv"), CASES.index("loct")}
_ACCUSATIVE = CASES.index("accs")
_ONE_SYLLABLE = regex.compile("[^аеёиоуыэюя]*[аеёиоуыэюя]+[^аеёиоуыэюя]*")
_POETIC = regex.compile("(?<=[ое])ю$")


def is_sure(
    form: str, slots: Iterable[int], name: Sequence[WordForms], at: int, sex: str, chinese: bool
) -> bool:
    """Whether the word at this position of the name has no other form in these slots.

    A full Chinese name is no nickname, though the «Лань» of «Хуа Лань» is spelt like a noun.
    """
    word = name[at]
    lower, cases = word.token.text.lower(), {slot for slot in slots if 0 < slot < len(CASES)}
    stands = all(slot == (lower,) for slot in word.table[: len(CASES)])
    if word.token.text.islower() or not cases or (stands and not _ends_a_name(name, at)):
        return True
    if (not stands and _may_be_a_prefix(name, at)) or (lower.endswith("ия") and cases & _BY_STRESS):
        return False
    tables = _listed(lower, sex, "Name") + _listed(lower, sex, "Patr")
    if stands or not tables:
        if _UNTELLING[sex].search(lower):
            return False
        tables += _listed(lower, sex, "Surn")
        # The dictionary's surnames may have foreign namesakes, but hardly those in -ов and -ев.
        if not (tables and fold(lower).endswith(("ов", "ев"))):
            tables.append(by_rule(lower, sex == FEMALE, alive=True))
        if not chinese:
            tables += _as_a_nickname(lower, sex)
    forms = {_plain(each) for table in (word.table, *tables) for n in cases for each in table[n]}
    return forms == {_plain(form)}


def _listed(word: str, sex: str, kind: str) -> list[Table]:
    """The dictionary's forms for each name of that sex and kind that is spelt so."""
    return [
        by_dictionary(parse)
        for parse in known_as(word, kind)
        if parse.tag.case == "nomn" and is_standard(parse)
        if GRAMMEMES[sex] in parse.tag or "ms-f" in parse.tag
    ]


def _as_a_nickname(word: str, sex: str) -> list[Table]:
    """A common noun may keep its own forms, which are not a surname's: Тени, Ветра."""
    tables = [
        by_dictionary(parse)
        for parse in parses(word)
        if {"NOUN", "nomn", "sing"} in parse.tag and is_standard(parse) and not is_proper(parse)
        if sex == MALE or GRAMMEMES[FEMALE] in parse.tag
    ]
    # A thing's accusative is not a person's, and a second genitive or locative is no one's.
    return [tuple(() if n == _ACCUSATIVE else t[n][:1] for n in range(len(CASES))) for t in tables]


def _ends_a_name(name: Sequence[WordForms], at: int) -> bool:
    """False for a word that stands still because of its place: «Ван Линя», «в городе Тяньюань»."""
    return at == len(name) - 1 and not name[0].token.text.islower()


def _may_be_a_prefix(name: Sequence[WordForms], at: int) -> bool:
    """Жан-Поля, Ван Гога and Ким Чен Ира, but Салтыкова-Щедрина and Джона Смита."""
    if at == len(name) - 1:
        return False
    word = name[at].token.folded
    return name[at + 1].token.gap == "-" or (
        _ONE_SYLLABLE.fullmatch(word) is not None and (len(word) < 4 or not known_as(word, "Name"))
    )


def _plain(form: str) -> str:
    """«Анною» is only another way to say «Анной»."""
    return _POETIC.sub("й", fold(form))

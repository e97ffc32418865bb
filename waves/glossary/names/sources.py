"""Parses the source forms of a bank's people: Chinese, Japanese, Russian, or words with titles."""

from collections.abc import Sequence
from dataclasses import replace

import regex

from config.words.people import listed, table
from waves.glossary.names import russian
from waves.glossary.names.name import EITHER, PET, Name, Role, Word, keys_of
from waves.glossary.transcription import split_surname

_SEPARATOR = regex.compile(r"[\s·•・‧．=＝]+")
_TOKEN = regex.compile(r"\w+(?:[-'’]\w+)*")
_HAN = regex.compile(r"\p{Han}+")
_LONGEST_TITLE = 4


def parse_sources(sources: Sequence[str], language: str) -> list[Name]:
    """All at once, since names without spaces are cut where the others show a joint."""
    if language == "ru":
        return [russian.parse(source, nominative=True).name for source in sources]
    if language not in ("zh", "ja"):
        return [_spaced(source, language) for source in sources]
    titled = [_cut_title(source, language) for source in sources]
    pieces = [list(filter(None, _SEPARATOR.split(stem))) or [stem] for stem, _ in titled]
    parts = {part for words in pieces if len(words) > 1 for part in words}
    stems = {words[0] for words in pieces if len(words) == 1}
    if language == "zh":
        parts |= {given for surname, given in map(split_surname, stems) if surname and given[1:]}
    names = []
    for source, words, (_, title) in zip(sources, pieces, titled, strict=True):
        if len(words) > 1:
            name = _in_order(words, surname_first=bool(_HAN.match(source)) and language == "ja")
        elif language == "ja":
            name = _japanese(words[0], stems)
        elif source in parts or words[0] in parts:
            # 宝儿 may be a given name as it stands, and 小满 is no pet form of 满.
            name, title = (_lone(source), "") if source in parts else (_lone(words[0]), title)
        else:
            name = _chinese(words[0], title)
        names.append(_with_titles(name, [title], language))
    return names


def _cut_title(source: str, language: str) -> tuple[str, str]:
    for size in range(min(_LONGEST_TITLE, len(source) - 1), 0, -1):
        stem, title = source[:-size], source[-size:]
        # In 赵灵儿 and 杨二郎 the last character belongs to the given name.
        in_name = language == "zh" and size == 1 and all(split_surname(stem)) and len(stem) == 2
        if title in table(language, "titles") and not (in_name and title in "儿兒郎妃"):
            return stem, title
    return source, ""


def _with_titles(name: Name, titles: Sequence[str], language: str) -> Name:
    proved = {table(language, "titles").get(title, ("any",))[0] for title in titles} & EITHER
    marks = [mark for title in titles for mark in table(language, "marks").get(title, ())]
    family = len(name.words) == 1 and not listed(language, "family_titles").isdisjoint(titles)
    return replace(name, genders=frozenset(proved) or EITHER, mark="".join(marks), vague=family)


def _lone(word: str, *others: str) -> Name:
    return Name((Word(Role.ANY, keys_of(word, *others)),))


def _in_order(words: Sequence[str], surname_first: bool) -> Name:
    roles = [Role.GIVEN, *[Role.MIDDLE] * (len(words) - 2), Role.SURNAME]
    ordered = zip(roles[::-1] if surname_first else roles, words, strict=True)
    return Name(tuple(Word(role, keys_of(word)) for role, word in ordered))


def _chinese(stem: str, title: str) -> Name:
    surname, given = split_surname(stem)
    if surname and 1 <= len(given) <= 2 and stem != stem[0] * 2:
        pets = keys_of(*(PET + character for character in given))
        words = Word(Role.SURNAME, keys_of(surname)), Word(Role.GIVEN, keys_of(given), answers=pets)
        return Name(words)
    if surname and not given and title not in ("儿", "兒"):
        return Name((Word(Role.SURNAME, keys_of(surname)),))
    if len(stem) > 1 and (stem[0] in listed("zh", "prefixes") or stem == stem[0] * 2):
        stem = stem[1:]
    return _lone(stem, PET + stem) if len(stem) == 1 else _lone(stem)


def _japanese(stem: str, stems: set[str]) -> Name:
    """田中太郎 is cut in two if the bank also has 田中 or 太郎."""
    for size in (2, 3, 1, 4) if len(stem) > 2 and _HAN.match(stem) else ():
        surname, given = stem[:size], stem[size:]
        if given and (surname in stems or (given in stems and _HAN.fullmatch(surname))):
            return _in_order([surname, given], surname_first=True)
    return _lone(stem)


def _spaced(source: str, language: str) -> Name:
    tokens = _TOKEN.findall(source.lower()) or [source]
    extras = table(language, "titles").keys() | table(language, "marks").keys()
    # Only what comes before the last word is a title: Stephen King is no king.
    titles = [
        token
        for token in tokens
        if token in extras and (token != tokens[-1] or token in table(language, "marks"))
    ]
    words = [token for token in tokens if token not in titles] or tokens
    name = _lone(words[0]) if len(words) == 1 else _in_order(words, surname_first=False)
    if len(words) == 1 and not listed(language, "surname_titles").isdisjoint(titles):
        name = Name((Word(Role.SURNAME),))
    built = [
        Word(word.role, initial=text)
        if len(text) == 1 and word.role in (Role.GIVEN, Role.MIDDLE)
        else Word(word.role, keys_of(text, *table(language, "diminutives").get(text, ())))
        for word, text in zip(name.words, words, strict=True)
    ]
    return _with_titles(Name(tuple(built)), titles, language)

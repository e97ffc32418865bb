"""Parses names that are written without spaces: 陆沉舟, 陆师兄, 田中さん."""

from collections.abc import Sequence

import regex

from config.words.people import listed, table
from waves.language.personal_names.parts import (
    PET,
    Name,
    Role,
    Word,
    in_order,
    keys_of,
    lone,
    with_titles,
)
from waves.language.transcription.palladius import split_surname

_SEPARATOR = regex.compile(r"[\s·•・‧．=＝]+")
_HAN = regex.compile(r"\p{Han}+")
_LONGEST_TITLE = 4


def parse_all(sources: Sequence[str], language: str) -> list[Name]:
    """All at once, since a name is cut where the others show a joint."""
    titled = [_cut_title(source, language) for source in sources]
    pieces = [list(filter(None, _SEPARATOR.split(stem))) or [stem] for stem, _ in titled]
    parts = {part for words in pieces if len(words) > 1 for part in words}
    stems = {words[0] for words in pieces if len(words) == 1}
    if language == "zh":
        parts |= {given for surname, given in map(split_surname, stems) if surname and given[1:]}
    names = []
    for source, words, (_, title) in zip(sources, pieces, titled, strict=True):
        if len(words) > 1:
            name = in_order(words, surname_first=bool(_HAN.match(source)) and language == "ja")
        elif language == "ja":
            name = _japanese(words[0], stems)
        elif source in parts or words[0] in parts:
            # 宝儿 may be a given name as it stands, and 小满 is no pet form of 满.
            name, title = (lone(source), "") if source in parts else (lone(words[0]), title)
        else:
            name = _chinese(words[0], title)
        names.append(with_titles(name, [title], language))
    return names


def _cut_title(source: str, language: str) -> tuple[str, str]:
    for size in range(min(_LONGEST_TITLE, len(source) - 1), 0, -1):
        stem, title = source[:-size], source[-size:]
        # In 赵灵儿 and 杨二郎 the last character belongs to the given name.
        in_name = language == "zh" and size == 1 and all(split_surname(stem)) and len(stem) == 2
        if title in table(language, "titles") and not (in_name and title in "儿兒郎妃"):
            return stem, title
    return source, ""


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
    return lone(stem, PET + stem) if len(stem) == 1 else lone(stem)


def _japanese(stem: str, stems: set[str]) -> Name:
    """田中太郎 is cut in two if the bank also has 田中 or 太郎."""
    for size in (2, 3, 1, 4) if len(stem) > 2 and _HAN.match(stem) else ():
        surname, given = stem[:size], stem[size:]
        if given and (surname in stems or (given in stems and _HAN.fullmatch(surname))):
            return in_order([surname, given], surname_first=True)
    return lone(stem)

"""What the columns of a glossary file mean, and which of them are for the book's languages."""

import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

import regex
from babel.core import Locale

from config.errors import InputError
from config.languages import Pair, language
from config.languages.folders import languages_with, load

_SIDES = ("source", "target")
# A language's column is called by this and the language's code.
_LANGUAGE = "language "
# Whose names for the languages are known.
_SPEAKERS = ("en", "ru", "zh", "zh_Hant", "ja", "ko")
# What follows the language in zh-CN or zh_Hans, and in 中文名.
_AFTER_LANGUAGE = regex.compile(r"(?<=\b[a-z]{2})[- ](?:[a-z]{2}|han[st])\b|(?<=[文语語])名[称稱]?")


@cache
def meanings(section: str) -> dict[str, str]:
    """The words of a section of every language's glossary.yaml, with what each means."""
    tables = (load(code, "glossary").get(section, {}) for code in languages_with("glossary"))
    found = {word: meaning for each in tables for meaning, words in each.items() for word in words}
    return found | meanings("vague_columns") if section == "columns" else found


def plain(word: str) -> str:
    words = unicodedata.normalize("NFKC", word).lower().replace("_", " ").split()
    return " ".join(words).rstrip(".:*")


def columns_of(cells: Iterable[str]) -> dict[str, int] | None:
    """The place of each known column, if these cells are a header.

    Where no word says which is which, the source's language stands before the target's.
    """
    read = [_heading(cell) for cell in cells]
    names = [name for name, _ in read]
    columns: dict[str, int] = {}
    # Of two candidates, such as `source` and `name`, the one that is listed first wins.
    for name, meaning in meanings("columns").items():
        if name in names:
            columns.setdefault(meaning, names.index(name))
    taken = {code for at, (_, code) in enumerate(read) if at in columns.values()}
    languages: dict[str, int] = {}
    for at, (_, code) in enumerate(read):
        if code:
            languages.setdefault(code, at)
    # "English, Английский" is a term.
    if len(languages) == 1 and sum(bool(code) and not name for name, code in read) > 1:
        return None
    free = (at for code, at in languages.items() if code not in taken)
    columns |= dict(zip([side for side in _SIDES if side not in columns], free, strict=False))
    # Beside `original_name`, `name` is the translation.
    if "name" in names and names.index("name") not in columns.values():
        columns.setdefault("target", names.index("name"))
    if not all(side in columns for side in _SIDES):
        return None
    return columns | {_LANGUAGE + code: at for code, at in languages.items()}


def meaning_of(cell: str) -> str | None:
    """As a column's heading. A language by itself is taken for the source."""
    name, code = _heading(cell)
    return meanings("columns").get(name, "source" if code else None)


def for_pair(columns: dict[str, int], pair: Pair | None) -> dict[str, int]:
    """The columns, with those of the book's languages as the source and the target."""
    if pair is None:
        return columns
    wanted = {"source": pair.source, "target": pair.target}
    codes = {at: name.removeprefix(_LANGUAGE) for name, at in columns.items() if _LANGUAGE in name}
    found = {side: at for side in _SIDES for at, code in codes.items() if code == wanted[side].code}
    for side, other in (_SIDES, _SIDES[::-1]):
        if side not in found:
            # In `Name, Chinese`, the name is what is left for a Chinese book's target.
            found[side] = columns[other if columns[side] == found.get(other) else side]
            if found[side] in codes:
                raise InputError(
                    f"has no column for {wanted[side].name}: to use the one for "
                    f"{language(codes[found[side]]).name}, head it {side}"
                )
    return columns | found


@lru_cache(maxsize=1024)
def _heading(cell: str) -> tuple[str, str | None]:
    """Its known word and its language's code: `Source term (Korean)` gives source and ko."""
    name = plain(regex.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell))
    if name in meanings("columns"):
        return name, None
    if name in _languages():
        return "", _languages()[name]
    words = regex.findall(r"\w+", _AFTER_LANGUAGE.sub("", name))
    codes = {_languages()[word] for word in words if word in _languages()}
    rest = [word for word in words if word not in _languages() and word not in meanings("fillers")]
    if len(codes) > 1 or len(rest) > 1 or not all(word in meanings("columns") for word in rest):
        return "", None
    name = "".join(rest)
    # An `English note` is no term in English.
    is_term = meanings("columns").get(name, "source") in _SIDES
    return name, next(iter(codes), None) if is_term else None


@cache
def _languages() -> dict[str, str]:
    """Only the likely ones, since Lao and Sango are also the names of people."""
    likely = set(meanings("languages").values())
    names = {
        name.lower(): code
        for speaker in _SPEAKERS
        for code, name in Locale.parse(speaker).languages.items()
        if code in likely
    }
    return names | meanings("languages")

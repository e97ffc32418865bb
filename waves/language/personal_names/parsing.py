"""Chooses the parser for a language's names."""

from collections.abc import Sequence

from waves.language.personal_names import chinese_and_japanese, korean, other_languages, russian
from waves.language.personal_names.parts import Name


def parse_names(names: Sequence[str], code: str) -> list[Name]:
    """Names in their dictionary form, as a bank has them."""
    if code in ("zh", "ja"):
        return chinese_and_japanese.parse_all(names, code)
    if code == "ko":
        return korean.parse_all(names)
    if code == "ru":
        return [russian.parse(name, nominative=True).name for name in names]
    return [other_languages.parse(name, code) for name in names]

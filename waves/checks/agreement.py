"""The words of a translation that give the narrator or a character the wrong gender."""

from collections.abc import Mapping

from config.languages import Language
from waves.language.russian.predicates import of_characters, of_narrator


def disagreements(
    text: str, language: Language, narrator: str | None, genders: Mapping[str, str]
) -> list[str]:
    """A line for each such word of one paragraph.

    `narrator` is the gender of whoever says "I" outside speech, and `genders` are by the
    target's name or title. A title such as «генерал» is taken for its bearer wherever it stands.
    """
    if language.code != "ru":
        return []
    lines = [
        f"in «{each.text}» the narrator is {narrator}, and «{each.word}» is not"
        for each in (of_narrator(text) if narrator else ())
        if each.gender != narrator
    ]
    lines += [
        f"in «{each.text}» {each.subject} is {genders[each.subject]}, and «{each.word}» is not"
        for each in of_characters(text, genders)
        if each.gender != genders[each.subject]
    ]
    return list(dict.fromkeys(lines))

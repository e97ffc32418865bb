"""What Wavebook knows about a language: its folder here, and its name and script from CLDR."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from babel.core import Locale, get_global, parse_locale

from config.errors import InputError
from config.languages.folders import languages_with, load
from config.languages.names import tag_of

# CLDR's writing systems that are several Unicode scripts, or another name for one.
_UNICODE_SCRIPTS = {
    "Hans": ("Hani",),
    "Hant": ("Hani",),
    "Jpan": ("Hira", "Kana", "Hani"),
    "Kore": ("Hang", "Hani"),
}
_WITHOUT_SPACES = {"Hans", "Hant", "Jpan"}
RIGHT_TO_LEFT = ("Arab", "Hebr", "Nkoo", "Syrc", "Thaa")


@dataclass(frozen=True)
class Language:
    """The fields with defaults are the keys of its language.yaml. That may also give a `name` and
    a `script`, for a language that CLDR lacks."""

    # A BCP 47 tag such as zh or pt-BR, and its first part.
    tag: str
    code: str
    name: str
    scripts: tuple[str, ...]
    # What stands between two sentences.
    space: str
    # False when the figures below are neutral defaults; checks are then more lenient.
    measured: bool
    # Characters that it needs for what Russian says in one, and o200k tokens per character. Both
    # are totals over the WMT24 literary test set: 127 English paragraphs in human translations.
    length: float = 1.0
    tokens: float = 0.4
    abbreviations: tuple[str, ...] = ()
    # Its familiar and its formal "you". Empty if it has only one.
    address: tuple[str, ...] = ("familiar", "formal")
    # The system that spells its names in each target language.
    transcriptions: Mapping[str, str] = field(default_factory=dict)
    # The outer and the inner pair of marks that a translation's straight quotes become.
    quotes: str = ""
    # Words that a term may lose from its front.
    articles: tuple[str, ...] = ()
    # What may replace a word's ending, in a language that inflects a term for nothing else.
    plurals: Mapping[str, list[str]] = field(default_factory=dict)

    @property
    def right_to_left(self) -> bool:
        return self.scripts[0] in RIGHT_TO_LEFT

    def __hash__(self) -> int:
        # It is in the key of many a cache, where hashing every field would outweigh the rest.
        return hash(self.tag)


@dataclass(frozen=True)
class Pair:
    source: Language
    target: Language


def transcriptions_into(code: str) -> set[str | None]:
    """The systems that write names in a language."""
    return {language(each).transcriptions.get(code) for each in languages_with("language")}


@cache
def language(text: str) -> Language:
    """Look a language up by its tag (ru, zh-TW) or its name (Russian, русский)."""
    english = Locale("en")
    likely: Any = get_global("likely_subtags")
    try:
        code, region, script = parse_locale(tag_of(text))[:3]
        code = str(get_global("language_aliases").get(code, code)).partition("_")[0]
        details = [english.scripts[script]] if script else []
        details += [english.territories[region]] if region else []
        facts = dict(load(code, "language"))
        name = facts.pop("name", None) or english.languages[code]
        name += f" ({', '.join(details)})" if details else ""
        usual = facts.pop("script", "")
        system = script or usual
        system = system or parse_locale(likely.get(f"{code}_{region}") or likely[code])[2] or ""
        if code == "und":
            raise KeyError(code)
    except (KeyError, ValueError):
        raise InputError(
            f"unknown language {text!r}: use its name, or a code such as zh, en, ru or pt-BR"
        ) from None
    facts |= {name: tuple(value) for name, value in facts.items() if isinstance(value, list)}
    return Language(
        tag="-".join(part for part in (code, script, region) if part),
        code=code,
        name=name,
        scripts=_UNICODE_SCRIPTS.get(system, (system,)),
        space="" if system in _WITHOUT_SPACES else " ",
        measured="length" in facts,
        **facts,
    )

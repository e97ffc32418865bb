"""Cuts a Russian mention into words, and takes off its titles, marks and endearments."""

import unicodedata
from dataclasses import dataclass, field

import regex

from config.words.people import listed, table
from waves.language.genders import GENDERS
from waves.language.personal_names.russian_context import title_gender
from waves.language.russian.dictionary import parses
from waves.language.transcription.palladius import palladius_syllables

INITIAL = regex.compile(r"\p{Lu}\.?|(?:Дж|Вл|Ал|Вс|Ив|Дм|Кл|Фр)\.")
LATIN = regex.compile(r"\P{Cyrillic}*?\p{Latin}\P{Cyrillic}*+")
# А-Цин, Цин-эр and Линъэр.
PET_FORM = regex.compile(r"(?i)а-(\w+)|(\w+?)(?:-|ъ|(?<=ь))эр")

# Longer mentions are read as far as this.
_MOST_WORDS = 12
_TOKEN = regex.compile(r"\p{Lu}\p{Ll}?\.|[\p{L}\p{N}]+(?:[-'’][\p{L}\p{N}]+)*")
# A Cyrillic Х in a Roman numeral.
_TYPED_TEN = regex.compile(r"Х(?=Х*[IVX]+\b)|(?<=\b[IVX]+)Х")
_TYPOGRAPHY = str.maketrans("‐‑–", "---", "\u0300\u0301\u00ad")
_LOOK_ALIKES = str.maketrans("aceopxyABCEHKMOPTX", "асеорхуАВСЕНКМОРТХ")


@dataclass
class Parts:
    words: list[str] = field(default_factory=list)
    # The last title before the name, which agrees with it.
    title: str = ""
    gender: str | None = None
    mark: str = ""
    pet: bool = False


def strip(span: str) -> Parts:
    span = unicodedata.normalize("NFC", span).translate(_TYPOGRAPHY)
    found = _TOKEN.findall(_TYPED_TEN.sub("X", span))[:_MOST_WORDS]
    tokens = [token if LATIN.fullmatch(token) else token.translate(_LOOK_ALIKES) for token in found]
    parts, extras = Parts(), []
    for position, token in enumerate(tokens, 1):
        stem, _, suffix = token.rpartition("-")
        low, leading = token.lower(), not parts.words and position < len(tokens)
        common = token.islower() and not span.islower() and low not in listed("ru", "particles")
        if common or (leading and title_gender(low) and not is_eastern_surname(low)):
            extras.append(low)
            parts.title = low if leading else parts.title
        elif leading and low == "лао" and position == len(tokens) - 1:
            parts.pet = True
        elif stem and suffix.islower() and (title_gender(suffix) or looked_up("marks", suffix)):
            extras.append(suffix)
            parts.words.append(stem)
        else:
            parts.words.append(token if INITIAL.fullmatch(token) else token.rstrip("."))
    for extra in extras:
        parts.mark = looked_up("marks", extra) or parts.mark
        parts.gender = title_gender(extra) if title_gender(extra) in GENDERS else parts.gender
    if len(parts.words) == 1 and (pet := PET_FORM.fullmatch(parts.words[0])):
        parts.pet = palladius_syllables(pet[1] or pet[2]) is not None
    return parts


def looked_up(name: str, word: str) -> str:
    entries = table("ru", name)
    lemmas = (word.rstrip("."), *(parse.normal_form for parse in parses(word)))
    return next((entries[lemma][0] for lemma in lemmas if lemma in entries), "")


def is_eastern_surname(word: str) -> bool:
    syllables = palladius_syllables(word) or ()
    double = len(syllables) == 2 and not parses(word)
    return len(syllables) == 1 or double or word in listed("ru", "korean_surnames")

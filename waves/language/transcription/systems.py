"""The systems of transcription, by the name that a run's settings give.

One that only a language's notes describe is advice to the model, and has no say in the vote.
"""

from collections.abc import Callable
from typing import NamedTuple

from waves.language.transcription import kontsevich, palladius, polivanov, romanization


class System(NamedTuple):
    spelt: Callable[[str], str | None] = lambda source: None
    # Takes a target and its source.
    from_english: Callable[[str, str], str] = lambda target, source: target
    # Whether a spelling is made of the system's syllables, as Стив for 史蒂夫 is not.
    is_syllabic: Callable[[str], object] = lambda target: True
    # It corrects unasked what sounds the same by these rules of `sound`. None: several are right.
    corrects: str | None = None


_SYSTEMS = {
    "palladius": System(
        palladius.spelt, palladius.from_english, palladius.palladius_syllables, "zh"
    ),
    "polivanov": System(polivanov.spelt, polivanov.from_english, corrects=""),
    "kontsevich": System(
        kontsevich.spelt, kontsevich.from_english, lambda target: " " in target, "ko"
    ),
    "pinyin": System(romanization.pinyin, is_syllabic=palladius.pinyin_syllables, corrects="zh"),
    "hepburn": System(romanization.hepburn, is_syllabic=romanization.is_hepburn),
    "revised": System(romanization.revised, is_syllabic=lambda target: " " in target),
}


def system_named(name: str | None) -> System:
    return _SYSTEMS.get(name or "", System())


def transcribe(source: str, system: str) -> str | None:
    """A person's name, or None if the system cannot read it."""
    return system_named(system).spelt(source)


def through_english(target: str, system: str, source: str = "") -> str | None:
    """The corrected form of a spelling that came through English, or None for any other."""
    corrected = system_named(system).from_english(target, source)
    return corrected if corrected != target else None

"""The systems of transcription, by the name that a run's settings give."""

from collections.abc import Callable
from typing import NamedTuple

from waves.language.transcription import palladius, polivanov


class _System(NamedTuple):
    spelt: Callable[[str], str | None]
    # Takes a target and its source.
    from_english: Callable[[str, str], str]


_SYSTEMS = {
    "palladius": _System(palladius.spelt, palladius.from_english),
    "polivanov": _System(polivanov.spelt, polivanov.from_english),
}


def transcribe(source: str, system: str) -> str | None:
    """A person's name, or None if the system cannot read it."""
    return _SYSTEMS[system].spelt(source) if system in _SYSTEMS else None


def through_english(target: str, system: str, source: str = "") -> str | None:
    """The corrected form of a spelling that came through English, or None for any other."""
    corrected = _SYSTEMS[system].from_english(target, source) if system in _SYSTEMS else target
    return corrected if corrected != target else None

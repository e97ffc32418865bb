"""Plays an experiment's trap miner and its judges. What they say is chance, in the right form."""

from collections.abc import Iterator

from orchestrator.experiments.trap_finding import AFTER_CUT, BEFORE_CUT
from orchestrator.experiments.trap_judging import RIGHT, TRANSLATIONS, TRAP, WRONG
from orchestrator.experiments.traps import INVERSION
from orchestrator.rehearsal.pseudo import chance
from orchestrator.rehearsal.recognising import Sections
from prompts import wire

_RIGHT_PERCENT = 65


def kind_of(sections: Sections) -> str | None:
    """None for a request that is no part of an experiment."""
    if TRANSLATIONS in sections:
        return "judge"
    return "traps" if BEFORE_CUT in sections or AFTER_CUT in sections else None


def answer(kind: str, sections: Sections) -> str:
    return "\n".join(_marks(sections) if kind == "judge" else _traps(sections)) or "NONE"


def _traps(sections: Sections) -> Iterator[str]:
    cut, after = len(sections.get(BEFORE_CUT, [])), len(sections.get(AFTER_CUT, []))
    for kind in sections[wire.TASK][0].rpartition(":")[2].strip(" .").split(", "):
        # One close to the cut, and one further off.
        for reach in (1, 3):
            passage, clue = cut + min(reach, after), max(cut + 1 - reach, 1)
            if kind == "cataphora":
                passage, clue = clue, passage
            elif kind == INVERSION:
                passage = clue
            yield f"[{passage}] {kind} | {clue} | (rehearsal) right | (rehearsal) wrong"


def _marks(sections: Sections) -> Iterator[str]:
    for number, text in filter(None, map(wire.read_numbered, sections[TRANSLATIONS])):
        right = chance(*sections[TRAP], text) < _RIGHT_PERCENT
        yield f"[{number}] {text[-40:]} | {RIGHT if right else WRONG}"

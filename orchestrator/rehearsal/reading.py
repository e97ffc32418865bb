"""Plays a reader, and the model that settles the readers' notes."""

from collections.abc import Iterator, Sequence

import regex

from config.languages import Pair
from orchestrator.rehearsal import pseudo

_ENTRY = regex.compile(r"\[(\d+)\] (\w+): (.+?)(?: \([^()]*\))?")
_MOST_PEOPLE, _SHOWN_PERCENT = 4, 30


def notes(sources: Sequence[str]) -> Iterator[str]:
    """On the chapter's commonest names. The drafts find the others, as they would in earnest."""
    chapter = "\n".join(sources)
    names = [
        name for name, times in pseudo.names_in(chapter).most_common(_MOST_PEOPLE) if times > 1
    ]
    yield "NARRATOR | none"
    for name in names:
        yield f"PERSON | {name} | - | made up"
        if pseudo.chance(chapter, name, "shown") < _SHOWN_PERCENT:
            yield f"GENDER | {name} | {pseudo.gender(name)} | shown | {name}"
    if len(names) > 1:
        form = "formal" if pseudo.chance(*names[:2]) < 50 else "familiar"
        yield f"ADDRESS | {names[0]} | {names[1]} | {form} | assumed | {names[0]}"
    yield "VOICE | made up"


def decisions(lines: Sequence[str], pair: Pair) -> Iterator[str]:
    """It lets refrains be: a made-up wording would put nonsense in the place of nonsense."""
    entries = [(at, match) for at, line in enumerate(lines) if (match := _ENTRY.fullmatch(line))]
    ends = [*(at for at, _ in entries[1:]), len(lines)]
    for (start, match), end in zip(entries, ends, strict=True):
        number, about, title = match.groups()
        if about == "person":
            shown = any(", shown: " in line for line in lines[start:end])
            gender = pseudo.gender(title) if shown else "unknown"
            yield f"NAME | {title} | {pseudo.spellings(title, pair.target)[0]} | {gender} | -"
        elif about == "address":
            yield f"ADDRESS | {number} | formal | start"
        elif (about, title) == ("style", "voice"):
            yield "STYLE | voice | made up"

"""Plays a reader, the model that settles the readers' notes, and the writer of footnotes."""

from collections.abc import Iterator, Sequence

import regex

from config.languages import Pair
from orchestrator.rehearsal import pseudo

_ENTRY = regex.compile(r"\[(\d+)\] (\w+): (.+?)(?: \([^()]*\))?")
_MOST_PEOPLE, _SHOWN_PERCENT, _PUN_LENGTH = 4, 30, 20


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


def hard_words(sources: Sequence[str]) -> str:
    """It finds a pun in every chapter, so that a rehearsal shows how few of them are kept."""
    return f"PUN | {max(sources, key=len)[:_PUN_LENGTH].strip()} | line"


def footnote(words: str, pair: Pair) -> str:
    return " ".join(pseudo.word(f"{words}{n}", pair.target, 3) for n in range(8))

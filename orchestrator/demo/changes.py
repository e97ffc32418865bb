"""Tells what each wave did to a translation."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher

from sqlmodel import Session

from waves.draft import DRAFT
from waves.pipeline import PASSES
from workers.store.chapters import load_cut, revisions, run_chapters
from workers.store.tables import Run
from workers.store.terms import load_sightings, load_terms


def narrate(session: Session, run: Run) -> Iterator[str]:
    changes = defaultdict(list)
    chapters = segments = 0
    for entry in run_chapters(session, run):
        chapter = load_cut(session, entry.cut_id)
        texts: dict[str, str] = {}
        for key, author, text in revisions(session, run, chapter.key):
            if key in texts:
                place = (entry.number, chapter.positions[key])
                changes[author].append((place, _difference(texts[key], text)))
            texts[key] = text
        chapters, segments = chapters + 1, segments + len(texts)

    yield f"W0 cut {chapters} chapters into {run.chunks} chunks."
    yield f"W1 drafted all {segments} segments, each chunk without sight of the others."
    yield from _bank(session, run)
    for name, each in PASSES.items():
        if name != DRAFT.name:
            yield f"{each.wave} {name} changed {len(changes[name])} of the segments."
            yield from (f"  chapter {place[0]}: {text}" for place, text in sorted(changes[name]))


def _bank(session: Session, run: Run) -> Iterator[str]:
    terms = load_terms(session, run.translation_id)
    sightings = load_sightings(session, run.translation_id)
    yield f"W1.5 settled {len(terms)} names and terms. Where the drafts differed:"
    for term in sorted(terms, key=lambda term: term.source):
        seen = [each for each in sightings if each.source == term.source]
        rivals = Counter(each.target for each in seen if each.target != term.target)
        knew = sum(each.gender is not None for each in seen)
        remarks = [f"not {', '.join(sorted(rivals))}"] if rivals else []
        if term.gender and knew < len(seen):
            remarks.append(f"{term.gender}, which {knew} of {len(seen)} drafts could tell")
        if remarks:
            yield f"  {term.source} = {term.target}: {'; '.join(remarks)}"


def _difference(before: str, after: str) -> str:
    """The new text, with each change shown as [old → new]."""
    old, new = before.split(), after.split()
    parts = []
    for action, i, j, k, m in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if action != "equal":
            parts.append(f"[{' '.join(old[i:j])} → {' '.join(new[k:m])}]")
        else:
            parts += new[k:m] if m - k <= 6 else [*new[k : k + 2], "…", *new[m - 2 : m]]
    return " ".join(parts)

"""Tells what each wave did to a translation."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher

from config.recipe import Recipe
from orchestrator.books.sheet import SheetDesk
from waves.layout import Block, blocks
from waves.passes.common.mending import RESPELLING, TYPOGRAPHY
from waves.passes.order import PASSES
from workers.store.chapters import layout, load_cut, revisions, run_chapters
from workers.store.db import Session
from workers.store.tables import Run
from workers.store.terms import load_sightings, load_terms


def narrate(session: Session, run: Run) -> Iterator[str]:
    recipe = Recipe.model_validate(run.recipe)
    changes = defaultdict(list)
    merged: list[Block] = []
    chapters = segments = 0
    for entry in run_chapters(session, run):
        chapter = load_cut(session, entry.cut_id)
        texts: dict[str, str] = {}
        for key, author, text in revisions(session, run, chapter.key):
            if key in texts:
                place = (entry.number, chapter.positions[key])
                changes[author].append((place, _difference(texts[key], text)))
            texts[key] = text
        settings = layout(session, run, chapter.key)
        laid = blocks(chapter, texts, recipe.pair, settings, dialogue=recipe.knobs.passes.dialogue)
        merged += (block for block in laid if len(block.source) > 1)
        chapters, segments = chapters + 1, segments + len(texts)

    yield f"W0 cut {chapters} chapters into {run.chunks} chunks."
    yield from _sheet(session, run)
    yield f"W1 drafted all {segments} segments, each chunk with its part of the sheet."
    yield from _bank(session, run)
    authors = {
        RESPELLING: "Code, putting in the bank's spellings,",
        TYPOGRAPHY: "Code, for typography,",
    }
    authors |= {name: f"{each.wave} {name}" for name, each in PASSES.items()}
    for name, author in authors.items():
        if changes[name]:
            yield f"{author} changed {len(changes[name])} of the segments."
            yield from (f"  chapter {place[0]}: {text}" for place, text in sorted(changes[name]))
    lines = sum(len(block.source) for block in merged)
    yield f"W3 reflow joined {lines} lines into {len(merged)} paragraphs, such as:"
    yield from (f"  {block.target[0]}" for block in merged[:1])


def _sheet(session: Session, run: Run) -> Iterator[str]:
    yield "W0.5 read each chapter by itself, and settled the story sheet:"
    for row in SheetDesk(session, run).rows.all():
        whom = " to ".join(filter(None, (row["subject"], row["listener"])))
        since = "" if row["from"] == "start" else f", from {row['from']}"
        yield f"  {row['kind']} {whom}: {row['value']}{since}"


def _bank(session: Session, run: Run) -> Iterator[str]:
    terms = load_terms(session, run.translation_id)
    sightings = load_sightings(session, run.translation_id)
    yield f"W1.5 added what the drafts met. The glossary has {len(terms)} names and terms."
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

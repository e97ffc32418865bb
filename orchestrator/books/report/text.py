"""What a run's text looks like: its cuts, paragraphs, terms and flags."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from config.languages import Language
from config.recipe import Recipe
from waves.book import Kind
from waves.checks.audit import TERM
from waves.glossary.bank import DISPUTED, Bank
from waves.language.marks import plain
from waves.language.sentences import sentences
from waves.layout import blocks
from waves.passes.common.mending import RESPELLING, TYPOGRAPHY
from workers.store.book_contents import awaiting
from workers.store.chapters import current, layout, load_cut, revisions, run_chapters
from workers.store.db import Session
from workers.store.flags import run_flags
from workers.store.tables import PERSON, Run
from workers.store.terms import load_terms

_SIZE_STEPS = 14


def describe(session: Session, run: Run) -> dict[str, Any]:
    recipe = Recipe.model_validate(run.recipe)
    pair, terms = recipe.pair, load_terms(session, run.translation_id)
    bank = Bank(terms)
    stored = defaultdict(list)
    for flag in run_flags(session, run.id):
        stored[flag.position].append(flag)

    chapters, sizes = [], []
    flags: list[dict[str, object]] = []
    cuts: Counter[str] = Counter()
    cut_flags: Counter[str] = Counter()
    authors: Counter[str] = Counter()
    before: Counter[int] = Counter()
    after: Counter[int] = Counter()
    mentions, reopened = 0, awaiting(session, run.translation_id)
    for entry in run_chapters(session, run):
        chapter = load_cut(session, entry.cut_id)
        history = [
            row for row in revisions(session, run, chapter.key) if row[0] in chapter.positions
        ]
        texts = current(history)
        whole = len(texts) == len(chapter.segments)
        done = entry.done or (run.id, entry.position) in reopened
        chapters.append(
            {
                "number": entry.number,
                "title": plain(chapter.title),
                "accepted": done and whole,
            }
        )
        sizes += [chunk.est_out for chunk in chapter.chunks]
        cuts.update(chunk.boundary for chunk in chapter.chunks[:-1])
        cut_flags.update(flag for chunk in chapter.chunks for flag in chunk.flags)
        authors.update(author for _, author, _ in history)
        settings = layout(session, run, chapter.key)
        for block in blocks(chapter, texts, pair, settings, dialogue=recipe.knobs.passes.dialogue):
            if block.kind == Kind.PROSE and not block.gaps:
                before.update(_lengths(block.source, pair.source))
                after.update(_lengths(block.target, pair.target))
        if done:
            mentions += sum(len(bank.found_in(s.text)) for s in chapter.segments if s.key in texts)
        for flag in stored[entry.position]:
            segment = chapter.segments[flag.index]
            where = {"chapter": entry.number, "segment": flag.index + 1}
            sides = {
                "source": plain(segment.text),
                "translation": plain(texts.get(segment.key, "")),
            }
            flags.append({"name": flag.name, "detail": flag.detail, **where, **sides})

    misses = sum(flag["name"] == TERM for flag in flags)
    return {
        "source": recipe.source,
        "chapters": chapters,
        "cuts": {
            "classes": dict(sorted(cuts.items())),
            "flags": dict(sorted(cut_flags.items())),
            "sizes": _histogram(sizes),
        },
        "revisions": {author: authors[author] for author in (RESPELLING, TYPOGRAPHY, PERSON)},
        "paragraphs": {"source": _paragraphs(before), "translation": _paragraphs(after)},
        "terms": {
            "count": len(terms),
            "mentions": mentions,
            "misses": misses,
            "consistency": max(1 - misses / mentions, 0) if mentions else None,
            "disputed": [
                {"source": t.source, "target": t.target, "gender": t.gender, "votes": dict(t.votes)}
                for t in terms
                if t.status == DISPUTED
            ],
        },
        "flags": flags,
    }


def _lengths(paragraphs: Iterable[str], language: Language) -> Iterable[int]:
    return (len(sentences(plain(text), language)) for text in paragraphs)


def _paragraphs(lengths: Counter[int]) -> dict[str, Any]:
    count = lengths.total()
    return {
        "count": count,
        "mean_sentences": round(sum(lengths.elements()) / count, 2) if count else None,
        "one_sentence_share": lengths[1] / count if count else None,
    }


def _histogram(sizes: list[int]) -> list[dict[str, int]]:
    step = -(-max([*sizes, 1]) // _SIZE_STEPS)
    step += -step % (50 if step > 50 else 5)
    counts = Counter((size - 1) // step for size in sizes)
    return [
        {"up_to": (n + 1) * step, "chunks": counts[n]} for n in range(max(counts, default=0) + 1)
    ]

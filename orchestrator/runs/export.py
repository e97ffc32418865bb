"""Assembles a run's book from the newest text of each segment."""

from dataclasses import dataclass
from pathlib import Path

from config.recipe import Recipe
from orchestrator.runs.output import write_output
from orchestrator.runs.text import chapter_blocks
from waves.formats.txt import write_txt
from workers.store.chapters import load_cut, run_chapters
from workers.store.db import Store
from workers.store.tables import Run

_REHEARSAL = "[REHEARSAL: made by Wavebook's stand-in server, not by a live model.]"
_UNFINISHED = "[UNFINISHED: the run had not ended, so some text may be missing or not yet edited.]"
_GAPS = "[GAPS: {} of {} segments have no translation. Each is marked, and left in the original.]"


@dataclass(frozen=True)
class Exported:
    path: Path
    whole: bool
    backup: Path | None


def export(store: Store, run: Run, path: Path | None = None) -> Exported:
    recipe = Recipe.model_validate(run.recipe)
    chapters = []
    gaps = total = 0
    with store.reading() as session:
        entries = run_chapters(session, run)
        for entry in entries:
            blocks = chapter_blocks(session, run, load_cut(session, entry.cut_id))
            gaps += sum(block.gaps for block in blocks)
            total += sum(block.segments for block in blocks)
            chapters.append([text for block in blocks for text in block.target])
    finished = all(entry.done for entry in entries)
    notices = [
        *[_REHEARSAL] * recipe.rehearsal,
        *[_UNFINISHED] * (not finished),
        *[_GAPS.format(gaps, total)] * bool(gaps),
    ]
    path = path or Path(run.output)
    backup = write_output(store, path, write_txt(notices, chapters))
    return Exported(path, finished and not gaps, backup)

"""What is printed of how much of a book a file or a run covers."""

from collections.abc import Sequence

from orchestrator.books.export import Exported
from orchestrator.books.numbers import ranges, restarts, select
from orchestrator.books.shelf import UNTRANSLATED, OpenBook, standings
from orchestrator.cli import show_runs
from orchestrator.cli.printing import remark
from workers.store.db import Session
from workers.store.tables import RunState


def book_files(
    session: Session, book: OpenBook, numbers: str | None, files: Sequence[Exported]
) -> None:
    for file in files:
        if len(files) == 1 or file.backup or not file.whole:
            show_runs.exported(file)
    if len(files) > 1:
        first, last = files[0].path, files[-1].path
        remark(f"Wrote {len(files):,} files in {first.parent}: {first.name} to {last.name}")
    every = standings(session, book.translation)
    chosen, volumes = select(every, numbers), restarts(every)
    groups = {
        "Chapters": [each for each in chosen if each.state != UNTRANSLATED],
        "Unfinished or with gaps": [
            c for c in chosen if c.state not in (UNTRANSLATED, RunState.DONE)
        ],
        "Not translated yet, and left out": [c for c in chosen if c.state == UNTRANSLATED],
    }
    for words, chapters in groups.items():
        if any(each.number is not None for each in chapters):
            remark(f"{words}: {ranges(chapters, volumes)}.")

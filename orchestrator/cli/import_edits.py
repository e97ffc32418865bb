"""`wavebook book import` of an edited export."""

from pathlib import Path

from config.plurals import count
from orchestrator.books import edited_export
from orchestrator.books.shelf import open_book
from orchestrator.cli import show_fixes
from orchestrator.cli.asking import agrees
from orchestrator.cli.exit_statuses import WHOLE, WITH_GAPS
from orchestrator.cli.printing import remark
from orchestrator.files.edited_files import read_copies
from workers.store.db import open_store


def import_edits(name: str, path: Path, to: str | None, yes: bool, overwrite: bool) -> int:
    store = open_store()
    with store.reading() as session:
        book = open_book(session, name, to)
        found = edited_export.preview(session, book, read_copies(path))
        places = show_fixes.Places(session, book)
    chosen = [each for each in found.differences if not each.change.conflict]
    conflicts = [each for each in found.differences if each.change.conflict]
    for each in chosen + conflicts:
        show_fixes.difference(places, each)
    for leftover in found.leftovers:
        show_fixes.leftover(places, leftover)
    listed = f", and {len(found.leftovers)} more to see to by hand" * bool(found.leftovers)
    remark(
        f"Read {count(len({each.key for each in found.chapters}), 'chapter')}: "
        f"{count(len(chosen), 'change')}, {count(len(conflicts), 'conflict')}{listed}."
    )
    if overwrite:
        chosen, conflicts = chosen + conflicts, []
    if chosen and not (yes or agrees(f"Store {count(len(chosen), 'change')}?", abort=False)):
        remark("Nothing was stored. To store the changes, add --yes.")
        return WITH_GAPS if conflicts or found.leftovers else WHOLE
    for each in [] if yes else list(conflicts):
        place = places.paragraph(each.chapter, each.corrections[0].index)
        if agrees(f"{place}: replace the stored text with the edited one?", abort=False):
            chosen.append(each)
            conflicts.remove(each)
    if chosen:
        edited_export.store_differences(store, book, chosen)
        remark(f"Stored {count(len(chosen), 'change')}.")
    if conflicts:
        remark("In a conflict the stored text stays. --overwrite takes the edited one.")
    return WITH_GAPS if conflicts or found.leftovers else WHOLE

"""`wavebook book export`."""

from typing import Annotated

import typer

from orchestrator.cli import parameters

Place = Annotated[
    str, typer.Option("--output", "-o", metavar="PATH", help="A file, or with --split a folder.")
]
Numbers = Annotated[
    str | None, typer.Option(metavar="RANGE", help="Only these chapters: 300-302, 300- or 2:1-5.")
]
Split = Annotated[bool, typer.Option("--split", help="Write a file for each chapter.")]
Kind = Annotated[
    str | None,
    typer.Option("--format", metavar="FORMAT", help="With --split: txt (default), docx, md, html."),
]


def export(
    name: parameters.Name,
    output: Place,
    numbers: Numbers = None,
    split: Split = False,
    kind: Kind = None,
    bilingual: parameters.Bilingual = None,
    to: parameters.Which = None,
) -> int:
    """Write the whole book, or some chapters, with any gaps marked."""
    from dataclasses import replace
    from pathlib import Path

    from config.errors import InputError
    from orchestrator.books import book_export
    from orchestrator.books.shelf import added_bilingual, open_book
    from orchestrator.cli import show_exports
    from orchestrator.cli.exit_statuses import WHOLE, WITH_GAPS
    from waves.formats.common.extensions import Format, book_format, named_format
    from workers.store.db import open_store

    wanted = named_format(kind) if kind else None
    if wanted and not split and wanted is not book_format(output):
        raise InputError(f"one file has the format of its ending: name it {wanted}, or add --split")
    store = open_store()
    with store.reading() as session:
        book = open_book(session, name, to)
    remembered = added_bilingual(book.translation)
    book = replace(book, bilingual=remembered if bilingual is None else bilingual)
    if split:
        files = book_export.export_chapters(
            store, book, Path(output), numbers, wanted or Format.TXT
        )
    else:
        files = [book_export.export_book(store, book, Path(output), numbers)]
    with store.reading() as session:
        show_exports.book_files(session, book, numbers, files)
    return WHOLE if all(file.whole for file in files) else WITH_GAPS

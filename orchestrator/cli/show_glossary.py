"""What the `wavebook glossary` commands print."""

from collections.abc import Sequence

from config.plurals import count
from orchestrator.books.glossary_import import GlossaryImport
from orchestrator.books.renames import old_names_left
from orchestrator.cli.printing import print_json, remark, table
from workers.store.db import Session
from workers.store.tables import FINISHED, Run, Term

_MOST_PLACES = 10
_JSON_FIELDS = {"source", "target", "kind", "gender", "note", "status", "entity", "mentions"}


def terms(rows: Sequence[Term], as_json: bool) -> None:
    if as_json:
        print_json(
            [row.model_dump(include=_JSON_FIELDS) | {"votes": dict(row.votes)} for row in rows]
        )
    elif rows:
        titles = ("source", "target", "kind", "gender", "status", "mentions", "alias of", "drafts")
        table([titles, *map(_cells, rows)])
    else:
        remark("There are no such terms.")


def import_preview(planned: GlossaryImport) -> None:
    rows = []
    for term in (change.term for change in planned.changes):
        old = planned.before.get(term.source)
        was = f"{old.target} ({old.gender or old.kind}, {old.status})" if old else "(new)"
        rows.append((term.source, was, f"{term.target} ({term.gender or term.kind})", term.note))
    if rows:
        table([("source", "now", "after the import", "note"), *rows])
    remark("\n".join([*planned.remarks(), "This was a preview: nothing has changed."]))


def old_names(session: Session, run: Run) -> None:
    left = old_names_left(session, run, _MOST_PLACES) if run.state in FINISHED else None
    if left:
        remark(f"The old name remains in {count(left.paragraphs, 'paragraph')}:")
        for chapter, flag in left.first:
            name = chapter.title if chapter.number is None else f"chapter {chapter.number}"
            remark(f"  {name}, paragraph {flag.index + 1}: {flag.detail}")


def _cells(row: Term) -> tuple[object, ...]:
    alias_of = row.entity if row.entity != row.source else ""
    contested = any(spelling != row.target for spelling, _ in row.votes)
    votes = ", ".join(f"{spelling} ×{n}" for spelling, n in row.votes if contested)
    return (
        row.source,
        row.target,
        row.kind,
        row.gender or "",
        row.status,
        row.mentions,
        alias_of,
        votes,
    )

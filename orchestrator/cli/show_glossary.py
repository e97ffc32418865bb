"""What the `wavebook glossary` commands print."""

from collections.abc import Sequence

from orchestrator.books.glossary_import import GlossaryImport
from orchestrator.cli.printing import print_json, remark, table
from workers.store.tables import Term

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


def _cells(row: Term) -> tuple[object, ...]:
    alias_of = row.entity if row.entity != row.source else ""
    contested = any(spelling != row.target for spelling, _ in row.votes)
    votes = ", ".join(f"{spelling} ×{count}" for spelling, count in row.votes if contested)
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

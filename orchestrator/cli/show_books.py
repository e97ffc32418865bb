"""What the commands print about whole books."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from config.languages import language
from config.money import show as money
from config.money import usd
from config.plurals import count
from orchestrator.books import numbers
from orchestrator.books.shelf import OpenBook, Standing, standings
from orchestrator.cli.printing import print_json, remark, table
from orchestrator.cli.show_status import remind_of_gaps
from workers.store.books import book_name
from workers.store.db import Session
from workers.store.runs import last_runs, spent_on
from workers.store.spending import by_month, translation_by_month
from workers.store.tables import Run, RunState, Translation


def _about(session: Session, name: str, translation: Translation) -> dict[str, Any]:
    months = translation_by_month(session, translation.id)
    return {
        "book": name,
        "to": translation.language,
        "rehearsal": translation.rehearsal,
        "spent_usd": usd(spent_on(session, translation.id)),
        "spent_by_month": {month: usd(spent) for month, spent in months.items()},
    }


def _states(chapters: Sequence[Standing]) -> str:
    counts = Counter(each.state for each in chapters)
    if counts.keys() == {RunState.DONE}:
        return "all done"
    return ", ".join(f"{n} {'with ' * (s == RunState.GAPS)}{s}" for s, n in counts.items())


def shelf(session: Session, as_json: bool) -> None:
    books = [(name, each, standings(session, each)) for _, name, each in last_runs(session)]
    if as_json:
        return print_json(
            [{**_about(session, name, each), "chapters": len(its)} for name, each, its in books]
        )
    rows = [
        (
            name,
            each.language + " (rehearsal)" * each.rehearsal,
            numbers.ranges(chapters),
            _states(chapters),
            money(spent_on(session, each.id)),
        )
        for name, each, chapters in books
    ]
    if rows:
        table([("book", "to", "chapters", "state", "spent"), *rows])
    else:
        print("There are no books yet. `wavebook book add NAME FILE` starts one.")
    return _months("Spent in all, with deleted books and without rehearsals", by_month(session))


def _months(title: str, months: Mapping[str, int]) -> None:
    if months:
        print(f"\n{title}:")
        table([(month, money(spent)) for month, spent in months.items()])


def book(session: Session, opened: OpenBook, as_json: bool) -> None:
    chapters = standings(session, opened.translation)
    if as_json:
        about = _about(session, opened.book.name, opened.translation)
        return print_json({**about, "chapters": [vars(each) for each in chapters]})
    volumes = numbers.restarts(chapters)
    rows = [(numbers.name(each, volumes), each.state, each.title) for each in chapters]
    table([("number", "state", "title"), *rows])
    print(_summary(session, opened.book.name, opened.translation, chapters))
    return _months("By month", translation_by_month(session, opened.translation.id))


def after_run(session: Session, run: Run) -> None:
    translation = session.get_one(Translation, run.translation_id)
    name = book_name(session, translation.id)
    remark(_summary(session, name, translation, standings(session, translation)))
    remind_of_gaps(session, translation.id)


def _summary(
    session: Session, name: str, translation: Translation, chapters: Sequence[Standing]
) -> str:
    return (
        f"{name} in {language(translation.language).name} has "
        f"{count(len(chapters), 'chapter')} ({numbers.ranges(chapters)}): {_states(chapters)}. "
        f"{money(spent_on(session, translation.id))} spent in all."
    )

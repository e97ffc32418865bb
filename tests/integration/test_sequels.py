"""A new volume starts from what another book knew at its end."""

from pathlib import Path

import pytest

from config.errors import InputError
from orchestrator.books.sheet import numbered_chapters
from orchestrator.planning.options import Addition
from orchestrator.scheduling.starting import start
from tests.support.books import chinese_book
from tests.support.planned_book import store_text
from waves.glossary.bank import APPROVED, Term
from waves.sheet.facts import FAMILIAR, FORMAL, PROPOSED, START, About, Fact, Spot
from workers.store.db import open_store
from workers.store.facts import save_facts
from workers.store.tables import RunState
from workers.store.terms import ignored_sources, load_sheet, save_terms

LIN, SU = "林远舟", "苏晚晴"


def add(store, name, **options):
    Path("next.txt").write_text(chinese_book(name), encoding="utf-8")
    given = {"path": "next.txt", "book": name, "to": "ru", "model": "rehearsal", **options}

    def pause(session, run):
        run.state = RunState.PAUSED

    return start(store, Addition.parse(given), lambda plan: plan, pause).translation_id


def test_facts_hold_from_the_start_as_they_last_stood():
    store = open_store()
    first = store_text(store, "one", chinese_book("one")).translation_id
    with store.writing() as session:
        late = Spot([*numbered_chapters(session, first).values()][-1].key, 3)
        people = [Term(LIN, "Линь", "person", "male", status=APPROVED), Term(SU, "Су", "person")]
        save_terms(session, first, people)
        save_terms(session, first, [Term("木门", "дверь")], ignored=True)
        facts = [
            Fact(About.ADDRESS, LIN, FORMAL, SU),
            Fact(About.ADDRESS, LIN, FAMILIAR, SU, late),
            Fact(About.GENDER, SU, "male"),
            Fact(About.GENDER, SU, "female", since=late),
            Fact(About.NARRATOR, SU, since=late, status=PROPOSED),
        ]
        save_facts(session, first, facts)

    Path("terms.csv").write_text(f"{LIN},Лин\n", encoding="utf-8")
    second = add(store, "two", sequel_of="one", glossary="terms.csv")
    with store.reading() as session:
        sheet = load_sheet(session, second)
        assert (sheet.address(START, LIN, SU).value, sheet.gender(START, SU)) == (
            FAMILIAR,
            "female",
        )
        assert len(sheet.facts) == 2
        assert [(t.target, t.gender) for t in sheet.bank] == [("Лин", "male"), ("Су", None)]
        assert ignored_sources(session, second) == {"木门"}
        assert len(load_sheet(session, first).facts) == 5
    assert add(store, "two", sequel_of="one") == second

    real = {"model": "custom:m", "base_url": "http://127.0.0.1:1/v1", "price": "1,1,1"}
    for options, said in (({"to": "en"}, "no translation"), (real, "only rehearsed")):
        with pytest.raises(InputError, match=said):
            add(store, "three", sequel_of="one", **options)

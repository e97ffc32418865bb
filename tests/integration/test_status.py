"""`wavebook status` reads with plain SQL, and must say what the tables and the passes would."""

from contextlib import nullcontext

import pytest
from sqlmodel import select

from tests.support.postgres import postgres
from tests.support.stored_book import store_book
from waves.checks.audit import GAP
from waves.passes.common import outline
from waves.passes.common.contract import BookPass
from waves.passes.order import DRAFTING, PASSES
from workers.store import plain_sql, run_summary
from workers.store.db import Store
from workers.store.runs import find_run
from workers.store.tables import Flag, Job, JobState, Run, RunChapter


def test_the_outline_says_what_the_passes_declare():
    declared = [(each.name, each.wave, isinstance(each, BookPass)) for each in PASSES.values()]
    assert (list(outline.OUTLINE), outline.DRAFTING) == (declared, DRAFTING)


@pytest.fixture(params=["sqlite", "postgresql"])
def address(request, tmp_path, monkeypatch):
    on_server = request.param == "postgresql"
    with postgres() if on_server else nullcontext(f"sqlite:///{tmp_path}/100% odd?/a.db") as url:
        monkeypatch.setenv("WAVEBOOK_DATABASE_URL", url)
        store_book(Store(url), 3)
        yield url


def test_status_on_either_database(address, offline):
    store = Store(address)
    with store.writing() as session:
        draft = session.exec(select(Job).filter_by(pass_name=DRAFTING, position=1)).first()
        draft.state, draft.reason, draft.label = JobState.FAILED, "no reply", "ch. 2"
        draft.missing, draft.notes = draft.segments[:2], ["слишком коротко"]
        session.get_one(RunChapter, ("run", 0)).left_out = ["下一章"]
        session.get_one(RunChapter, ("run", 2)).borrowed = True
    with store.reading() as session, plain_sql.reading(address) as reader:
        for reference in ("Book", "run", "ru"):
            expected = run_summary.as_row(find_run(session, reference))
            assert run_summary.named_run(reader, reference) == expected

    result = offline("status", "Book", "--json")
    assert result.json["failures"] == ["ch. 2: 2 of 20 segments left: no reply"]
    assert result.json["notes"] == ["ch. 2: слишком коротко"]
    assert result.json["left_out"] == [{"text": "下一章", "chapters": [1]}]
    assert (result.json["flags"], result.json["failed"]) == (15, 1)
    assert "covers 2 of the book's 3 chapters" in result.err
    assert offline("runs", "--json").json == [result.json]
    for mistake in ("%", "r_n", "", "nothing"):
        assert "names no run" in offline("status", mistake).err


def test_only_the_gaps_of_an_earlier_run_are_recalled(address, offline):
    store = Store(address)
    with store.writing() as session:
        session.add(Flag(run_id="run", position=1, index=9, name=GAP, detail=""))
    assert "left gaps" not in offline("status", "Book").err
    with store.writing() as session:
        session.add(Run(**session.get_one(Run, "run").model_dump() | {"id": "next", "number": 9}))
    assert "an earlier one left gaps in: 2." in offline("status", "next").err

import pytest

from config.errors import InputError
from orchestrator.books import glossary
from tests.support.stored_book import store_book
from waves.glossary.bank import Term
from workers.store.db import Store
from workers.store.tables import Run
from workers.store.terms import load_terms


def test_an_imported_term_that_could_not_be_typed_can_still_be_changed(tmp_path):
    store, motto = Store(f"sqlite:///{tmp_path}/book.db"), Term("道" * 100, "путь" * 30)
    store_book(store, 1)
    with store.writing() as session:
        run = session.get_one(Run, "run")
        with pytest.raises(InputError, match="at most 80"):
            glossary.set_term(session, run, motto.source, "путь")
        glossary.amend(session, run, glossary.seeded([], [motto]))
        glossary.set_term(session, run, motto.source, motto.target, note="a motto")
        notes = {term.source: term.note for term in load_terms(session, run.translation_id)}
    assert notes[motto.source] == "a motto"

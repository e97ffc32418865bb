"""A stored request is small, and gives the bytes that were sent whatever happens to other books."""

from contextlib import ExitStack

import pytest
from sqlmodel import select, text, true, update

from orchestrator.books.deleting import delete_book
from tests.support.postgres import postgres
from workers.store.call_texts import read_requests, unpack_reply
from workers.store.chapters import add_corrections
from workers.store.packing import pack_body
from workers.store.tables import Call, Prefix, Revision

EVERY_PASS = "chunker: {target_output_tokens: 400}\npasses: {reflow: true}"


@pytest.fixture(params=["sqlite", "postgresql"])
def either(request, bench, monkeypatch):
    with ExitStack() as stack:
        if request.param == "postgresql":
            monkeypatch.setenv("WAVEBOOK_DATABASE_URL", stack.enter_context(postgres()))
            bench.restart()
        yield bench


def translate(bench, book, **options):
    """Returns the bodies that the provider got."""
    before = len(bench.provider.seen)
    bench.submit(book=book, yaml=EVERY_PASS, output=bench.folder / f"{book}.txt", **options)
    assert bench.finish() == "done"
    return sorted(seen.body for seen in bench.provider.seen[before:])


def stored(bench):
    with bench.store.reading() as session:
        return sorted(read_requests(session, Call.run_id == bench.run.id).values())


def rows(bench, column):
    with bench.store.reading() as session:
        return session.exec(select(column)).all()


def test_every_request_comes_back_after_its_text_is_revised(either):
    sent = translate(either, "first")
    with either.store.writing() as session:
        for each in session.exec(select(Revision)).all():
            texts = {each.segment_key: ("Другой текст.", False)}
            add_corrections(session, each.translation_id, each.chapter_key, texts, 0)
    assert stored(either) == sent
    alone = sum(len(pack_body(body)) for body in sent)
    assert sum(map(len, rows(either, Call.request))) < alone / 3
    # A longer book has no more prefixes, but for a pass that the short one did not need.
    few = len(rows(either, Prefix))
    assert len(translate(either, "second", paragraphs=40)) > len(sent)
    assert len(rows(either, Prefix)) - few <= few + 1


def test_a_deleted_book_takes_its_prefixes_and_no_others(either):
    translate(either, "first")
    # It shares the first book's system prompts, and some of its replies.
    sent = translate(either, "second", paragraphs=20)
    delete_book(either.store, "first", either.folder)
    assert stored(either) == sent
    assert set(rows(either, Prefix.translation_id)) == {either.run.translation_id}
    assert len([*filter(None, rows(either, Call.request))]) == len(sent)

    delete_book(either.store, "second", either.folder)
    assert not rows(either, Prefix)
    assert not rows(either, Call)
    # The same process writes the same prefixes again, on SQLite under the same ids.
    assert translate(either, "first") == stored(either) != []


def test_a_request_that_does_not_match_its_digest_is_not_given_out(bench, caplog):
    sent = translate(bench, "first")
    with bench.store.writing() as session:
        call = session.exec(select(Call)).first()
        call.request = pack_body(b"{}")
        assert len(read_requests(session, true())) == len(sent) - 1
    assert f"call {call.id} is damaged" in caplog.text


def test_a_batch_with_a_damaged_request_is_made_again_at_no_cost(bench, provider):
    bench.submit("openai:gpt-4o", batch=True, read=False)
    with bench.store.writing() as session:
        first = session.exec(select(Call.id)).first()
        session.exec(update(Call).filter_by(id=first).values(request=b"damaged"))
    assert bench.finish() == "done"
    assert bench.paid_once()
    assert bench.spent == pytest.approx(provider.tally())


def test_a_damaged_prefix_is_mended_by_the_next_request_that_has_it(either):
    translate(either, "first")
    with either.store.writing() as session:
        assert session.exec(update(Prefix).values(data=b"damaged")).rowcount
    assert translate(either, "first", paragraphs=20) == stored(either) != []


def test_a_batch_whose_requests_can_never_be_read_is_not_made_for_ever(bench, monkeypatch):
    monkeypatch.setattr("workers.store.call_texts._stored_texts", lambda *_: [])
    bench.submit("openai:gpt-4o", paragraphs=2, batch=True, read=False)
    assert bench.finish() in ("gaps", "halted")
    assert (bench.spent, bench.provider.seen) == (0, [])


def test_a_reply_that_a_worker_of_the_last_release_recorded_after_the_upgrade_is_used(bench):
    assert translate(bench, "first")
    with bench.store.writing() as session:
        for call in session.exec(select(Call)).all():
            plain = {"reply": unpack_reply(call.reply), "id": call.id}
            session.exec(text("UPDATE call SET reply = :reply WHERE id = :id"), params=plain)
    assert translate(bench, "second") == []

"""What release 0e19727 stored opens whole, goes on as it would have, and is not paid for again."""

import hashlib
import json
import re
from collections import Counter
from contextlib import ExitStack, closing
from itertools import product
from pathlib import Path

import pytest

from tests.support.commands import Machine
from tests.support.postgres import postgres
from tests.upgrade import story
from tests.upgrade.make_store import CORRECTION, NOTE
from tests.upgrade.product import correct, review_page, wavebook, worker
from tests.upgrade.released_store import (
    FIRST_MIGRATION,
    PROMISES,
    RELEASE,
    move_to_postgres,
    recorded,
    unpack,
)
from workers.store.books import find_book, reader_versions
from workers.store.db import open_store

BOOKS = recorded("books")


@pytest.fixture(scope="module")
def model():
    with story.scripted_provider() as provider:
        yield provider


@pytest.fixture(scope="module")
def upgraded(request, model, tmp_path_factory):
    """For each way of going on: a copy of the store, with today's worker on it."""
    way, folder = request.param, tmp_path_factory.mktemp(request.param)
    home, database = unpack(folder, model.url), None
    with ExitStack() as stack:
        if way == "postgres":
            database = stack.enter_context(postgres())
            move_to_postgres(home, database)
        yield way, folder, stack.enter_context(worker(home, database))


@pytest.fixture(scope="module")
def page(model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    unpack(folder, model.url)
    with closing(Machine(folder)) as machine, review_page(machine) as client:
        yield client


def exported(name, stage):
    return (RELEASE / f"{name}.{stage}.txt").read_bytes()


def assert_terms(name, expected):
    today = wavebook("glossary", "list", name, "--json").json
    assert [{field: term[field] for field in expected[0]} for term in today] == expected


@pytest.mark.parametrize("name", BOOKS)
def test_a_book_opens_as_it_was_left(model, tmp_path, name):
    unpack(tmp_path, model.url)
    stored = BOOKS[name]["stored"]

    assert wavebook("export", name, "-o", "out.txt").status == stored["export_status"]
    assert Path("out.txt").read_bytes() == exported(name, "stored")
    status = wavebook("status", name, "--json").json
    for field in stored["status"].keys() - {"reason"}:
        assert status[field] == stored["status"][field], field
    assert_terms(name, stored["terms"])
    assert wavebook("report", name, "--json").json["spent_usd"] == status["spent_usd"]
    with open_store().reading() as session:
        assert reader_versions(session, find_book(session, name)) == {1}


@pytest.mark.parametrize(
    ("upgraded", "name"),
    [
        *product(["resume", "translate"], BOOKS),
        *product(["postgres"], ["finished", "halted-names"]),
    ],
    indirect=["upgraded"],
)
def test_a_run_goes_on_without_paying_twice(model, upgraded, monkeypatch, name):
    way, folder, environment = upgraded
    monkeypatch.chdir(folder)
    for variable, value in environment.items():
        monkeypatch.setenv(variable, value)
    story.write_book(folder, name)
    stored, resumed = BOOKS[name]["stored"], BOOKS[name]["resumed"]
    start = len(model.seen)

    command = story.command(name, model.url) if way == "translate" else ["resume", name, "--json"]
    result = wavebook(*command, "--budget", 5)

    assert (result.status, result.json["run"]) == (0, stored["status"]["run"]), result.err
    sent = model.seen[start:]
    assert {json.loads(seen.body)["model"] for seen in sent} <= {name}
    digests = {hashlib.sha256(seen.body).hexdigest()[:16] for seen in sent}
    assert not digests & set(stored["requests"])
    # A reworded prompt has another digest, so work that is done twice shows only in the count.
    assert Counter(seen.kind for seen in sent) == resumed["calls"]
    assert result.json["calls"] == resumed["status"]["calls"]
    assert (folder / f"{name}.ru.txt").read_bytes() == exported(name, "resumed")
    assert_terms(name, resumed["terms"])


def test_a_new_chapter_is_the_only_one_read_and_the_old_ones_stay(model, tmp_path, monkeypatch):
    with worker(unpack(tmp_path, model.url)) as environment:
        for variable, value in environment.items():
            monkeypatch.setenv(variable, value)
        story.write_book(tmp_path, "finished", story.NEW_CHAPTER)
        start = len(model.seen)
        result = wavebook(*story.command("finished", model.url), "--budget", 5)
    assert result.status == 0, result.err

    sent, new = model.seen[start:], list(story.NEW_CHAPTER)
    (reading,) = (seen.prompt for seen in sent if seen.kind == "read")
    assert re.findall(r"^\[\d+\] (.*)", reading, re.MULTILINE) == new
    assert "settle" in {seen.kind for seen in sent}
    assert {line[4:] for seen in sent for line in seen.source.splitlines()} == set(new)
    assert wavebook("export", "finished", "-o", "out.txt").status == 0
    old, heading, _ = Path("out.txt").read_bytes().partition(story.NEW_CHAPTER[new[0]].encode())
    assert (old.rstrip(), bool(heading)) == (exported("finished", "stored").rstrip(), True)


def test_the_review_page_shows_a_persons_work_and_takes_more(page):
    runs = {name: book["stored"]["status"]["run"] for name, book in BOOKS.items()}
    for run in runs.values():
        page.get(f"/runs/{run}").raise_for_status()
    run = runs["finished"]
    assert CORRECTION in page.get(f"/runs/{run}/chapters/0").text
    assert NOTE in page.get(f"/runs/{run}/glossary").text

    correct(page, run, 0, 2, "Маяк погас.")
    expected = exported("finished", "stored").decode().replace(CORRECTION, "Маяк погас.")
    assert page.get(f"/runs/{run}/book?format=.txt").content.decode() == expected


def test_the_review_page_keeps_its_addresses(page):
    run = BOOKS["finished"]["stored"]["status"]["run"]
    for address, methods in PROMISES["addresses"].items():
        allowed = page.options(address.replace("RUN", run)).headers.get("Allow", "")
        assert set(methods.split()) <= set(allowed.split(", ")), address


def test_the_first_migration_never_changes():
    """Stores that it made exist, and would not be made again by a changed one."""
    assert (
        hashlib.sha256(FIRST_MIGRATION.read_bytes()).hexdigest()
        == "deabdb572fafb0a5b6f2b961dc3d69246d1d0e238933a236e23ef0e15b4a1b26"
    )


def test_its_text_is_found_by_a_search(page):
    """It is indexed then, like a new book's: in PostgreSQL the index is as large as the store."""
    run = BOOKS["finished"]["stored"]["status"]["run"]
    found = page.get(f"/runs/{run}/search", params={"q": "бидоном"})
    assert "прибежала на гору" in found.raise_for_status().text

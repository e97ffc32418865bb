"""What release 0e19727 stored opens whole, goes on as it would have, and is not paid for again."""

import hashlib
import json
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.commands import Machine
from tests.upgrade import story
from tests.upgrade.make_store import CORRECTION, NOTE
from tests.upgrade.product import correct, review_page, wavebook, worker
from tests.upgrade.released_store import RELEASE, recorded, unpack

BOOKS = recorded("books")


@pytest.fixture(scope="module")
def model():
    with story.scripted_provider() as provider:
        yield provider


@pytest.fixture(scope="module", params=["resume", "translate"])
def upgraded(request, model, tmp_path_factory):
    """For each way of going on: a copy of the store, with today's worker on it."""
    folder = tmp_path_factory.mktemp(request.param)
    with worker(unpack(folder, model.url)) as settings:
        yield request.param, folder, settings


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


@pytest.mark.parametrize("name", BOOKS)
def test_a_run_goes_on_without_paying_twice(model, upgraded, monkeypatch, name):
    way, folder, environment = upgraded
    monkeypatch.chdir(folder)
    for variable, value in environment.items():
        monkeypatch.setenv(variable, value)
    story.write_book(folder, name)
    stored, resumed = BOOKS[name]["stored"], BOOKS[name]["resumed"]
    start = len(model.seen)

    command = ["resume", name, "--json"] if way == "resume" else story.command(name, model.url)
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


def test_the_review_page_shows_a_persons_work_and_takes_more(model, tmp_path):
    unpack(tmp_path, model.url)
    run = BOOKS["finished"]["stored"]["status"]["run"]
    with closing(Machine(tmp_path)) as machine, review_page(machine) as page:
        for book in BOOKS.values():
            page.get(f"/runs/{book['stored']['status']['run']}").raise_for_status()
        assert CORRECTION in page.get(f"/runs/{run}/chapters/0").text
        assert NOTE in page.get(f"/runs/{run}/glossary").text

        correct(page, run, 0, 2, "Маяк погас.")
        expected = exported("finished", "stored").replace(
            CORRECTION.encode(), "Маяк погас.".encode()
        )
        assert page.get(f"/runs/{run}/book?format=.txt").content == expected


def test_the_first_migration_never_changes():
    """Stores that it made exist, and would not be made again by a changed one."""
    (path,) = (Path(__file__).parents[2] / "workers").rglob("0001_*.py")
    assert (
        hashlib.sha256(path.read_bytes()).hexdigest()
        == "deabdb572fafb0a5b6f2b961dc3d69246d1d0e238933a236e23ef0e15b4a1b26"
    )

"""A serial that comes a few chapters a day is one book."""

import io
import sys
import uuid

import pytest

from tests.support.books import chinese_chapter
from tests.support.commands import paragraphs
from workers.store.db import open_store
from workers.store.tables import Run


@pytest.fixture
def name():
    return uuid.uuid4().hex


@pytest.fixture
def chapter(tmp_path, name):
    def write(number, title="雨", seed=""):
        path = tmp_path / f"{number}{seed}.txt"
        lines = [f"第{number}章 {title}", *chinese_chapter(f"{name}{number}{seed}", 3)]
        path.write_text("\n".join(lines), encoding="utf-8")
        return path

    return write


def listed(wavebook, name):
    chapters = wavebook("book", "list", name, "--json").json["chapters"]
    return [(each["number"], each["state"]) for each in chapters]


def test_chapters_come_late_twice_and_rewritten_with_no_options_repeated(
    wavebook, provider, knobs, unread, name, chapter, monkeypatch, tmp_path
):
    monkeypatch.chdir(tmp_path)
    options = ["--to", "ru", *provider.options, "--config", knobs]
    assert wavebook("book", "add", name, chapter(300), *options, "--budget", "1e-9").status == 4
    knobs.unlink()
    second = wavebook("book", "add", name, chapter(303), chapter(302), "--budget", 1)
    assert second.status == 0, second.err
    assert "left unfinished go too: 300" in second.err
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(chapter(301).read_bytes())))
    assert wavebook("book", "add", name, "-", "--budget", 1).status == 0
    assert listed(wavebook, name) == [(number, "done") for number in range(300, 304)]
    assert "read" not in {seen.kind for seen in provider.seen}

    calls = len(provider.seen)
    again = wavebook("book", "add", name, chapter(300), chapter(302))
    assert (again.status, len(provider.seen)) == (0, calls)
    rewritten = wavebook("book", "add", name, chapter(302, seed="real"), "--budget", 1)
    assert "replaces the old" in rewritten.err
    assert listed(wavebook, name) == [(number, "done") for number in range(300, 304)]
    assert not list(tmp_path.glob("*.ru.*"))

    both = wavebook("book", "add", name, chapter(303), "--bilingual", "-o", "all.txt")
    lines = paragraphs(tmp_path / "all.txt")
    assert (both.status, len(lines)) == (0, 2 * 4 * 4)
    assert [line for line in lines if "章" in line] == [f"第{n}章 雨" for n in range(300, 304)]


def test_a_book_finds_its_calls_at_once_until_it_is_told_a_number_even_the_usual_one(
    wavebook, provider, knobs, unread, name, chapter
):
    def add(number, *options):
        run = wavebook("book", "add", name, chapter(number), *options, "--budget", 1, "--json")
        with open_store().reading() as session:
            return session.get_one(Run, run.json["run"]).finds_limit

    assert add(1, "--to", "ru", *provider.options, "--config", knobs) is True
    assert [add(2), add(3, "--concurrency", 16), add(4)] == [True, False, False]

"""A book that an earlier release divided differently keeps its chapters."""

from functools import partial

import pytest

from orchestrator.files.inputs import Reading
from orchestrator.planning import options
from orchestrator.planning.survey import survey
from orchestrator.scheduling.starting import save
from tests.support.books import chinese_chapter
from tests.support.formats import epub
from waves.chapters import document_outline, headings
from workers.store.db import open_store


@pytest.fixture
def stored(tmp_path, monkeypatch):
    monkeypatch.setenv("WAVEBOOK_HOME", str(tmp_path))

    def store(name, data, earlier=False, **more):
        (path := tmp_path / name).write_bytes(data)
        given = {"path": path, "to": "ru", "from": "zh", "model": "rehearsal", **more}
        with monkeypatch.context() as patch, open_store().writing() as session:
            if earlier:
                patch.setattr(options, "Reading", partial(Reading, version=1))
                patch.setattr(headings, "counted_families", lambda *_: [])
                patch.setattr(headings, "lone_heading", lambda _: None)
                patch.setattr(document_outline, "notices", lambda *_: set())
            plan = survey(session, options.Options.parse(given))
            save(session, plan).state = "done"
            told = (each.chapter for each in plan.chapters if not each.chapter.paratext)
            return plan.resumes, [chapter.title for chapter in told]

    return store


def text(*titles):
    return "\n".join(line for each in titles for line in (each, *chinese_chapter(each))).encode()


def test_the_same_command_resumes_its_run_and_a_pattern_divides_the_book(stored):
    data = text("1|甲", "2|乙", "3|丙")
    assert stored("book.txt", data, earlier=True) == (False, [""])
    assert stored("book.txt", data) == stored("book.txt", data) == (True, [""])
    assert stored("book.txt", data, chapter_pattern=r"^\d\|") == (False, ["1|甲", "2|乙", "3|丙"])


def test_only_the_same_selection_resumes(stored):
    data = text("第1章 甲", "第2章 乙", "3|丙", "4|丁", "5|戊", "第6章 己", "第7章 庚")
    _, first = stored("book.txt", data, earlier=True, chapters="1-2")
    assert stored("book.txt", data, chapters="1-2") == (True, first)
    resumes, every = stored("book.txt", data)
    assert (resumes, len(every)) == (False, 7)


def test_a_notice_that_was_counted_is_counted_still(stored):
    sizes = {"第1章 甲": 30, "说几句": 1, "第2章 乙": 30, "第3章 丙": 30}
    pages = (
        f"<h1>{t}</h1><p>{'</p><p>'.join(chinese_chapter(t, n))}</p>" for t, n in sizes.items()
    )
    data = epub(*pages).data
    assert stored("book.epub", data, earlier=True, chapters="1-2")[1] == ["第1章 甲", "说几句"]
    assert stored("book.epub", data, chapters="3-")[1] == ["第2章 乙", "第3章 丙"]

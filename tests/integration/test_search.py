"""Search finds what a person means in the whole book, by an index that keeps up with it."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import text

from config.settings import Settings
from orchestrator.books.deleting import delete_book
from orchestrator.review.page_context import PageContext
from tests.support.desk import Desk
from tests.support.page import Visitor
from tests.support.postgres import postgres
from tests.support.stored_book import store_book
from waves.language.searching import Phrase, grams
from workers.store import backups, restoring, search, search_index, sqlite_file
from workers.store.db import Store
from workers.store.search import TextSearch
from workers.store.tables import Translation

TEXT = "I <1>don’t</1> know, «Ёжик» — за́мок… [100%] a_b\\c ΟΔΟΣ 林风笑了"
FOUND = ["don't", "I DON'T KNOW", "on't kn", '"ежик" - замок...', "жи", "ж", "[100%]", "%", "_b\\"]
FOUND += ["οδοσ", "林", "风笑", "了", "林风笑了"]
ABSENT = ["dont", "know don't", "ё%а", "щ", "щу", "风林", "剑", "1>", "' OR \"*", "\u0301"]


def chapter(number, line):
    return [f"第{number}章 山门", line, f"他走了{number}里路，天已经黑了下来。"]


def visitor_of(store):
    return Visitor(PageContext(store, Settings()))


def marked(visitor, run, words):
    visitor.open(f"/runs/{run}/search")
    visitor.press("Search", q=words)
    return [mark.text for mark in visitor.page.iter("mark")]


@pytest.mark.parametrize("words", FOUND)
def test_a_text_has_the_grams_of_every_phrase_that_it_has(words):
    phrase, own = Phrase(words), grams(TEXT)
    assert phrase.is_in(TEXT)
    assert all(any(each.startswith(gram) for each in own) for gram in phrase.grams)


@pytest.fixture(params=["sqlite", "postgresql"])
def desk(request, tmp_path, monkeypatch):
    if request.param == "sqlite":
        yield Desk(tmp_path)
    else:
        with postgres() as url:
            monkeypatch.setenv("WAVEBOOK_DATABASE_URL", url)
            yield Desk(tmp_path)


def test_the_index_follows_runs_corrections_and_deleting(desk, tmp_path):
    desk.translate(chapter(1, "别的书里有一只白鹤。"), book="other")
    other, visitor = desk.run.id, visitor_of(desk.store)
    assert marked(visitor, other, "鹤") == ["鹤"]

    desk.drafted = lambda source: TEXT if "雨" in source else "Просто текст."
    desk.translate(chapter(302, "外面下着大雨。"))
    first = desk.run.id
    assert [words for words in FOUND if not marked(visitor, first, words)] == []
    assert [words for words in [*ABSENT, "鹤"] if marked(visitor, first, words)] == []
    assert "is not in the book" in visitor.text

    desk.translate(chapter(301, "昨天也下过雨。"))
    assert marked(visitor, first, "don't know") == ["don’t know"] * 2
    assert [each.text for each in visitor.page.xpath("//a[@class='hit']/small")] == [
        "Chapter 301",
        "Chapter 302",
    ]
    visitor.follow("Chapter 301")
    assert "".join(mark.text for mark in visitor.part("p1").iter("mark")) == "don’t know"

    desk.correct(1, "Щука молчит.")
    assert marked(visitor, first, "щу") == ["Щу"]
    assert marked(visitor, first, "don't know") == ["don’t know"]

    delete_book(desk.store, "book", tmp_path)
    assert marked(visitor, other, "鹤") == ["鹤"]
    with desk.store.reading() as session:
        for kind in search_index.Kind:
            own = search_index.ids(desk.run.translation_id, kind)
            assert not session.execute(search_index.matching(session, own, Phrase("щук"))).all()
    if desk.store.path:
        assert "щук".encode() not in desk.store.path.read_bytes()
        assert sqlite_file.damage(desk.store.path) is None


def test_a_changed_term_is_found_by_its_new_spelling_only(tmp_path):
    store = Store(f"sqlite:///{tmp_path}/book.db")
    store_book(store, 2)
    visitor = visitor_of(store)

    def terms(words):
        visitor.open(f"/runs/run/glossary?q={words}")
        return len(visitor.page.find_class("term"))

    assert (terms("линь 17"), terms("林1"), terms("д'арк")) == (1, 11, 0)
    with store.writing() as session:
        session.execute(text("UPDATE term SET target = 'Д’Арк' WHERE source = '林17'"))
        session.get_one(Translation, 1).bank_version += 1
    assert (terms("линь 17"), terms("д'арк")) == (0, 1)


def test_a_common_word_is_found_even_if_it_first_comes_late(tmp_path, monkeypatch):
    monkeypatch.setattr(search, "_MOST_SORTED", 2)
    store_book(store := Store(f"sqlite:///{tmp_path}/book.db"), 10)
    with store.writing() as session:
        session.execute(text("UPDATE revision SET text = 'Меч.' WHERE chapter_key = '9'"))
    assert marked(visitor_of(store), "run", "меч") == ["Меч"] * 30


def test_more_leads_through_every_hit_once(tmp_path, monkeypatch):
    monkeypatch.setattr(search_index, "_MOST_CUTS", 2)
    monkeypatch.setattr(search_index, "_MOST_REVISIONS", 100)
    store = Store(f"sqlite:///{tmp_path}/book.db")
    store_book(store, 3)
    visitor, links = visitor_of(store), []
    visitor.open("/runs/run/search?q=тихо")
    links += visitor.page.xpath("//a[@class='hit']/@href")
    visitor.follow("More")
    links += visitor.page.xpath("//a[@class='hit']/@href")
    assert len(links) == len(set(links)) == 45


def test_the_index_is_copied_restored_and_checked_with_the_store(tmp_path):
    path = tmp_path / "book.db"
    store_book(store := Store(f"sqlite:///{path}"), 2)
    with store.writing() as session:
        search_index.index_all(session)
    copy = backups.back_up(path, tmp_path / "copy.db")
    restoring.restore(restored := tmp_path / "new" / "book.db", copy, lambda _: None)
    with Store(f"sqlite:///{restored}").reading() as session:
        found = TextSearch(session, session.get_one(Translation, 1), Phrase("лавк"))
        assert list(found.ranks(0)) == [0, 1]

    with closing(sqlite3.connect(copy)) as connection, connection:
        connection.execute("UPDATE search_index_data SET block = zeroblob(64) WHERE id > 10")
    assert sqlite_file.damage(copy)

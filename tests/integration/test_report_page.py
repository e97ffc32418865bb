"""The report opens with what a translator must look at, and leads to it."""

import lxml.html
import pytest

from config.settings import Settings
from orchestrator.books.report import build_report, page
from orchestrator.books.report.flagged import flagged
from orchestrator.review.page_context import PageContext
from tests.support.books import recipe
from tests.support.desk import Desk
from tests.support.page import Visitor
from tests.support.stored_book import store_book
from waves.checks.flags import Flag, check_pair
from workers.store.db import Store
from workers.store.flags import save_flags

NUMBER = Flag("number", "the source's number “三” is missing", 1)


def at_fault(flag, source, translation):
    found = flagged([(flag.name, flag.detail)], source, translation)
    return [piece for piece, marked in (*found.source, *found.translation) if marked]


@pytest.mark.parametrize(
    ("name", "source", "translation", "words"),
    [
        ("number", "他买了三本书。", "Он купил пять книг.", ["三"]),
        ("number", "他买了书。", "Он купил 25 книг.", ["25"]),
        ("script", "他买了灵石。", "Он долго выбирал и наконец купил 灵石.", ["灵石", "灵石"]),
    ],
)
def test_the_words_that_a_check_names_are_marked(name, source, translation, words):
    (flag,) = (f for f in check_pair(source, translation, recipe().pair) if f.name == name)
    assert at_fault(flag, source, translation) == words


@pytest.mark.parametrize(
    ("flag", "words"),
    [
        (
            Flag("term", "林风 should be “Линь Фэн”; the translation has “Лин Фэн”"),
            ["林风", "Лин Фэну"],
        ),
        (Flag("gender", "in «она ушёл» the subject is female, and the verb is not"), ["она ушёл"]),
        (Flag("omission", "nothing seems to translate “他说：“好”，就…”"), ["他说：“好”，就"]),
        (Flag("mark_order", "a question mark comes first"), ["!?"]),
        (Flag("short", "the text has 30% of the usual length"), []),
    ],
)
def test_terms_clauses_and_punctuation_are_marked(flag, words):
    assert at_fault(flag, "他说：“好”，就给了林风。", "Отдала Лин Фэну, и она ушёл!?") == words


def test_it_covers_every_run_and_each_flag_leads_to_its_paragraph(tmp_path):
    desk = Desk(tmp_path)
    desk.drafted = lambda source: None if "雨" in source else "Он купил книги."
    for number, line, flag in (
        (41, "他买了三本书。", NUMBER),
        (42, "下雨了。", Flag("gap", "", 1)),
    ):
        desk.translate([f"第{number}章 书店", line])
        with desk.store.writing() as session:
            save_flags(session, desk.run.id, 0, [flag])
    visitor = Visitor(PageContext(desk.store, Settings()))
    visitor.open(f"/runs/{desk.run.id}/report")
    assert "1 paragraph is not translated." in visitor.text
    assert "Chapter 41 A number differs" in visitor.text
    assert [mark.text for mark in visitor.page.iter("mark")] == ["三"]
    assert visitor.page.xpath("//main/*[last()][self::details][not(@open)]")
    assert visitor.page.find_class("flagged-paragraph")[0].get("href").endswith("#p1")
    visitor.follow("Chapter 41")
    assert "他买了三本书" in visitor.part("p1").text_content()

    visitor.open(f"/runs/{desk.run.id}/report")
    visitor.follow("is not translated")
    assert ("Chapter 41" in visitor.text, "Chapter 42" in visitor.text) == (False, True)
    visitor.open("/language/ru")
    visitor.open(f"/runs/{desk.run.id}/report")
    visitor.follow("Показать цифры")
    assert visitor.text.index("Не то число") < visitor.text.index("Где разрезаны главы")

    file = lxml.html.fromstring(page(build_report(desk.store, desk.run)))
    assert file.xpath("//h2")[0].text == "What needs attention"
    assert "第42章 书店, paragraph 2" in file.text_content()
    assert file.xpath("//details[not(@open)]//h2[text()='Cuts']")
    assert not file.xpath("//*[@href or @src]")


def test_more_leads_through_every_flag_once(tmp_path):
    store_book(store := Store(f"sqlite:///{tmp_path}/book.db"), 7)
    visitor, links = (
        Visitor(PageContext(store, Settings())),
        "//a[@class='flagged-paragraph']/@href",
    )
    visitor.open("/runs/run/report")
    found = visitor.page.xpath(links)
    visitor.follow("More")
    found += visitor.page.xpath(links)
    assert len(found) == len(set(found)) == 35

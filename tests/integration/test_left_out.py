"""A serial's adverts, day after day: what is left out, what is said of it, and what is paid for."""

from dataclasses import replace

import pytest

from config.settings import Settings
from orchestrator.planning.left_out import LeftOut
from orchestrator.review.page_context import PageContext
from tests.support.books import chinese_chapter
from tests.support.commands import paragraphs
from tests.support.page import Visitor
from workers.store.books import find_book
from workers.store.chapters import run_chapters
from workers.store.db import open_store
from workers.store.runs import find_run

ADVERT = "请记住本书首发域名：www.example.com"
STORY = "他根本站不起来。"


def write(path, *numbers):
    chapters = (
        [f"第{n}章 远行", *chinese_chapter(f"{path.parent} {n}", 2), STORY, ADVERT] for n in numbers
    )
    path.write_text("\n".join(line for each in chapters for line in each), encoding="utf-8")
    return path


def drafted(provider, start):
    drafts = (seen.source for seen in provider.seen[start:] if seen.kind == "draft")
    return [line.partition("] ")[2] for source in drafts for line in source.splitlines()]


@pytest.mark.usefixtures("unread")
def test_an_advert_goes_from_new_chapters_only_and_can_be_put_back(
    wavebook, translate, provider, book, out
):
    assert translate(path=write(book, 1, 2)).json["left_out"] == []
    before, calls = paragraphs(out), len(provider.seen)

    third = translate(path=write(book, 1, 2, 3))
    assert drafted(provider, calls) == paragraphs(book)[10:-1]
    assert paragraphs(out)[: len(before)] == before
    assert ADVERT not in paragraphs(out)
    assert f"1×  {ADVERT}" in third.err
    assert third.json["left_out"] == [{"text": ADVERT, "chapters": [3]}]
    assert wavebook("report", book.stem, "--json").json["left_out"] == third.json["left_out"]
    assert wavebook("report", book.stem, "-o", page := out.with_suffix(".html")).status == 0
    assert ADVERT in page.read_text(encoding="utf-8")
    visitor = Visitor(PageContext(open_store(), Settings()))
    visitor.open(f"/runs/{third.json['run']}")
    assert f"{ADVERT} 1 time" in visitor.text

    calls = len(provider.seen)
    assert translate("--keep-line", "没有这一行").status == 2
    assert translate("--keep-line", "首发域名").json["left_out"] == []
    assert drafted(provider, calls) == [ADVERT]

    write(book, 1, 2, 3, 4)
    assert "Left out" not in wavebook("estimate", book, "--to", "ru", *provider.options).err


@pytest.mark.usefixtures("unread")
def test_a_book_of_the_release_gets_its_story_back_and_remembers_its_adverts(
    wavebook, translate, provider, book, out, monkeypatch
):
    chapter = LeftOut.chapter

    def as_released(*args):
        source = chapter(*args)
        return replace(source, paragraphs=source.paragraphs[:-1], removed=(STORY, ADVERT))

    with monkeypatch.context() as patch:
        patch.setattr(LeftOut, "chapter", as_released)
        translate(path=write(book, 1, 2, 3))
    with open_store().writing() as session:
        find_book(session, book.stem).site_lines = None
        for entry in run_chapters(session, find_run(session, book.stem)):
            entry.left_out = None
    before, calls = paragraphs(out), len(provider.seen)
    assert wavebook("export", book.stem).status == 0
    assert paragraphs(out) == before

    daily = write(book.with_name("daily.txt"), 4)
    shown = wavebook("estimate", daily, "--book", book.stem, "--to", "ru", *provider.options)
    assert f"1×  {ADVERT}" in shown.err

    assert translate().status == 0
    assert drafted(provider, calls) == [STORY] * 3
    assert set(before) < set(paragraphs(out))

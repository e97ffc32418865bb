"""Translator's notes: few, once each, written in ignorance of what follows, and real footnotes."""

import io
import re
from dataclasses import replace

import docx
import pytest

from tests.support.books import recipe
from tests.support.formats import (
    PAIR,
    blocks,
    epub,
    fb2,
    russian,
    translated,
    unzipped,
    zipped,
)
from waves.book import Chapter, Chunk, Kind, Segment
from waves.formats.any_format import Source, write_book
from waves.layout import Block, Footnote
from waves.passes.common.whole_book import BookWork
from waves.passes.common.work import Work
from waves.passes.order import PASSES, passes
from waves.sheet.facts import About, Fact, Sheet, Spot
from waves.sheet.footnotes import Room, with_notes

SPOT, WRITE = PASSES["spot"], PASSES["footnotes"]
RANKS = {str(n): n for n in range(2000)}
TEXT = "Часы <дарят> & *хоронят*."
BOOK = epub(
    '<h1>第一章 雨</h1><p>他送钟来了<a href="#n" epub:type="noteref">1</a>。</p><p>雨停了。</p>'
    '<aside id="n" epub:type="footnote"><p>作者的注。</p></aside>',
    "<h1>第二章 雪</h1><p>她来了。</p>",
)


def note(chapter, words, weight=1):
    return Fact(About.NOTE, words, TEXT, since=Spot(str(chapter), 1), weight=weight)


def chapter(key, *texts):
    kinds = [Kind.HEADING, *[Kind.PROSE] * len(texts)]
    segments = tuple(Segment(f"{key}.{n}", t, kinds[n]) for n, t in enumerate(texts))
    return Chapter(key, texts[0], False, (Chunk(key, segments, 10, "B0"),))


def noted(source, output, after="送钟", **options):
    chapters = [
        [
            replace(b, notes=(Footnote(russian(after), TEXT),)) if "送钟" in b.source[0] else b
            for b in chapter
        ]
        for chapter in blocks(source)
    ]
    return write_book(source, chapters, PAIR, output, **options)


def test_they_are_off_by_default():
    assert {"spot", "footnotes"}.isdisjoint(each.name for each in passes(recipe()))


@pytest.mark.parametrize(("chapters", "most"), [(1, 2), (6, 4), (100, 8), (2000, 12)])
def test_a_serial_with_puns_every_day_gets_no_more_notes_than_the_whole_book_would(chapters, most):
    kept = []
    for day in range(chapters):
        kept += Room(Sheet(kept, RANKS)).filled(note(day, f"<{day} {n}>") for n in range(3))
    assert len(kept) == most


def test_a_long_book_with_no_notes_yet_does_not_get_them_all_in_its_next_chapters():
    offered = [note(300 + n // 3, f"<{n}>") for n in range(18)]
    assert len(list(Room(Sheet([], RANKS)).filled(offered))) == 4


def test_the_weightiest_win_and_no_words_get_two():
    offered = [note(0, "a"), note(0, "b", 2), note(0, "c", 2), note(900, "送钟来")]
    kept = Room(Sheet([note(500, "送钟")], RANKS)).filled(offered)
    assert [each.subject for each in kept] == ["b", "c"]


def test_a_chapter_with_no_room_costs_no_call():
    work = Work(recipe(), chapter("0", "第一章", "他送钟来了。"), 0, 2)
    assert SPOT.request(replace(work, sheet=Sheet([note(0, "a")], RANKS)))
    assert not SPOT.request(replace(work, sheet=Sheet([note(0, "a"), note(0, "b")], RANKS)))


@pytest.mark.parametrize(
    ("reply", "found"),
    [
        ("NONE", {}),
        ("**None.**", {}),
        ("PUN | 送钟 | scene", {"送钟": 2}),
        ("1. Custom: “送钟” | Line", {"送钟": 1}),
        ("PUN | 送钟 | nothing\nPUN | 送伞 | scene\nPUN | 。 | scene\nPUN | 送钟", {}),
        ("He brought a clock.", None),
    ],
)
def test_only_words_of_the_chapter_that_a_reader_needs_are_taken(reply, found):
    verdict = SPOT.judge(
        Work(recipe(), chapter("0", "第一章", "他送<1>钟</1>来了。"), 0, 2), [reply]
    )
    assert (None if verdict.fault else verdict.result[0]["found"]) == found


class Story:
    """As much of a whole book as the pass looks at."""

    chapters = (
        chapter("0", "第一章 送钟", "他打着伞。"),
        chapter("1", "第二章", "天黑了。", "他送钟来了。", "凶手是管家。"),
        chapter("2", "第三章", "他又送钟，还分伞。"),
    )

    def unused_results(self, name):
        found = {"送钟": 2, "伞": 2}
        return [[{"chapter": "1", "found": {}}], None, [{"chapter": "2", "found": found}]]

    def sheet(self):
        return Sheet([], RANKS)

    def sources(self, keys=None):
        return [each for each in self.chapters if keys is None or each.key in keys]

    def translation(self, key):
        return {segment.key: russian(segment.text) for segment in self.chapters[int(key)].segments}


def test_a_note_is_written_at_the_first_mention_by_a_model_that_sees_nothing_after_it():
    """The umbrella came in a chapter of an earlier run, which has been read without a note."""
    [task] = WRITE.steps()[0](Story()).tasks
    request = WRITE.request(BookWork(recipe(), task)).user
    assert task["spot"] == ["1", 2]
    assert "天黑了" in request
    assert not re.search("凶手|又", request)


@pytest.mark.parametrize(
    ("reply", "after", "fault"),
    [
        (f"NOTE | «{russian('送钟')}» | {TEXT}", russian("送钟"), False),
        (f"NOTE | нет таких слов | {TEXT}", "", False),
        ("NONE", None, False),
        ("NOTE | | A clock is a funeral.", None, True),
        (f"NOTE | | {TEXT * 20}", None, True),
        ("Конечно!", None, True),
    ],
)
def test_a_note_is_short_and_in_the_readers_language(reply, after, fault):
    verdict = WRITE.judge(BookWork(recipe(), WRITE.steps()[0](Story()).tasks[0]), [reply])
    assert ((verdict.result or {}).get("after"), bool(verdict.fault)) == (after, fault)


def test_a_note_follows_its_words_when_the_source_is_corrected_and_goes_when_they_go():
    corrected = chapter("1", "第二章", "新的一段。", "又一段。", "他送钟来了。")
    laid = [Block(Kind.HEADING, (), ()), Block(Kind.PROSE, (), (), 2), Block(Kind.PROSE, (), ())]
    shown = with_notes(laid, corrected, [note(1, "送钟"), note(1, "分伞")])
    assert [len(block.notes) for block in shown] == [0, 0, 1]


def with_no_footnotes():
    document, buffer = docx.Document(), io.BytesIO()
    document.add_heading("第一章 雨")
    document.add_paragraph("他送钟来了。")
    document.save(buffer)
    return Source("plain.docx", buffer.getvalue())


SOURCES = {
    "plain.docx": with_no_footnotes,
    "plain.fb2": lambda: fb2("<section><p>他送钟来了。</p></section>", '<binary id="a"/>'),
    "plain.txt": lambda: Source("plain.txt", "第一章 雨\n他送钟来了。".encode()),
    **{
        name: lambda name=name: Source(name, translated(BOOK, name, translate=str))
        for name in ("book.epub", "book.fb2", "book.docx", "book.md")
    },
}


@pytest.mark.parametrize("output", [".epub", ".fb2", ".docx", ".md"])
@pytest.mark.parametrize("name", SOURCES)
def test_it_is_a_real_footnote_in_a_new_file_and_in_one_that_is_written_again(name, output):
    """Read back, it is set apart as a note, before the one that the book had."""
    written = Source(f"out{output}", noted(SOURCES[name](), f"out{output}"))
    text = translated(written, "out.txt", translate=str).decode()
    assert f"{russian('他送钟来了')}[1]" in text
    notes = [f"[1] {TEXT}", *[f"[2] {russian('作者的注。')}"] * name.startswith("book")]
    assert text.strip().endswith("\n\n".join(notes))


def test_a_word_file_that_had_no_footnotes_gets_a_part_for_them():
    opened = docx.Document(io.BytesIO(noted(with_no_footnotes(), "out.docx")))
    parts = {rel.reltype.rpartition("/")[2]: rel.target_part for rel in opened.part.rels.values()}
    assert parts["footnotes"].content_type.endswith("footnotes+xml")


def test_an_epub_2_gets_links_since_it_has_no_word_for_a_note():
    files = unzipped(BOOK.data)
    files["book/package.opf"] = files["book/package.opf"].replace(b'"3.0"', b'"2.0"')
    old = unzipped(noted(Source("book.epub", zipped(files)), "out.epub"))["book/1.xhtml"]
    new = unzipped(noted(BOOK, "out.epub"))["book/1.xhtml"]
    assert b'<div id="translator-1" class="footnote">' in old
    assert b'<aside id="translator-1" class="footnote" epub:type="footnote">' in new


@pytest.mark.parametrize("output", ["out.txt", "out.html"])
def test_where_there_are_no_footnotes_it_stands_at_the_end_of_its_chapter(output):
    text = noted(BOOK, output).decode()
    order = [russian("雨停了"), "[1] Часы", f"[2] {russian('作者的注')}", russian("她来了")]
    assert sorted(order, key=text.index) == order


@pytest.mark.parametrize(
    ("after", "marked"), [("雨", "雨[1] 下了。"), ("风", "雨 下了。[1]"), ("下", "雨 下了[1]。")]
)
def test_the_mark_follows_its_words_or_else_the_paragraph_and_never_the_original(after, marked):
    source = Source("book.txt", "雨 下了。".encode())
    [[block]] = blocks(source)
    block = replace(block, notes=(Footnote(russian(after), TEXT),))
    text = write_book(source, [[block]], PAIR, "out.txt", bilingual=True).decode()
    assert text == f"雨 下了。\n\n{russian(marked)}\n\n[1] {TEXT}\n"

"""A person's text may have several paragraphs or none, and is exported as it was given."""

import re
from dataclasses import replace

import pytest

from orchestrator.books.corrections import Conflict, Correction, correct_many, version
from orchestrator.books.export import render
from tests.support.desk import Desk
from tests.support.formats import PAIR, body_of, epub, markup_of
from waves.book import Chapter, Chunk, Segment
from waves.checks.audit import audit
from waves.formats.any_format import Source, read_chapters, write_book
from waves.layout import VERBATIM, Setting, blocks
from waves.sheet.facts import Sheet

LINES = ["第1章 雨夜", "“你来了。”他说。", "雨下了一整夜。", "山路上没有一个人。", "天亮了。"]
SPEECH = "«Ты пришёл», — сказал он."


@pytest.fixture
def desk(tmp_path):
    desk = Desk(tmp_path)
    desk.translate(LINES)
    return desk


def chapter_of(*segments):
    return Chapter("chapter", "", False, (Chunk("chunk", segments, 1, "B0"),))


def give(desk, texts, **options):
    [(entry, _)] = desk.chapters()
    given = [Correction(entry.cut_id, index, text, **options) for index, text in texts.items()]
    correct_many(desk.store, desk.run, given, Sheet())


def exported(desk, name="out.txt"):
    data = render(desk.store, desk.run, name, False).data
    chapters = read_chapters(Source(name, data))
    return [line for chapter in chapters for line in chapter.paragraphs], data


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.docx", "a.epub", "a.fb2"])
def test_paragraphs_are_exported_as_given(desk, name):
    give(desk, {1: SPEECH, 2: " Шёл дождь.\r\n\r\nВсю ночь.", 3: "", 4: "Рассвело."})
    lines, data = exported(desk, name)
    assert lines[-4:] == [SPEECH, "Шёл дождь.", "Всю ночь.", "Рассвело."]
    assert not re.search(r"UNTRANSLATED|GAPS|山路|<(w:)?p ?/>|<p></p>", markup_of(data))
    assert desk.translate(LINES) == []


def test_a_typed_line_is_laid_out_until_its_paragraph_is_verbatim(desk):
    desk.correct(1, SPEECH)
    assert "— Ты пришёл, — сказал он." in exported(desk)[0]
    give(desk, {1: SPEECH})
    desk.correct(1, SPEECH.replace("он", "Ли"))
    assert "«Ты пришёл», — сказал Ли." in exported(desk)[0]


def test_one_conflict_stores_nothing(desk):
    before = desk.text()
    with pytest.raises(Conflict):
        give(desk, {1: "Раз.", 2: "Два."}, seen=version(before[1][1]))
    assert desk.text() == before


def test_reflow_joins_nothing_to_a_persons_paragraph():
    chapter = chapter_of(*(Segment(key, key) for key in "abcd"))
    joins = {b: Setting(joins=a, splits=[], sentences=1) for a, b in ("ab", "bc", "cd")}
    laid = blocks(chapter, {k: k for k in "abcd"}, PAIR, joins | {"b": VERBATIM}, dialogue=True)
    assert [block.target for block in laid] == [("a",), ("b",), ("c d",)]


def test_markup_runs_across_a_break_and_a_note_outlives_its_paragraph():
    source = epub('<p>雨<i>下了</i>一夜。</p><p>没有人。<a href="#n">1</a></p><p id="n">注。</p>')
    chapters = []
    for each in read_chapters(source):
        cut = chapter_of(*(Segment(text, text) for text in each.paragraphs))
        own = {"雨<1>下了</1>一夜。": "Шёл <1>дождь.\nВсю</1> ночь.", "没有人。": ""}
        texts = {text: own.get(text, "Текст.") for text in each.paragraphs}
        chapters.append(blocks(cut, texts, PAIR, dict.fromkeys(own, VERBATIM), dialogue=True))
    assert body_of(write_book(source, chapters, PAIR, "out.epub")).startswith(
        '<p>Шёл <i>дождь.</i></p>\n<p><i>Всю</i> ночь.<a href="#n">1</a></p><p id="n">'
    )


def test_checks_read_joined_paragraphs_together_and_pass_over_one_left_out():
    rain = Segment("a", "雨下了一整夜，山路上没有一个人。")
    door = replace(rain, key="b", text="天亮的时候，他推开了那扇沉重的门，走进了黑暗的店铺。")
    first = "Дождь шёл всю ночь, и на горной дороге не было ни души."
    second = "Когда рассвело, он толкнул тяжёлую дверь и вошёл в тёмную лавку."
    for text in (first, f"{first} {second}", f"{first}\n{second}"):
        assert audit(chapter_of(rain, door), {"a": text, "b": ""}, Sheet(), PAIR) == []

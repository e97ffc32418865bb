"""A book that many runs made from many files is written as one, or a chapter at a time."""

import io
import re
import sys
from dataclasses import replace
from types import SimpleNamespace

import docx
import pytest
from lxml import etree
from sqlalchemy import event
from sqlalchemy.engine import Engine

from orchestrator.books.book_export import ready_to_post, render_book, render_chapters
from orchestrator.books.chapter_files import file_stems
from orchestrator.books.edited_export import FOOTNOTE, preview
from orchestrator.books.export import render
from orchestrator.books.sheet import SheetDesk
from orchestrator.books.shelf import open_book
from orchestrator.cli.main import main
from tests.support.desk import Desk
from tests.support.formats import PNG, epub, russian, translated, unzipped
from waves.edited_copy.lines import Copy, read_copy
from waves.formats.any_format import Source
from waves.formats.common.extensions import Format, check_written
from workers.store.book_contents import contents
from workers.store.tables import Revision, RunChapter

WORDS = "雨雪风雷云雾霜露冰"


def rich(*numbers, more=""):
    """Each chapter has italics, a picture and a note, under the same names as in any other file."""
    return epub(
        *(
            f"<h1>第{n}章 {WORDS[n] * 2}</h1><p>他<em>{WORDS[n] * 3}</em>走了{n}里"
            '<a href="#n" epub:type="noteref">1</a>。</p><p><img src="map.png" alt=""/></p>'
            f'<aside id="n" epub:type="footnote"><p>{WORDS[n] * 4}的注{n}。</p></aside>{more}'
            for n in numbers
        ),
        files={"book/map.png": PNG + bytes(numbers)},
    )


def translator(text):
    heading = re.sub(r"第(\d+)卷 (\S+)", r"Том \1. \2.", re.sub(r"第(\d+)章", r"Глава \1.", text))
    return re.sub(r"[一-龥]+", lambda words: russian(words[0]), heading)


class Shelf(Desk):
    def __init__(self, folder):
        super().__init__(folder)
        self.folder, self.drafted = folder, translator

    def add(self, name, source):
        data = source.encode() if isinstance(source, str) else translated(source, name, str)
        (self.folder / name).write_bytes(data)
        self.translate(None, path=self.folder / name, anyway=True)

    @property
    def book(self):
        with self.store.reading() as session:
            return open_book(session, "book")

    def written(self, name, numbers=None):
        return render_book(self.store, self.book, name, numbers).data

    def split(self, kind, numbers=None):
        files = render_chapters(self.store, self.book, numbers, kind)
        return {name.replace(".rehearsal", ""): file.data for name, file in files.items()}


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path)


@pytest.fixture
def wavebook(monkeypatch, capsys):
    def run(command):
        monkeypatch.setattr(sys, "argv", ["wavebook", *command.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code or 0, capsys.readouterr().err

    return run


def plain(*numbers, volume=""):
    return (
        volume
        + "\n"
        + "".join(f"第{n}章 雨\n{WORDS[n % 9] * 9}下了{n}天{volume}。\n" for n in numbers)
    )


def test_chapters_of_several_formats_keep_their_italics_pictures_and_notes(shelf):
    shelf.add("a.epub", rich(1, 2))
    shelf.add("c.fb2", rich(4))
    shelf.add("b.docx", rich(3))
    shelf.add("d.md", rich(5, 6))
    shelf.add("e.txt", plain(7))

    for name in ("out.epub", "out.fb2.zip", "out.docx", "out.md"):
        back = translated(Source(name, shelf.written(name)), "back.md", str).decode()
        assert re.findall(r"(?m)^# Глава (\d)", back) == list("1234567")
        assert not re.search("[一-龥]", back)
        for n in range(1, 7):
            assert f"{russian(WORDS[n] * 3)}" in re.findall(r"(?:\*|<em>)(\w+)", back)
            assert f"{russian(f'走了{n}里')}[^{n}]" in back
            assert f"[^{n}]: {russian(f'{WORDS[n] * 4}的注{n}')}" in back
        assert (back.count("!["), len(set(re.findall("base64,.*", back)))) == (6, 4)


@pytest.mark.parametrize("name", ["a.epub", "a.docx", "a.fb2", "a.md"])
def test_a_chapter_has_its_own_notes_and_no_others_wherever_its_file_keeps_them(shelf, name):
    shelf.add(name, rich(1, 2, 3))
    for n in (1, 3):
        [text] = shelf.split(Format.TXT, str(n)).values()
        assert re.findall(r"(?m)^\[\d\].*", text.decode()) == [
            f"[1] {translator(f'{WORDS[n] * 4}的注{n}。')}"
        ]
        assert text.decode().count("Глава") == 1
    assert list(shelf.split(Format.DOCX)) == [f"000{n}.ru.docx" for n in (1, 2, 3)]


def test_a_corrected_chapter_stands_in_the_middle_of_its_old_file(shelf):
    shelf.add("a.docx", rich(1, 2, 3))
    shelf.add("2.docx", rich(2, more="<p>他改了2遍。</p>"))
    text = shelf.written("out.txt").decode()
    assert re.findall(r"Глава (\d)", text) == ["1", "2", "3"]
    assert russian("他改了2遍") in text
    assert re.findall(r"(?m)^\[\d\] \D+(\d)", text) == ["1", "2", "3"]


@pytest.mark.parametrize("name", ["a.epub", "a.docx", "a.fb2", "a.md"])
def test_a_book_that_is_all_from_one_file_is_that_file_written_again(shelf, name):
    shelf.add(name, rich(1, 2))
    assert shelf.written(name) == render(shelf.store, shelf.run, name, bilingual=False).data


def outline(name, data):
    """The depth and the words of each entry, as the format itself has them."""
    if name.endswith(".md"):
        return [
            (len(marks), words) for marks, words in re.findall(r"(?m)^(#+) (.*)", data.decode())
        ]
    if name.endswith(".docx"):
        styled = ((p.style.name, p.text) for p in docx.Document(io.BytesIO(data)).paragraphs)
        return [(int(style[-1]), text) for style, text in styled if style.startswith("Heading")]
    member, label, level = {
        "nav.epub": ("EPUB/nav.xhtml", "a", "li"),
        "ncx.epub": ("EPUB/toc.ncx", "navLabel", "navPoint"),
        "out.fb2": ("", "title", "section"),
    }[name]
    root = etree.fromstring(unzipped(data)[member] if member else data)
    return [
        (len(list(each.iterancestors(f"{{*}}{level}"))), "".join(each.itertext()).strip())
        for each in root.iter(f"{{*}}{label}")
    ]


VOLUMES = {
    "on a line of its own": lambda v: f"第{v}卷 山\n第1章 雨\n{v}天。\n第2章 雨\n{v}年。",
    "in its first chapter's heading": lambda v: f"第{v}卷 山 第1章 雨\n{v}天。\n第2章 雨\n{v}年。",
    "above an epigraph": lambda v: f"第{v}卷 山\n{v}座山。\n第1章 雨\n{v}天。\n第2章 雨\n{v}年。",
    "marked up": lambda v: f"# 第{v}卷 山\n\n## 第1章 雨\n\n{v}天。\n\n## 第2章 雨\n\n{v}年。",
}


@pytest.mark.parametrize("style", VOLUMES)
def test_volumes_nest_in_the_contents(shelf, style):
    for volume in (1, 2):
        text = VOLUMES[style](volume).replace("天", WORDS[volume] * 300).replace("年", "年" * 300)
        shelf.add(f"v{volume}.{'md' if '#' in text else 'txt'}", text)
    chapters = [(2, translator(f"第{n}章 雨")) for n in (1, 2)]
    expected = [entry for v in (1, 2) for entry in [(1, translator(f"第{v}卷 山")), *chapters]]
    for name in ("nav.epub", "ncx.epub", "out.fb2", "out.docx", "out.md"):
        assert outline(name, shelf.written(name)) == expected
    sections = etree.fromstring(shelf.written("out.fb2")).iter("{*}section")
    assert not any(s.findall("{*}section") and s.findall("{*}p") for s in sections)


def test_volumes_with_no_headings_go_by_their_numbers_which_do_not_come_back_as_text(shelf):
    for volume in (1, 2):
        shelf.add(f"v{volume}.txt", f"第1章 {WORDS[volume]}\n{WORDS[volume] * 40}。")
    titles = [translator(f"第1章 {WORDS[volume]}") for volume in (1, 2)]
    data = shelf.written("out.md")
    assert outline("out.md", data) == [(1, "1"), (2, titles[0]), (1, "2"), (2, titles[1])]
    with shelf.store.reading() as session:
        found = preview(session, shelf.book, [read_copy("out.md", data)])
    assert (found.differences, found.leftovers) == ([], [])


def test_a_volume_goes_by_its_number_if_its_words_cannot_be_told_from_the_chapters(shelf):
    shelf.drafted = russian
    shelf.add("a.txt", "第3卷 山 第1章 雨\n下了。\n第2章 雪\n停了。")
    expected = [(1, "3"), (2, russian("第3卷 山 第1章 雨")), (2, russian("第2章 雪"))]
    assert outline("out.md", shelf.written("out.md")) == expected


@pytest.mark.parametrize(
    ("book", "stems"),
    [
        ("1:9 1:10 1:300", "0009 0010 0300"),
        ("1:- 1:- 1:1 1:- 1:1 1:2", "0000 0000_01 0001 0001_01 0001_02 0002"),
        ("1:1 1:2 2:3 3:1 3:2 4:2", "0001 0002 0003 v03-0001 v03-0002 v04-0002"),
        ("1:- 1:0 1:7 1:5", "0000 0000_01 0007 v02-0005"),
        ("1:7 1:8 1:7 1:9", "0007 0008 0008_01 0009"),
        ("1:9999 1:10000", "09999 10000"),
    ],
)
def test_the_files_sort_in_order_and_none_has_anothers_name(book, stems):
    places = (each.split(":") for each in book.split())
    chapters = [
        SimpleNamespace(volume=int(v), number=None if n == "-" else int(n)) for v, n in places
    ]
    assert list(file_stems(chapters)) == stems.split()
    assert [f"{stem}.ru" for stem in stems.split()] == sorted({f"{s}.ru" for s in stems.split()})


def test_a_chapter_to_post_is_bare_escaped_paragraphs(shelf):
    shelf.add("a.txt", "第1章 雨\n1 <b> & 2。\n他走了。\n\n\n她来了。\n天黑了。\n天亮了。")
    shelf.add("b.txt", plain(2))
    with shelf.store.reading() as session:
        first = contents(session, shelf.run.translation_id)[0]
    lines = ready_to_post(shelf.store, shelf.book, first)[Format.HTML].splitlines()
    assert lines[1:5] == [
        f"<h1>{translator('第1章 雨')}</h1>",
        "<p>1 &lt;b&gt; &amp; 2。</p>",
        f"<p>{russian('他走了。')}</p>",
        "<p><br></p>",
    ]
    assert not shelf.split(Format.MARKDOWN, "1")["0001.ru.md"].startswith(b"---")


def test_two_chapters_take_the_same_queries_in_any_book_and_do_not_read_its_text_file(shelf):
    def queries():
        seen = []
        event.listen(Engine, "before_cursor_execute", note := lambda *args: seen.append(args[2]))
        shelf.split(Format.DOCX, "3-4")
        event.remove(Engine, "before_cursor_execute", note)
        return seen

    shelf.add("a.txt", plain(*range(1, 6)))
    few = queries()
    shelf.add("b.txt", plain(*range(1, 41)))
    assert len(queries()) == len(few)
    assert not any("piece.data" in query for query in few)


@pytest.mark.parametrize("name", ["out.txt", "out.docx"])
def test_a_persons_note_is_exported_and_does_not_come_back_as_a_correction(shelf, name):
    shelf.add("a.docx", rich(1))
    for since, text in (("1", "Первое."), ("", "Это примечание переводчика.")):
        with shelf.store.writing() as session:
            row = {"kind": "note", "subject": "走了", "value": text, "from": since}
            SheetDesk(session, shelf.run).set(row)
    lines = read_copy(name, shelf.written(name)).lines
    assert sum("Это примечание" in line.text or "Первое" in line.text for line in lines) == 1

    edited = [replace(line, text=line.text.replace("Это", "Вот")) for line in lines]
    with shelf.store.reading() as session:
        found = preview(session, shelf.book, [Copy(name, edited, [])])
    assert (found.differences, [each.problem for each in found.leftovers]) == ([], [FOOTNOTE])


def test_the_command_marks_what_is_not_whole_and_keeps_an_edited_file(shelf, wavebook, tmp_path):
    for n in (300, 301, 302):
        shelf.add(f"{n}.txt", plain(n))
    assert wavebook("book export book -o day --split --numbers 301-")[0] == 0
    first, second = sorted((tmp_path / "day").iterdir())
    first.write_text("edited")
    with shelf.store.writing() as session:
        session.delete(session.get(Revision, 6))
        session.get(RunChapter, (shelf.run.id, 0)).done = False

    status, said = wavebook("book export book -o day --split --numbers 301-302")
    assert (status, "Unfinished or with gaps: 302." in said) == (3, True)
    assert [path.read_text() for path in first.parent.glob("0301*backup*")] == ["edited"]
    assert re.findall(r"\[(UN\w+|GAPS)", second.read_text()) == [
        "UNFINISHED",
        "GAPS",
        "UNTRANSLATED",
    ]
    assert "[UN" not in first.read_text()
    assert wavebook("book export book -o all.html")[0] == 3
    assert wavebook("book export book -o some.epub --numbers 300-301")[0] == 0


@pytest.mark.parametrize("command", ["export book -o a.txt", "status book", "report book"])
def test_a_runs_commands_say_when_it_covers_only_part_of_the_book(shelf, wavebook, command):
    shelf.add("a.txt", plain(1, 2))
    assert "book export" not in wavebook(command)[1]
    shelf.add("b.txt", plain(3))
    assert "1 of the book's 3 chapters. `wavebook book export book -o" in wavebook(command)[1]


def test_an_ending_that_promises_another_format_is_refused_everywhere(shelf, wavebook, tmp_path):
    shelf.add("a.txt", plain(1))
    for command in (
        "book export book -o x.xlsx",
        "book export book -o x.docx --split",
        "book export book -o x.txt --format docx",
        "book export book -o x --split --format epub",
        "book export book -o x --split --format xlsx",
        "book export book -o x --split --numbers 2",
        "export book -o x.CSV",
        "report book -o x.docx",
        "sheet export book x.json",
        "lint a.txt -o x.docx",
        "translate a.txt --to ru --model rehearsal -o x.pptx",
    ):
        assert wavebook(command)[0] == 2, command
    assert not list(tmp_path.glob("x*"))


@pytest.mark.parametrize("name", ["book", "book.ru", "book.text", "vol.2", "a.fbz", "a.HTM"])
def test_an_ending_that_promises_nothing_is_still_written(name):
    check_written(name)

"""Word documents in a language that is written from right to left."""

import io

import docx
import pytest

from config.languages import Pair, language
from tests.support.formats import blocks, markup_of, unzipped
from waves.formats.any_format import Source, write_book

ARABIC = "هطل المطر طوال الليل"
TEXT = Source("book.txt", "第一章 雨\n\n雨下了一整夜。\n\n他没有走。\n".encode())


def written(source, codes, translation, **options):
    pair = Pair(*map(language, codes))
    return write_book(source, blocks(source, lambda _: translation), pair, "out.docx", **options)


def directions(data):
    """Of each paragraph: whether it is right to left, and whether its runs are."""
    paragraphs = docx.Document(io.BytesIO(data)).paragraphs
    return [
        (bool(p._p.xpath("w:pPr/w:bidi[not(@w:val)]")), all(run.font.rtl for run in p.runs))
        for p in paragraphs
    ]


def word_file():
    document = docx.Document()
    document.add_paragraph("雨下了一整夜。").alignment = 1
    document.add_paragraph().add_run("他没有走。").bold = True
    document.save(buffer := io.BytesIO())
    return Source("book.docx", buffer.getvalue())


@pytest.mark.parametrize("source", [TEXT, word_file()], ids=["new", "rewritten"])
def test_paragraphs_runs_and_sections_are_turned(source):
    data = written(source, ("zh", "ar"), ARABIC)
    assert set(directions(data)) == {(True, True)}
    assert docx.Document(io.BytesIO(data)).sections[0]._sectPr.xpath("w:bidi")
    assert "<w:b/><w:bCs/>" in markup_of(data)


def test_the_direction_stands_where_the_schema_wants_it():
    markup = unzipped(written(word_file(), ("zh", "he"), "ירד גשם"))["word/document.xml"]
    assert b"<w:pPr><w:bidi/><w:jc " in markup


def test_the_original_of_a_bilingual_book_keeps_its_own():
    data = written(TEXT, ("zh", "ar"), ARABIC, bilingual=True)
    assert directions(data)[-2:] == [(False, False), (True, True)]
    assert '<w:bidi w:val="0"/>' in markup_of(data)


def test_a_book_is_turned_back():
    arabic = Source("book.docx", written(TEXT, ("zh", "ar"), ARABIC))
    assert set(directions(written(arabic, ("ar", "en"), "It rained."))) == {(False, False)}

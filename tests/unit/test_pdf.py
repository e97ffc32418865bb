import pytest

from config.errors import InputError
from tests.support.formats import story, texts
from tests.support.pdf import pdf, typeset
from waves.formats.any_format import Source
from waves.formats.pdf import glyphs
from waves.formats.pdf.glyphs import Glyph
from waves.formats.pdf.lines import lines_of
from waves.formats.pdf.reader import pdf_as_html
from waves.language.line_joins import LineJoins

CHAPTERS = [
    [
        "Chapter 1",
        "The lighthouse keeper had not seen a boat since the autumn, and he had long given up "
        "looking for one when the bell began to ring below.",
        "“Who is it?”",
        "Nobody answered him. He took the lamp & the long-handled hook and went down the ninety "
        "steps to the landing, counting them as he went.",
        "* * *",
        "It was a goat.",
    ],
    [
        "Chapter 2",
        "By morning the goat had eaten the log, the tide tables and a good part of the letter "
        "that Mr Penhallow had been writing to the Board since June.",
        "“Who is it?”",
        "She asked it twice, for she was deaf, and then she climbed out of the boat with a rope "
        "in her hand and looked about for her property.",
    ],
]
BOOK = [text for chapter in CHAPTERS for text in chapter]
PICTURE = "q 600 0 0 780 0 0 cm BI/W 1/H 1/BPC 8/CS/G ID x EI Q"


def read(data):
    page, warnings = pdf_as_html(data, "book.pdf")
    return list(map(texts, story(Source("book.html", page)))), " ".join(warnings)


@pytest.mark.parametrize(
    "margins",
    [
        lambda page: [],
        lambda page: [(72, 740, 10, "The Keeper"), (180, 560, 10, f"- {page} -")],
        lambda page: [(72, 730, 8, f"{page + 40}   " + ("A. Author" if page % 2 else "Goat"))],
        lambda page: [(72, 60, 8, "example.org"), (400, 48, 8, f"Page {page} of 9")],
    ],
)
@pytest.mark.parametrize(
    "layout",
    [
        {"indent": 3},
        {"space": 1, "heading": 14},
        {"heading": 14},
        {"indent": 2, "columns": 2, "rows": 4},
    ],
)
def test_lines_become_paragraphs_and_the_margins_are_left_out(layout, margins):
    chapters, warnings = read(typeset(BOOK, margins=margins, **layout))
    assert chapters == CHAPTERS
    assert ("running heads" in warnings) == bool(margins(1))


def test_a_heading_at_the_top_of_every_page_is_no_running_head():
    pages = ([(72, 700, 10, f"Chapter {n}"), (72, 660, 10, f"It was {n} o'clock.")] for n in "123")
    chapters, _ = read(pdf(*pages))
    assert chapters == [[f"Chapter {n}", f"It was {n} o'clock."] for n in "123"]


def test_a_footnote_follows_the_paragraph_that_it_interrupts():
    first = [(72, 700, 10, "He went down the ninety steps to"), (72, 100, 8, "1. Or so he said.")]
    chapters, _ = read(pdf(first, [(72, 700, 10, "the landing.")]))
    assert chapters == [["He went down the ninety steps to the landing.", "1. Or so he said."]]


@pytest.mark.parametrize(
    ("printed", "elsewhere", "text"),
    [
        (["the light-", "house"], "A lighthouse.", "the lighthouse"),
        (["a well-", "fed goat"], "So well-fed.", "a well-fed goat"),
        (["an ox-", "cart"], "", "an ox-cart"),
        (["the land‐", "ing"], "", "the landing"),
        (["wait—", "no"], "Yes—no.", "wait—no"),
        (["он вы-", "шел"], "", "он вышел"),
        (["кто-", "нибудь"], "", "кто-нибудь"),
        (["он —", "нет"], "", "он — нет"),
        (["他说：“", "走吧。”"], "", "他说：“走吧。”"),
        (["그는 등대", "에서 왔다"], "등대에 갔다", "그는 등대에서 왔다"),
        (["그는", "등대에 갔다"], "나는 등대를 봤다", "그는 등대에 갔다"),
    ],
)
def test_what_stood_at_the_end_of_a_line(printed, elsewhere, text):
    assert LineJoins([printed, [elsewhere]]).joined(printed) == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf(PICTURE), "is a scan.*OCR"),
        (pdf(*[PICTURE + " BT/F 8 Tf 9 9 Td(example.org)Tj ET"] * 2), "is a scan"),
        (pdf(""), "no text layer"),
        (b"<html>Not found</html>", "not a PDF"),
    ],
    ids=range(4),
)
def test_refusals_name_their_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


def test_one_scanned_page_is_named():
    assert "not read: 2." in read(pdf([(72, 700, 10, "It was a goat.")], PICTURE))[1]


@pytest.mark.parametrize("limit", ["MOST_PAGES", "MOST_CHARACTERS"])
def test_limits(limit, monkeypatch):
    monkeypatch.setattr(glyphs, limit, 2)
    with pytest.raises(InputError, match="over the limit of 2"):
        read(typeset(BOOK))


def test_vertical_text_is_read_by_columns_and_without_its_readings():
    def column(text, x, top=0, size=10):
        tops = (top + n * size for n in range(len(text)))
        return [
            Glyph(c, x, x + size, y, y + size, size, "") for c, y in zip(text, tops, strict=True)
        ]

    first, second = column("灯台の鐘が鳴った。", 100), column("山羊だった。", 82)
    swapped = [*first[:-1], second[0], first[-1], *column("やぎ", 92, size=5), *second[1:]]
    assert [line.text for line in lines_of(swapped, 1)] == ["灯台の鐘が鳴った。", "山羊だった。"]

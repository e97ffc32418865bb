"""Chapters go by the numbers in their headings, in whatever order their files come."""

import re
from collections import defaultdict

import pytest

from config.errors import InputError
from orchestrator.books.numbers import ranges, select
from waves.chapters.book_order import Slot, arranged
from waves.chapters.numbering import Numbering, numbering


def book(*files):
    """A chapter is written as its number, a letter that tells it from a namesake, and v2: for a
    heading that names a volume."""
    order = []
    for file in files:
        chapters = []
        for key in file.split():
            volume, _, rest = key.rpartition(":")
            digits = "".join(filter(str.isdigit, rest))
            numbers = Numbering(
                int(volume[1:]) if volume else None, int(digits) if digits else None
            )
            chapters.append((rest, numbers))
        order = arranged(order, chapters, defaultdict(str))
    return order


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (["300", "302", "301"], "300 301 302"),
        (["300 302", "301 303", "299"], "299 300 301 302 303"),
        (["1 2 3", "2", "3 4"], "1 2 3 4"),
        (["300 301", "notice", "302"], "300 301 notice 302"),
        (["300", "intro 1 2"], "intro 1 2 300"),
        (["1 2 3", "1b", "2b"], "1 2 3 1b 2b"),
        (["1 2 3", "2b", "1b"], "1 2 3 1b 2b"),
        (["1 2 3 4 5 6 8", "1b 2b", "7", "3b", "9"], "1 2 3 4 5 6 7 8 9 1b 2b 3b"),
        (["45 46 1b 2b", "47", "3b"], "45 46 47 1b 2b 3b"),
        (["300 301", "v2:1b", "2b"], "300 301 1b 2b"),
        (["300 301", "v5:303", "v4:299", "302"], "299 300 301 302 303"),
        (["300 301", "1b", "v2:1b"], "300 301 1b"),
        (["31 32 33", "32b", "34"], "31 32 33 32b 34"),
        (["31 320 33", "34"], "31 320 33 34"),
        (["one two", "three", "one between two"], "one between two three"),
        (["1 2 3", "3 2"], "1 3 2"),
    ],
)
def test_order(files, expected):
    assert " ".join(slot.key for slot in book(*files)) == expected


def titled(files):
    """Each title is its own key. A comma parts the chapters of a file, and a bar the files."""
    order = []
    for file in files.split("|"):
        chapters = [(title, numbering(title)) for title in file.split(",")]
        titles = {title: title for title in re.split("[,|]", files)}
        order = arranged(order, chapters, titles)
    return order


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ("第9章 雨（上）|第10章 风|第9章 雨（下）|第9章 雨（中）", [0, 3, 2, 1]),
        ("第9章 雨（上）,第9章 雨（下）,第9章 雨（中）", [0, 2, 1]),
        ("第1章 风,第2章 雨 上|第2章 雨 下|第3章 雪", [0, 1, 2, 3]),
        ("第九章（二）|第十章|第九章（一）", [2, 0, 1]),
        ("第9章 雨|第10章 风|第9.5章 插曲|第9章 雨(2)", [0, 3, 2, 1]),
        ("第9.5章 插曲|第10章 风|第9章 雨", [2, 0, 1]),
        ("Chapter 2: Rain - Part 2|Chapter 3|Chapter 2: Rain (1/2)", [2, 0, 1]),
        ("第2話 雨（後編）|第2話 雨（前編）", [1, 0]),
    ],
)
def test_the_parts_of_a_chapter_stay_together_in_their_volume(files, expected):
    given, order = re.split("[,|]", files), titled(files)
    assert [given.index(slot.key) for slot in order] == expected
    assert {slot.volume for slot in order} == {1}


@pytest.mark.parametrize(
    "first", ["第1章 雪（上）", "第1章 雪（2）", "第1章 雨（上）", "第1章 雨下"]
)
def test_a_part_of_another_chapter_begins_a_volume(first):
    assert titled(f"第1章 雨,第2章 风|{first}")[-1] == Slot(first, 2, 1)


def test_a_chapter_whose_number_is_corrected_moves():
    order = arranged(book("10 11 13"), [("10", Numbering(None, 12))], defaultdict(str))
    assert [slot.number for slot in order] == [11, 12, 13]


@pytest.mark.parametrize(
    ("title", "heading", "expected"),
    [
        ("第三百零一章 雨", None, (None, 301)),
        ("第1章 雨", "第二卷 北上 第1章 雨", (2, 1)),
        ("Chapter 12: Rain", "Volume 3 Chapter 12: Rain", (3, 12)),
        ("XIV", None, (None, 14)),
        ("301. 雨", None, (None, 301)),
        ("第二卷 北上", None, (2, None)),
        ("楔子", None, (None, None)),
    ],
)
def test_numbers_of_a_heading(title, heading, expected):
    assert numbering(title, heading) == expected


@pytest.mark.parametrize(
    ("selection", "expected"),
    [
        ("3", "3"),
        ("2-3", "2 notice 3 2b"),
        ("1:1-2", "1 2"),
        ("2:2-", "2b end"),
        ("1, 3", "1 3 1b"),
        ("3-90", "3"),
    ],
)
def test_selection(selection, expected):
    chapters = book("1 2 notice 3 1b 2b end")
    assert " ".join(slot.key for slot in select(chapters, selection)) == expected


def test_a_missing_number_is_refused_with_those_that_there_are():
    chapters = [Slot(str(n), 1, n) for n in (1, 2, 3, 300, 302)]
    with pytest.raises(InputError, match="no chapter 301: it has 1-3, 300, 302"):
        select(chapters, "301")
    assert ranges(book("1 2 3 1b 2b")) == "1:1-3, 2:1-2"

"""Chapters go by the numbers in their headings, in whatever order their files come."""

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
        order = arranged(order, chapters)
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

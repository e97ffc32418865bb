import textwrap

import pytest

from tests.support.books import chinese_book, shared
from waves.formats.headings import find_headings
from waves.formats.txt import read_txt
from waves.text.detect import detect_language

ENGLISH = (
    "The ferry was late again, and Mr. Hale, who had been waiting on the quay since the first "
    "bell, had long since run out of things to say to the gulls or to the harbour master's boy."
)
RUSSIAN = (
    "Паром опять опаздывал, и старик, который ждал на пристани с самого утра, давно уже не знал, "
    "о чём ещё поговорить с чайками и с мальчишкой начальника порта."
)


def read(text, encoding="utf-8"):
    return read_txt(text.encode(encoding), "book.txt")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "gbk", "gb18030"])
def test_encodings_give_the_same_book(encoding):
    text = chinese_book("encodings")
    assert read(text, encoding) == read(text)


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r"])
def test_russian_code_pages(encoding):
    text = f"Глава 1\n{RUSSIAN}\nГлава 2\n{RUSSIAN}\n"
    assert read(text, encoding) == read(text)


@pytest.mark.parametrize("line_end", ["\r\n", "\r", "\n\n", " \t\n\u3000\u3000", "\u2028"])
def test_line_ends_and_indents_give_the_same_book(line_end):
    text = chinese_book("line ends")
    assert read(text.replace("\n", line_end) + "\x1a") == read(text)


def test_full_width_punctuation_is_kept_and_accents_are_composed():
    assert read("他说：好！Cafe\u0301，是吗？")[0].paragraphs == ("他说：好！Café，是吗？",)


def test_wrapped_lines_are_joined_into_their_paragraphs():
    lines = ["Chapter 1", ENGLISH, "“Late,” he said.", ENGLISH, "Chapter 2", ENGLISH]
    wrapped = "\n\n".join(textwrap.fill(line, 70) for line in lines)
    assert read(wrapped) == read("\n".join(lines))


def test_a_line_a_sentence_is_not_taken_for_wrapping():
    text = chinese_book("short lines")
    assert sum(len(chapter.paragraphs) + 1 for chapter in read(text)) == len(text.splitlines())


@pytest.mark.parametrize(
    "line",
    [
        "第一章 雨夜",
        "第1024章：你是谁？",
        "第一二零回 归结",
        "第三章惊变，再起！",
        "第五話　雨",
        "楔子",
        "番外三 十年后",
        "Chapter 12",
        "CHAPTER IV. The Quay",
        "Chapter Twenty-One: Home",
        "Глава двадцать первая",
        "ГЛАВА XII",
        "Эпилог",
    ],
)
def test_headings(line):
    assert find_headings([line]) == {0: line}


@pytest.mark.parametrize(
    "line",
    [
        "第三回合，他终于倒下了。",
        "第一节课是数学。",
        "他翻到 第三章",
        "Chapter 3 was the one she liked best.",
        "Глава семьи молчал.",
        "chapter 3",
        "1984",
    ],
)
def test_not_headings(line):
    assert find_headings([line]) == {}


def test_junk_that_repeats_before_headings_is_left_out_of_the_title_only():
    chapters = read("".join(f"正文 第{n}章 远行\n他走了{n}天。\n" for n in (1, 2, 3)))
    assert (chapters[0].title, chapters[0].heading) == ("第1章 远行", "正文 第1章 远行")


def test_a_table_of_contents_is_front_matter():
    contents = "".join(f"第{n}章 远行\n" for n in range(1, 6))
    front, *chapters = read(contents + chinese_book("contents", chapters=5))
    assert (front.paratext, len(front.paragraphs)) == (True, 5)
    assert [len(chapter.paragraphs) for chapter in chapters] == [12] * 5


def test_a_story_without_headings_is_one_chapter():
    (story,) = read(f"{ENGLISH}\n{ENGLISH}")
    assert (story.heading, story.paratext, len(story.paragraphs)) == (None, False, 2)


@pytest.mark.parametrize(
    ("name", "language", "count"),
    [
        ("zh_xiyouji.gbk.txt", "zh", 100),
        ("zh_fengshenyanyi.big5.txt", "zh", 100),
        ("en_austen_pride.txt", "en", 61),
        ("ru_turgenev_ottsy_i_deti.txt", "ru", 28),
        ("ja_akutagawa_rashomon.sjis.txt", "ja", 1),
    ],
)
def test_real_books_lose_no_character(name, language, count):
    data = shared(f"books/{name}").read_bytes()
    chapters = read_txt(data, name)
    assert detect_language(chapters).tag == language
    assert sum(not chapter.paratext for chapter in chapters) == count
    encoding = {"gbk": "gbk", "big5": "big5", "sjis": "cp932"}.get(name.split(".")[1], "utf-8")
    text = "".join(t for chapter in chapters for t in (chapter.heading or "", *chapter.paragraphs))
    assert "".join(text.split()) == "".join(data.decode(encoding).split())

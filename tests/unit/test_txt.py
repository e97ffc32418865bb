import textwrap

import pytest

from config.errors import InputError
from tests.support.books import chinese_book, chinese_chapter
from waves.formats.headings import find_headings
from waves.formats.txt import read_txt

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
        "第一回合",
        "第二节课下课后",
        "1984",
    ],
)
def test_not_headings(line):
    assert find_headings([line]) == {}


def test_junk_that_repeats_before_headings_is_removed():
    chapters = read("".join(f"正文 第{n}章 远行\n他走了{n}天。\n" for n in (1, 2, 3)))
    assert (chapters[0].heading, chapters[0].removed) == ("第1章 远行", ("正文",))


@pytest.mark.parametrize(
    ("style", "title"),
    [
        ("【第{}章】远行", "第2章 远行"),
        ("☆、第{}章 远行", "第2章 远行"),
        ("===第{}章 远行===", "第2章 远行"),
        ("\u200b卷一 风起 第{}章 远行", "第2章 远行"),
        ("Volume 1 Chapter {}: Away", "Chapter 2: Away"),
        ("{}、远行", "2、远行"),
        ("00{} 远行", "002 远行"),
    ],
)
def test_heading_styles_of_web_sites(style, title):
    chapters = read("\n".join(t for n in (1, 2, 3) for t in (style.format(n), *chinese_chapter(n))))
    assert [len(chapter.paragraphs) for chapter in chapters] == [12] * 3
    assert chapters[1].title == title


def test_side_stories_do_not_hide_chapters_that_have_only_numbers():
    titles = ["1", "2", "3", "番外一", "番外二", "后记"]
    chapters = read(
        "\n".join(text for title in titles for text in (title, *chinese_chapter(title)))
    )
    assert [chapter.title for chapter in chapters] == titles


def test_numbers_in_the_story_are_not_chapters():
    lines = [
        "1、练剑",
        "2、吃饭",
        "3、睡觉",
        *chinese_chapter(1),
        "666",
        *chinese_chapter(2),
        "2333",
    ]
    assert len(read("\n".join(lines))) == 1


def test_empty_chapters_keep_their_numbers_and_a_volume_has_none():
    locked = "".join(f"第{n}章 锁\n" for n in range(2, 6))
    chapters = read(
        f"第一卷 风起\n第1章 远行\n他走了。\n{locked}第6章 归来\n第6章 归来\n他回来了。"
    )
    assert [len(chapter.paragraphs) for chapter in chapters] == [1, 0, 0, 0, 0, 2]


def test_the_lines_of_a_game_panel_are_not_taken_for_wrapping():
    lines = [f"【叮！恭喜宿主获得第{n}个新手大礼包，请问是否立即打开礼包查看】" for n in range(6)]
    assert read("\n".join(lines))[0].paragraphs == tuple(lines)


def test_a_damaged_file_is_refused_with_its_line():
    with pytest.raises(InputError, match="line 2 has the byte 0xe4"):
        read_txt("他走了。\n他".encode()[:-1], "book.txt", "utf-8")


def test_a_table_of_contents_is_front_matter():
    contents = "".join(f"第{n}章 远行\n" for n in range(1, 6))
    front, *chapters = read(contents + chinese_book("contents", chapters=5))
    assert (front.paratext, len(front.paragraphs)) == (True, 5)
    assert [len(chapter.paragraphs) for chapter in chapters] == [12] * 5


def test_a_story_without_headings_is_one_chapter():
    (story,) = read(f"{ENGLISH}\n{ENGLISH}")
    assert (story.heading, story.paratext, len(story.paragraphs)) == (None, False, 2)

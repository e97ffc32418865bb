"""Headings that are known by counting upwards, collections of stories, and authors' notices."""

import shlex
import textwrap
from dataclasses import replace

import pytest

from orchestrator.planning.one_chapter import one_chapter_warning
from tests.support.books import chinese_chapter
from tests.support.formats import PAIR, epub, russian, story, zipped
from waves.book import Kind
from waves.chapters.numbering import numberings
from waves.formats.any_format import Source, read_chapters, write_book
from waves.layout import Block

TITLES = ["雨夜", "渡口", "三个客人", "旧信", "归来", "晚钟"]
SPELLINGS = {
    "han": ["一", "二", "三", "四", "五", "六"],
    "roman": ["I", "II", "III", "IV", "V", "VI"],
    "circled": "①②③④⑤⑥",
    "sino": "일이삼사오육",
    "native": ["첫", "두", "세", "네", "다섯", "여섯"],
    "english": ["First", "Second", "Third", "Fourth", "Fifth", "Sixth"],
    "russian": ["первая", "вторая", "третья", "четвёртая", "пятая", "шестая"],
}
STYLES = [
    "{n}|【{n:02}】",
    "chapter.{n:03} {title}",
    "[{n:04}] {title}",
    "{n:03}{title}",
    "{n}，{title}",
    "{title}（{han}）",
    "{title}{circled}",
    "章{han} {title}",
    "第{han}封信",
    "{n}日目 {title}。",
    "99레벨 검객 {n}화",
    "제{sino}장 나루터",
    "{native} 번째 이야기",
    "~ {n} ~",
    "{roman}. The Ferry Is Late.",
    "The {english} Night",
    "Запись {n}-я.",
    "Ночь {russian}",
]


def headed(style, numbers=range(1, 7)):
    return [
        style.format(n=n, title=TITLES[at % 6], **{k: each[n - 1] for k, each in SPELLINGS.items()})
        for at, n in enumerate(numbers)
    ]


def lines_of(headings, paragraphs=30):
    return [
        line
        for seed, heading in enumerate(headings)
        for line in (*heading.split("\n"), *chinese_chapter(seed, paragraphs))
    ]


def txt(lines, pattern=None):
    return Source("book.txt", "\n".join(lines).encode(), "utf-8", pattern)


def markup(lines):
    return "".join(f"<p>{line}</p>" for line in lines)


def titles(source):
    return [chapter.title for chapter in story(source)]


def numbers(*headings):
    return [tuple(each) for each in numberings([(heading, heading) for heading in headings])]


@pytest.mark.parametrize("style", STYLES)
def test_any_shape_that_counts_upwards_gives_chapters_and_their_numbers(style):
    headings = headed(style)
    assert titles(txt(["远方", *headings, *lines_of(headings)])) == headings
    assert titles(epub(markup(lines_of(headings)))) == headings
    assert numbers(*headings) == [(None, n) for n in range(1, 7)]


# Alone, an ordinal word cannot be told from a title such as "The Third Man".
ORDINALS = ["The {english} Night", "{native} 번째 이야기"]


@pytest.mark.parametrize(
    ("style", "days"),
    [(each, [4, 5]) for each in STYLES] + [(each, [5]) for each in STYLES if each not in ORDINALS],
)
def test_a_daily_file_has_only_one_or_two(style, days):
    headings = headed(style, days)
    assert titles(txt(lines_of(headings))) == headings
    assert numbers(*headings) == [(None, n) for n in days]


@pytest.mark.parametrize(
    "counts",
    [
        [1, 2, 3, 1, 2],
        [1, 2, 3, 1],
        [1, 3, 4, 5],
        [1, 2, 2, 3, 4],
        [1, 2, 33, 4, 5],
        [7, 8, 40, 41],
    ],
)
def test_numbers_may_restart_repeat_or_be_missing(counts):
    headings = [f"〈{n}〉{title}" for n, title in zip(counts, TITLES, strict=False)]
    assert titles(txt(lines_of(headings))) == headings


def test_the_shape_may_change():
    headings = ["第1章 甲", "第2章 乙", "第3章 丙", "4|丁", "5|戊", "6|己"]
    assert titles(txt(lines_of(headings))) == headings


@pytest.mark.parametrize(
    ("headings", "expected"),
    [
        (["1|甲\n1|剑\n2|马\n3|酒", "2|乙", "3|丙\n1|剑\n2|马", "4|丁"], "1|甲,2|乙,3|丙,4|丁"),
        (["一、甲\n1", "2", "二、乙\n1", "2", "三、丙\n1", "2"], "一、甲,二、乙,三、丙"),
        (["第一章\n[1] 甲", "[2] 乙", "第二章\n[3] 丙", "[4] 丁"], "[1] 甲,[2] 乙,[3] 丙,[4] 丁"),
        (["I", "- 2 -", "- 3 -", "II", "- 4 -", "- 5 -", "III", "- 6 -"], "I,II,III"),
    ],
    ids=["lists", "sections", "arcs", "pages"],
)
def test_the_chapters_are_told_from_other_things_that_count(headings, expected):
    assert titles(txt(lines_of(headings, 50))) == expected.split(",")


@pytest.mark.parametrize(
    "style",
    [
        "2019年3月{n}日 晴",
        "{n} марта",
        "May {n}th",
        "2021-04-0{n}",
        "3월 {n}일",
        "第{han}天，他走了。",
        "“{n}.”",
        "【力量：{n}】",
        "Figure {n}",
    ],
)
def test_dates_and_other_numbers_of_the_story_are_not_chapters(style):
    assert titles(txt(lines_of(headed(style)))) == [""]


def test_the_lines_of_a_wrapped_paragraph_are_not_headings():
    told = "He counted the boats again and again until there were {} of them left on the river. "
    paragraphs = (textwrap.fill(told.format(n) * 9, 44) for n in range(1, 6))
    assert titles(txt(["\n\n".join(paragraphs)])) == [""]


@pytest.mark.parametrize("sections", [["第一章 序", "第二章 胜", "第三章 败"], ["一", "二", "三"]])
@pytest.mark.parametrize("place", [0, 1, 5])
def test_one_story_s_sections_are_not_the_chapters_of_a_collection(sections, place):
    parts = [[title] for title in TITLES]
    parts[place] = [f"{TITLES[place]}\n{sections[0]}", *sections[1:]]
    assert titles(txt(lines_of([line for part in parts for line in part]))) == TITLES

    pages = [f"<h1>{title}</h1>{markup(chinese_chapter(title, 30))}" for title in TITLES]
    inner = (f"<h2>{each}</h2>{markup(chinese_chapter(each, 30))}" for each in sections)
    pages[place] = f"<h1>{TITLES[place]}</h1>{''.join(inner)}"
    assert titles(epub(*pages)) == TITLES


@pytest.mark.parametrize("sections", [[5, 1, 6, 1, 1, 7], [3, 4, 2, 5, 3, 2]], ids=["most", "all"])
def test_many_stories_of_a_collection_may_have_sections(sections):
    headings = []
    for title, count in zip(TITLES, sections, strict=True):
        first, *others = SPELLINGS["roman"][:count] if count > 1 else [""]
        headings += [f"\n\n{title}\n{first}".rstrip("\n"), *others]
    assert titles(txt(lines_of(headings))) == TITLES


def test_a_title_that_begins_with_a_number_is_not_a_section():
    names = ["三个客人", "两封信", "雨夜", "渡口", "归来", "晚钟"]
    headings = [each for name in names for each in (f"\n{name}\n一", "二", "三")]
    assert titles(txt(["目录", *names, *lines_of(headings)])) == names


def test_the_titled_parts_of_a_novel_are_no_stories():
    parts = [(f"\n\nPart {n}\n\n\n{title}\nI", "II") for n, title in enumerate(TITLES, 1)]
    assert titles(txt(lines_of([each for part in parts for each in part]))) == ["I", "II"] * 6


def test_a_count_goes_on_without_its_word_and_the_first_story_s_sections_stay_in_it():
    cases = ["CASE I. THE QUAY", "CASE II. THE BELL", "CASE III. RAIN"]
    rest = ["IV. THE TOWER", "V. HOME", "VI. WIND"]
    assert titles(txt(lines_of([f"{cases[0]}\nI.", "II.", *cases[1:], *rest]))) == cases + rest


def test_plain_titles_are_found_by_the_contents():
    assert titles(txt([*TITLES, *lines_of(["远方\n" + TITLES[0], *TITLES[1:]])]))[-5:] == TITLES[1:]


@pytest.mark.parametrize(
    ("inside", "after", "found"),
    [([], ["婚礼", "十年"], 2), ([], ["婚礼", "附录", "年表"], 1), (["夜里"], ["婚礼"], 0)],
    ids=["extras", "appendix", "subheadings"],
)
def test_titles_after_a_novel_are_chapters_if_set_as_only_its_headings_are(inside, after, found):
    chapters = [f"第{n}章 远行" for n in range(1, 25)]
    headings = [f"\n\n{each}" for each in (chapters[0], *inside, *chapters[1:], *after)]
    assert titles(txt(lines_of(headings))) == chapters + after[:found]


def test_a_numbered_title_may_be_wrapped():
    told = textwrap.fill("He counted the boats that were left on the river. " * 9, 70)
    title = "IN WHICH THE FERRY IS LATE, AND THE CLERK OF THE HARBOUR GOES DOWN TO MEET IT"
    headings = [f"{number}. {title}" for number in SPELLINGS["roman"]]
    chapters = (textwrap.fill(each, 70) + "\n" + f"\n\n{told}" * 5 for each in headings)
    assert titles(txt(["The Ferry\n\n\n", "\n\n\n\n".join(chapters)])) == headings


def test_a_book_inside_a_part_opens_its_first_chapter():
    headings = ["Part One\nBook One\nI", "II", "Book Two\nI", "II", "Part Two\nBook Three\nI", "II"]
    chapters = story(txt(lines_of(headings)))
    assert [chapter.title for chapter in chapters] == ["I", "II"] * 3
    assert "Book One" in "".join([chapters[0].heading, *chapters[0].paragraphs])


def test_contents_may_give_the_chapter_word_only_once():
    entries = [f"{n:>9}. The Ferry Is Late Again, and Nobody Minds   {n}9" for n in range(2, 9)]
    contents = ["CHAPTER 1. The Quay      1", *entries]
    headings = ["CHAPTER 1.", "CHAPTER 2."] * 2
    assert titles(txt(["CONTENTS", *contents, *contents, *lines_of(headings)])) == headings


def test_a_novel_among_stories_keeps_its_chapters():
    chapters = [f"第{n}章 远行" for n in range(2, 21)]
    lines = lines_of(["雨夜", "渡口", "旧信", "远方\n第1章 远行", *chapters])
    assert titles(txt(lines)) == ["雨夜", "渡口", "旧信", "远方", *chapters]


@pytest.mark.parametrize(
    "posts",
    [
        ["第1章 甲", "说几句心里话", "第2章 乙", "番外", "第3章 丙"],
        ["1.第1章 甲", "2.关于更新", "3.第2章 乙", "4.第3章 丙"],
        ["[01] 甲", "書籍化のお知らせ", "[02] 乙", "[03] 丙"],
        ["The Quay", "Hiatus announcement", "The Ferry", "Home"],
    ],
)
def test_an_author_s_notice_in_an_epub_is_not_a_chapter(posts):
    pages = (
        f"<h1>{title}</h1>{markup(chinese_chapter(title, 2 if at == 1 else 60))}"
        for at, title in enumerate(posts)
    )
    assert titles(epub(*pages)) == [posts[0], *posts[2:]]


@pytest.mark.parametrize(
    ("headings", "expected"),
    [
        (["2-15 雨夜"], [(2, 15)]),
        (["V2C15: Rain"], [(2, 15)]),
        (["검객 2권 15화"], [(2, 15)]),
        (["120.5 Rain"], [(None, 120)]),
        (["12.10年之约"], [(None, 12)]),
        (["番外 2", "Side Story 3"], [(None, None)] * 2),
        (["One More River"], [(None, None)]),
        (["The Quay", "Room 13", "Home"], [(None, None)] * 3),
        (["7 Days 1", "7 Days 2"], [(None, 1), (None, 2)]),
    ],
)
def test_the_number_among_several(headings, expected):
    assert numbers(*headings) == expected


@pytest.mark.parametrize("headings", [[f"场景·{each}" for each in TITLES], TITLES, ["* * *"] * 6])
def test_a_long_book_of_one_chapter_gets_a_pattern_that_divides_it(headings):
    lines = lines_of(headings, 60)
    warning, hint = one_chapter_warning(read_chapters(txt(lines)))
    assert "counts as chapter 1" in warning
    (pattern,) = shlex.split(hint.partition("--chapter-pattern")[2])
    assert titles(txt(lines, pattern)) == headings


def test_a_short_story_and_a_book_with_chapters_get_no_warning():
    for lines in (chinese_chapter(1, 60), lines_of(headed("{n}|"), 60)):
        assert not list(one_chapter_warning(read_chapters(txt(lines))))


def test_a_heading_in_brackets_is_sent_once():
    for chapter in story(epub(markup(lines_of(headed("[{n:04}] {title}"), 12)))):
        assert (chapter.heading, len(chapter.paragraphs)) == (chapter.title, 12)


@pytest.mark.parametrize(("second", "count"), [([3, 4], 4), ([1, 2], 2)], ids=["on", "sections"])
def test_the_files_of_a_folder_may_have_several_chapters(second, count):
    days = {"a.txt": [1, 2], "b.txt": second}
    files = {name: "\n".join(lines_of(headed("{n}|{title}", its))) for name, its in days.items()}
    assert len(story(Source("days.zip", zipped(files), "utf-8"))) == count


def test_a_book_that_was_stored_as_one_chapter_is_written_as_one():
    lines = lines_of([f"~ {n} ~\n{title}" for n, title in enumerate(TITLES, 1)], 12)
    stored = [Block(Kind.PROSE, (line,), (russian(line),)) for line in lines]
    written = write_book(replace(txt(lines), version=1), [stored], PAIR, "out.txt", left_out=None)
    assert written.decode() == "\n\n".join(map(russian, lines)) + "\n"

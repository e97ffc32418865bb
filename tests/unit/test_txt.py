import re
import textwrap

import pytest

from config.errors import InputError
from tests.support.books import chinese_book, chinese_chapter, shared
from waves.book import Kind, SourceChapter
from waves.chapters.headings import find_headings
from waves.chapters.site_lines import without_site_lines
from waves.formats.common.encodings import decode
from waves.formats.txt.reader import read_txt
from waves.language.detect import detect_language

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
        "第1幕 出会い",
        "Ch. 1",
        "Ch.12 - The Quay",
        "제1화 비 오는 밤",
        "Chương 3: Mưa đêm",
        "第１２话：雨",
        "第壹佰章 雨夜",
        "Chapter the First",
        "Episode 7",
        "Side Story 2: Rain",
        "第 十 二 章 雨夜",
        "プロローグ",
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
        "第三章完",
        "Part of him wanted to stay.",
        "Book two was missing",
        "Extra! Extra!",
        "第一部电影很好看",
        "Часть её осталась там.",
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
        ("（{}）", "（2）"),
        ("{}화", "2화"),
        ("- {} -", "- 2 -"),
        ("第{}节远行的人", "第2节远行的人"),
        ("第{}章 他走了。", "第2章 他走了。"),
        ("{0}.第{0}章 远行", "第2章 远行"),
        ("正文第{}章远行", "第2章远行"),
        ("《远方》 最新章节 第{}章 远行", "第2章 远行"),
        ("## Chapter {}", "Chapter 2"),
        ("第{}章\n远行", "第2章 远行"),
        ("第一章 风起\n第{}話 远行", "第2話 远行"),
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


def under(*headings):
    """A book with a chapter's worth of text under each."""
    return "\n".join(t for n, line in enumerate(headings) for t in (line, *chinese_chapter(n, 30)))


def outline(text, pattern=None):
    chapters = read_txt(text.encode(), "book.txt", "utf-8", pattern)
    return ["-" * chapter.paratext + chapter.title for chapter in chapters]


@pytest.mark.parametrize(
    "headings",
    [
        # Misnumbered, and numbered afresh in each volume.
        ["第1章 甲", "第2章 乙", "第2章 丙", "第14章 丁", "第5章 戊"],
        ["第1章 甲", "第2章 乙", "第1章 丙", "第2章 丁"],
        # Mistyped, where the number shows it to be a heading.
        ["第1章 甲", "第2章 他死了。", "3 丙", "4章 丁", "第5章 戊"],
        # The style changes halfway.
        ["第1章 甲", "第2章 乙", *(f"{n}、丙" for n in range(3, 30))],
        ["楔子", "第一章 甲", "第一章（下）", "番外之旧事", "尾声"],
        ["One", "Two", "Three"],
        ["I. The Quay", "II. The Ferry", "IV. Home", "V. Rain"],
        ["Letter 1", "Letter 2", *(f"Chapter {n}" for n in range(1, 8))],
        ["Part One", "Part Two"],
        ["101 甲", "102 乙", "103 丙"],
    ],
)
def test_every_heading_starts_a_chapter(headings):
    assert outline(under(*headings)) == headings


@pytest.mark.parametrize(
    "stray",
    [
        "第三章是他最喜欢的一章。",
        "第一节 语文",
        "他翻开书 第三章",
        "第2章 乙（第2/3页）",
        "End of 第2章",
        "1、练剑\n2、吃饭\n3、睡觉",
    ],
)
def test_a_line_that_only_resembles_a_heading_stays_in_its_chapter(stray):
    headings = ["第1章 甲", "第2章 乙", "第3章 丙", "第4章 丁"]
    text = under(*headings[:2], stray, *headings[2:])
    assert outline(text) == headings
    assert set(stray.split("\n")) <= set(read(text)[1].paragraphs)


def test_an_author_s_notices_are_paratext_and_take_no_chapter_number():
    text = "远方\n内容简介：\n少年离开了家。\n" + under("第1章 甲") + "\n上架感言\n谢谢大家。\n"
    assert outline(text + under("第2章 乙", "后记")) == [
        "-",
        "第1章 甲",
        "-上架感言",
        "第2章 乙",
        "-后记",
    ]


def test_a_first_chapter_without_a_heading_is_story():
    assert outline(under("远方", "第2章 乙", "第3章 丙")) == ["", "第2章 乙", "第3章 丙"]
    assert outline(under("远方") + "\n后记\n谢谢大家。") == ["", "-后记"]


@pytest.mark.parametrize("entries", [3, 9])
@pytest.mark.parametrize("preface", ["", "\n".join(chinese_chapter("preface", 9)) + "\n"])
def test_contents_may_list_more_than_the_file_has_and_run_into_a_preface(entries, preface):
    contents = "".join(f"第{n}章 远行……{n * 7}\n" for n in range(1, entries + 1))
    headings = ["第一章 远行", "第二章 远行", "第三章 远行"]
    assert outline(f"目录\n{contents}{preface}{under(*headings)}") == ["-", *headings]


def test_contents_may_open_with_the_latest_chapters():
    headings = [f"第{n}章 远行" for n in range(1, 10)]
    text = "\n".join([*headings[:-4:-1], *headings, under(*headings)])
    assert outline(text) == ["-", *headings]


def test_a_wrapped_line_that_begins_like_a_heading_is_not_one():
    mention = (
        "He had read as far as he could that night, and had stopped short at\nChapter 7. Rain."
    )
    lines = ["Chapter 1", *[textwrap.fill(ENGLISH, 70)] * 3, mention, "Chapter 2", ENGLISH]
    assert outline("\n\n".join(lines)) == ["Chapter 1", "Chapter 2"]


def test_contents_at_the_end_are_back_matter():
    headings = [f"Глава {n}" for n in range(1, 5)]
    text = "\n".join([under(*headings), "Оглавление", *headings])
    assert outline(text) == [*headings, "-Оглавление"]


@pytest.mark.parametrize("style", [" " * 30 + "{}", "\n\n{}"])
def test_stories_are_found_by_where_their_titles_stand(style):
    titles = ["雨", "渡口", "旧信", "归来", "晚钟", "白塔"]
    lines = [style.format(title) for title in titles]
    # One story has numbered chapters of its own.
    lines[3:3] = ["第一章 甲", "第二章 乙"]
    assert outline(under(*lines)) == titles


def test_a_pattern_overrides_the_rules():
    text = under("第1章 甲", "场景·渡口", "第2章 乙", "场景·旧信")
    assert outline(text, "^场景") == ["-", "场景·渡口", "场景·旧信"]


@pytest.mark.parametrize(("pattern", "cause"), [("(", "not a regular"), ("^幕", "matches no line")])
def test_a_useless_pattern_is_refused(pattern, cause):
    with pytest.raises(InputError, match=cause):
        outline(under("第1章"), pattern)


def test_a_site_s_links_and_repeated_adverts_are_left_out_and_listed():
    junk = [
        "请记住本站域名：www.example.com",
        "上一章 ← 章节目录 → 下一章",
        "下一章：第9章 归来",
        "（本章完）",
    ]
    story = ["“下一页。”", "他打开了 www.example.com。", "欲知后事如何，且听下回分解。"]
    text = "".join(
        "<br/>\n".join(
            [f"第{n}章 远行", f"&nbsp;&nbsp;他走了{n}天。", *story[n == 1 :: 2], *junk, ""]
        )
        for n in (1, 2, 3)
    )
    chapters = without_site_lines(read(text))
    assert [list(chapter.removed) for chapter in chapters] == [junk] * 3
    assert chapters[0].paragraphs == ("他走了1天。", story[1])
    assert chapters[1].paragraphs == ("他走了2天。", story[0], story[2])


def test_a_heading_said_twice_is_one_chapter():
    (chapter,) = read(under("第1章 远行\n更新时间：2019-03-01\n第一章 远行"))
    assert (chapter.title, chapter.kinds) == ("第1章 远行", {1: Kind.HEADING})


def test_aozora_markup():
    rule = "-" * 55
    front, first, second, back = read(
        f"雨\n作者\n\n{rule}\n【テキスト中に現れる記号について】\n《》：ルビ\n{rule}\n"
        "［＃３字下げ］朝［＃「朝」は中見出し］\n［＃ここから２字下げ］\n"
        "　その｜渡船《わたしぶね》は遅れた［＃「遅れた」に傍点］。\n［＃ここで字下げ終わり］\n"
        "［＃中見出し］夜［＃中見出し終わり］\n"
        "※［＃「木＋世」、第3水準1-85-56］と※［＃「口＋世」、U+546D、12-3］と※［＃「雨＋犬」、12-4］。\n"
        "底本：「雨」\n入力：某"
    )
    assert (front.paragraphs, front.paratext, back.paratext) == (("雨", "作者"), True, True)
    assert (first.heading, first.paragraphs) == ("朝", ("その渡船は遅れた。",))
    assert (second.heading, second.paragraphs) == ("夜", ("枻と呭と※（雨＋犬）。",))


def test_only_readings_are_taken_from_double_brackets_elsewhere():
    (chapter,) = read(
        "彼は魔法《まほう》と｜火球《ファイア》と技能《ヒール》を覚えた。\n他读《论语》。"
    )
    assert chapter.paragraphs == ("彼は魔法と火球と技能《ヒール》を覚えた。", "他读《论语》。")


def test_a_gutenberg_licence_is_paratext_whatever_headings_it_has():
    mark = "*** {} OF THE PROJECT GUTENBERG EBOOK RAIN ***"
    text = "\n".join(
        ["Title: Rain", mark.format("START"), ENGLISH, mark.format("END"), "Chapter 1"]
    )
    assert outline(text) == ["-", "", "-"]


@pytest.mark.parametrize("line_end", ["\n", "\n\n"])
@pytest.mark.parametrize(
    ("paragraph", "width", "lead"),
    [(RUSSIAN, 60, "   "), ("".join(chinese_chapter(0, 3)), 30, "　　")],
)
def test_wrapped_paragraphs_marked_only_by_an_indent(paragraph, width, lead, line_end):
    wrapped = textwrap.wrap(paragraph, width, initial_indent=lead) * 4
    assert read(line_end.join(wrapped))[0].paragraphs == (paragraph,) * 4


def test_gaps_are_counted_from_what_is_usual():
    lines = chinese_chapter("gaps")
    lines[5] = "\n" + lines[5]
    assert read("\n".join(lines))[0].gaps == read("\n\n".join(lines))[0].gaps == {5}


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("en_austen_pride.txt", 61),
        ("en_carroll_alice.txt", 12),
        ("ja_akutagawa_rashomon.sjis.txt", 1),
        ("ja_soseki_botchan.sjis.txt", 11),
        ("ru_lermontov_geroy.badtypography.txt", 5),
        ("ru_pushkin_kapitanskaya_dochka.txt", 15),
        ("ru_turgenev_ottsy_i_deti.txt", 28),
        ("zh_fengshenyanyi.big5.txt", 100),
        ("zh_hongloumeng.utf8.txt", 120),
        ("zh_luxun_panghuang.utf8.txt", 8),
        ("zh_xiyouji.gbk.txt", 100),
    ],
)
def test_real_books_give_their_chapters_and_lose_no_character(name, count):
    text = decode(shared(f"books/{name}").read_bytes(), name)
    chapters = without_site_lines(read_txt(text.encode(), name, "utf-8"))
    assert detect_language(chapters).tag == name[:2]
    assert sum(not chapter.paratext for chapter in chapters) == count
    kept = "".join(t for chapter in chapters for t in (chapter.heading or "", *chapter.paragraphs))
    if name.startswith("ja"):
        # Without the legend, ruby and notes, and the few characters that notes stand for.
        text = re.sub(r"(?s)-{50,}.*?-{50,}|《.*?》|｜|※?［＃.*?］", "", text)
        kept = re.sub("[扭眶]", "", kept)
    for line in {line for chapter in chapters for line in chapter.removed}:
        text, kept = text.replace(line, ""), kept.replace(line, "")
    assert "".join(kept.split()) == "".join(text.split())


@pytest.mark.parametrize("name", ["en_carroll_alice.txt", "zh_luxun_panghuang.utf8.txt"])
@pytest.mark.parametrize("line_end", ["  \r", "\n\n"])
def test_a_wrapped_book_saved_another_way_is_the_same_book(name, line_end):
    lines = decode(shared(f"books/{name}").read_bytes(), name).splitlines()
    one, other = (read_txt(end.join(lines).encode(), name, "utf-8") for end in (line_end, "\n"))
    assert one == other


@pytest.mark.parametrize(
    ("sentence", "code"),
    [
        ("他在雨里站了很久，然后推开那扇沉重的门。", "zh"),
        ("彼は雨の中に長いあいだ立っていたが、やがて重い扉を押し開けた。", "ja"),
        ("그는 빗속에 오래 서 있다가 무거운 문(門)을 밀어 열었다.", "ko"),
        ("He stood for a long time in the rain under the sign 福来客栈, and then went in.", "en"),
    ],
)
def test_a_script_tells_the_language_only_where_it_fills_the_text(sentence, code):
    assert detect_language([SourceChapter(None, "", (sentence,) * 30)]).code == code

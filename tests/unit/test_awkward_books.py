"""Books as scrapers, converters and old libraries leave them."""

import io
import textwrap

import docx
import pytest
from docx.oxml import parse_xml

from tests.support.books import chinese_chapter
from tests.support.formats import FILLER, epub, fb2, markup_of, story, texts, translated, zipped
from waves.book import Kind
from waves.formats.any_format import Source, read_chapters
from waves.formats.docx.paragraph import WORD


def under(*headings, indent=""):
    return "".join(
        f"{heading}\n" + "".join(f"{indent}{text}\n" for text in chinese_chapter(number, 40))
        for number, heading in enumerate(headings)
    )


def txt(text):
    return Source("book.txt", text.encode(), "utf-8")


def titles(source):
    return [chapter.title for chapter in story(source)]


@pytest.mark.parametrize(
    "headings",
    [
        ["第1章 甲", "第2章 完", "第3章 乙", "第4章 终"],
        ["第1章 甲", "第2-3章 乙", "第4、5章 丙", "第6章 丁"],
        ["第1章 甲", "第3章 他死了。", "第4章 丙"],
        ["001 雨", "002 风", "003 2008年", "004 他说：“好”", "005 好。", "006 山", "007 河"],
        ["ДЕЙСТВИЕ ПЕРВОЕ", "ДЕЙСТВИЕ ВТОРОЕ"],
        ["Первая глава", "Вторая глава"],
        ["Глава первая", "Глава пятая, в которой он ушёл"],
        ["Day 1", "Day 2", "Day 3"],
    ],
)
def test_odd_headings_start_chapters(headings):
    assert titles(txt(under(*headings))) == headings


@pytest.mark.parametrize(
    ("headings", "wanted"),
    [
        (["☆、初见", "☆、再见！", "☆、离别"], ["初见", "再见！", "离别"]),
        (["正文 第1章 甲"], ["第1章 甲"]),
        (
            ["远方 第1章", "远方 第2章", "远方 番外", "远方 第3章"],
            ["第1章", "第2章", "番外", "第3章"],
        ),
        (
            ["第一章 旅\nプロローグ", "1話 雨", "2話 風", "第二章 都\n3話 山", "4話 終わり。"],
            ["プロローグ", "1話 雨", "2話 風", "3話 山", "4話 終わり。"],
        ),
        (["I", "II", "ЭПИЛОГ\nI", "II"], ["I", "II", "I", "II"]),
        (
            ["DAY I. RAIN\nI.", "II.", *(f"DAY {n}. SUN" for n in ("II", "III", "IV", "V"))],
            ["DAY I. RAIN", *(f"DAY {n}. SUN" for n in ("II", "III", "IV", "V"))],
        ),
        (
            ["Выстрел\n\nI\n", "II\n", "Метель\n", "Гроза\n", "Дорога\n", "Дом\n"],
            ["Выстрел", "Метель", "Гроза", "Дорога", "Дом"],
        ),
    ],
)
def test_layouts_of_sites_and_libraries(headings, wanted):
    assert titles(txt(under(*headings))) == wanted


def test_a_title_behind_the_usual_junk_is_an_inner_heading():
    chapters = story(txt(under("《》 第1回", "《》 第2回", "《》 附录 江流僧", "《》 第3回")))
    assert [chapter.title for chapter in chapters] == ["第1回", "第2回", "第3回"]
    assert chapters[1].kinds[chapters[1].paragraphs.index("附录 江流僧")] is Kind.HEADING


@pytest.mark.parametrize("line", ["简介：", "　　目录", "　　第二部：炼气篇", "Book 1: Fire Magic"])
def test_a_panel_in_the_story_ends_no_chapter(line):
    chapters = read_chapters(txt(under("第1章 甲", line, "第2章 乙", indent="　　")))
    assert [chapter.title for chapter in chapters] == ["第1章 甲", "第2章 乙"]
    assert line.strip() in chapters[0].paragraphs


def test_a_chapter_called_introduction_is_story():
    first, _ = read_chapters(txt(under("Chapter 1\nIntroduction", "Chapter 2")))
    assert (first.title, first.paratext) == ("Chapter 1", False)


def wrapped(*headings):
    text = "The ferry was late again, and the old man had nothing left to say to the gulls. " * 4
    paragraphs = (each for heading in headings for each in (heading, *[text] * 5))
    return "\n\n".join(textwrap.fill(paragraph, 70) for paragraph in paragraphs)


def test_a_wrapped_title_is_whole_and_a_paragraph_that_opens_like_one_is_not_a_title():
    long = "CHAPTER 2. Of the Ferry, of Those Who Waited for It, and of What They Said to the Gulls"
    paragraph = "CHAPTER I. (Gulls).--" + "These birds follow the ferry for its scraps. " * 8
    headings = ["CHAPTER 1. The Quay", long, "CHAPTER 3. Home"]
    assert titles(txt(wrapped(*headings[:2], paragraph, headings[2]))) == headings


def test_parts_in_the_contents_are_not_chapters():
    entries = "".join(f" {n}.  THE OLD MAN AND THE FERRY . . . . . {n}0\n" for n in range(1, 7))
    contents = f"CONTENTS\n\nPART ONE\n{entries}\nPART TWO\n{entries}\n"
    text = f"{contents}PART ONE\n\n{wrapped('1', '2')}\n\nPART TWO\n\n{wrapped('3', '4')}"
    assert titles(txt(text)) == ["1", "2", "3", "4"]


def test_a_syosetu_backup():
    labels = "----- 第{}部分開始 -----\n{}【サブタイトル】\n{}\n\n【本文】"
    headings = labels.format(1, "【第1章】\n旅\n\n", "出会い"), labels.format(2, "", "別れ。")
    chapters = story(txt("【タイトル】\n剣\n" + under(*headings)))
    assert [chapter.heading for chapter in chapters] == ["旅 出会い", "別れ。"]
    assert list(chapters[0].paragraphs) == list(chinese_chapter(0, 40))


def test_no_break_spaces_and_typographic_entities_are_plain_text():
    saved = "Chapter\xa01\n&ldquo;A\xa0&lt;b&gt;&hellip;&rdquo;\n"
    assert read_chapters(txt(saved)) == read_chapters(txt("Chapter 1\n“A &lt;b&gt;…”\n"))


def listed(*headings, missing=()):
    items = (
        f'<li><a href="{number}.xhtml">{heading}</a></li>'
        for number, heading in enumerate(headings, 1)
        if heading not in missing
    )
    return epub(*(f"<h2>{heading}</h2>{FILLER}" for heading in headings), contents="".join(items))


def test_notices_in_an_epub_take_no_chapter_number():
    assert titles(listed("前言", "第1章", "上架感言", "第2章", "后记")) == ["第1章", "第2章"]


def test_a_chapter_may_be_called_cover():
    assert titles(listed("Cover", "Rain", "Cover", "Home", "Index")) == ["Rain", "Cover", "Home"]


def test_numbered_chapters_that_the_contents_lack_are_found():
    headings = [f"第{number}章 雨" for number in range(1, 8)]
    assert titles(listed(*headings, missing=headings[::6])) == headings


def test_an_epilogue_filed_under_back_matter_is_story():
    epilogue = f'<section epub:type="backmatter epilogue"><h1>尾声</h1>{FILLER}</section>'
    assert titles(epub(f"<h1>第一章</h1>{FILLER}", epilogue)) == ["第一章", "尾声"]


def test_a_folder_s_short_files_are_read_like_the_rest():
    files = {
        "1.txt": under("第1章 雨"),
        "2.txt": "请假条\n今天请假。",
        "3.txt": "第2章 风\n他走了。",
        "第3章 雷.txt": "“谁”\n他问。",
    }
    source = Source("book.zip", zipped({name: text.encode("gbk") for name, text in files.items()}))
    assert titles(source) == ["第1章 雨", "第2章 风", "第3章 雷"]


def test_untitled_sections_of_an_fb2_are_chapters_and_its_notes_are_not():
    body = f'<section>{FILLER}</section><section>{FILLER}<p><a type="note" l:href="#n">1</a></p>'
    notes = '<body name="Сноски"><section id="n"><title><p>1</p></title><p>注</p></section></body>'
    assert titles(fb2(f"{body}</section>", notes)) == ["", ""]


def test_loose_text_and_control_characters_in_an_fb2():
    source = fb2("<section>雨停了。<p>他&#12;走了。</p>她来了。</section>")
    assert texts(story(source)[0]) == ["雨停了。", "他 走了。", "她来了。"]
    assert "她" not in markup_of(translated(source))


def test_markdown_that_opens_with_a_rule_has_no_front_matter():
    source = Source("book.md", "---\n\n他走了。\n\n---\n\n她来了。\n".encode())
    assert "他" not in translated(source).decode()


@pytest.mark.parametrize("space", ["\xa0", "\u3000", "\u202f"])
def test_any_space_follows_the_marks_of_a_markdown_heading(space):
    source = Source("book.md", f"#{space}下山\n\n他走了。\n\n#{space}渡口\n\n她来了。\n".encode())
    assert titles(source) == ["下山", "渡口"]
    assert translated(source, translate=lambda _: "да").decode() == "# да\n\nда\n\n# да\n\nда\n"


def test_a_description_in_front_matter_is_translated():
    source = Source("book.md", "---\ndescription: 故事\ntags: [雨]\n---\n他走了。\n".encode())
    assert translated(source, translate=lambda _: "да").decode() == (
        '---\ndescription: "да"\ntags: [雨]\n---\nда\n'
    )


def test_task_boxes_and_alerts_stay_markup():
    source = Source("book.md", "- [x] 买剑\n\n> [!NOTE]\n> 小心。\n".encode())
    assert translated(source, translate=lambda _: "да").decode() == "- [x] да\n\n> [!NOTE]\n> да\n"


def word(runs):
    document, file = docx.Document(), io.BytesIO()
    document.element.body.insert(0, parse_xml(f'<w:p xmlns:w="{WORD}" xmlns:mc="mc">{runs}</w:p>'))
    document.save(file)
    return Source("book.docx", file.getvalue())


def test_a_text_box_is_read_once():
    box = "<w:txbxContent><w:p><w:r><w:t>告示</w:t></w:r></w:p></w:txbxContent>"
    both = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    source = word(
        f"<w:r><w:t>他走了。</w:t><mc:AlternateContent>{both}</mc:AlternateContent></w:r>"
    )
    assert texts(story(source)[0]) == ["他走了。", "告示"]


def test_a_cross_reference_is_translated():
    mark = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    code, shown = "<w:r><w:instrText> REF _Ref1 </w:instrText></w:r>", "<w:r><w:t>雨夜</w:t></w:r>"
    field = mark("begin") + code + mark("separate") + shown + mark("end")
    markup = markup_of(translated(word(f"<w:r><w:t>见</w:t></w:r>{field}")))
    assert "REF _Ref1" in markup
    assert "雨夜" not in markup


def test_a_serial_s_first_chapters_are_read_the_same_as_it_grows():
    headings = ["楔子", "第一卷 风\n第1章 雨", "第2章 他死了。", "上架感言", "第3章 山", "番外"]
    whole, *earlier = (
        read_chapters(txt("远方\n作者：某人\n" + under(*headings[:count], indent="　　")))
        for count in range(len(headings), 0, -1)
    )
    assert all(chapters == whole[: len(chapters)] for chapters in earlier)

"""What is left out as a web site's, and what only sounds like it. The lines are model-written."""

import pytest

from tests.support.books import chinese_chapter
from tests.support.formats import PAIR, epub, fb2, markup_of, russian, texts, zipped
from waves.book import Kind, SourceChapter
from waves.chapters.site_lines import site_lines, without_site_lines
from waves.formats.any_format import Source, read_chapters, write_book
from waves.layout import Block

ADVERT = "请记住本书首发域名：www.example.com"
LINKS = "上一章 | 返回目录 | 下一章"
PLACES = {"top": 0, "middle": 2, "bottom": 4}


def book(*lines, place="bottom", chapters=3, only=None):
    """Each chapter has the lines, or `only` those with these numbers."""
    made = []
    for number in range(1, chapters + 1):
        own = chinese_chapter(f"site {number}", 4)
        at = PLACES[place]
        own[at:at] = [line.format(n=number) for line in lines if number in (only or [number])]
        made.append(SourceChapter(f"第{number}章 远行", f"第{number}章 远行", tuple(own)))
    return made


def removed(chapters):
    return [list(chapter.removed) for chapter in without_site_lines(chapters)]


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(
    "line",
    [
        "他根本站不起来。",
        "老人根本站不稳，只好扶着墙。",
        "本站停车两分钟，请乘客不要下车。",
        "请记住，本站不会有人下车。",
        "【本站是终点站，请点击屏幕确认】",
        "下一页：快跑！它就在你身后！",
        "下一页：别回头",
        "上一页，下一页，上一页……",
        "他打开网站，点击最新章节。",
        "林远打开了 www.example.com。",
        "“请记住本站域名：www.example.com”",
        "这本书首发那天下着雨，书店门口排着长队。",
        "这本书由祖父整理。",
        "欲知后事如何，且听下回分解。",
        "远行",
        "The ring had been stolen from the queen.",
        "She read the latest chapter twice.",
        "Nobody could read the sign at the site.",
        "Visit the site of the murder.",
        "Tom opened the website and clicked the latest chapter.",
        "林远打开小说网站，最新章节还没有更新。",
        "【叮！最新章节已更新，请宿主阅读】",
        "【APP更新完成，请点击查看任务】",
        "[Website update: report to the gate]",
        "林远点开网站，最新章节还没更新……",
        "Dig site report, day 3",
        "下一节：数学",
        "前へ、前へ",
        "上一页、下一页、上一页",
        "Next page:",
        "Next chapter: the one where everybody dies!",
        "Home",
        "Назад! Вперёд!",
        "— Читайте новые главы на нашем сайте, — сказал робот.",
        "Следующая страница: беги, оно за тобой",
    ],
)
def test_a_line_of_the_story_stays_however_often_it_comes(line, place):
    assert removed(book(line, place=place, chapters=5)) == [[]] * 5


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(
    "line",
    [
        LINKS,
        "（本章完）",
        "返回目录",
        "下一章：第{n}章 归来",
        "← Previous Chapter · Index · Next Chapter →",
        "Предыдущая глава | Оглавление",
        ADVERT,
        "请记住本站域名：example.org",
        "天才一秒记住本站地址：m.example.cc",
        "手机用户请浏览阅读，更优质的阅读体验。",
        "本章未完，请点击下一页继续阅读",
        "【本章未完，点击下一页继续阅读】",
        "ｗｗｗ．ｅｘａｍｐｌｅ．ｃｏｍ 小说免费阅读",
        "章节错误，点此举报(免注册)",
        "这个章节后面还有哦，请点击下一页继续阅读！",
        "이전화 | 목록 | 다음화",
        "<< 前へ 次へ >>",
        "笔趣阁最快更新，无弹窗！",
        "最新章节请到 http://example.net/book/{n}.html",
        "Read the latest chapters at example.org",
        "This story has been stolen from Royal Road. If you read it elsewhere, report it.",
        "Читайте новые главы на сайте example.ru",
    ],
)
def test_a_site_s_line_goes_wherever_it_recurs(line, place):
    assert removed(book(line, place=place)) == [[line.format(n=n)] for n in (1, 2, 3)]


@pytest.mark.parametrize(
    "line",
    [
        "下一页",
        "PREV TOC NEXT",
        "Next chapter: The Ferry {n}",
        "www.example.com",
        "更多精彩小说尽在 example.com",
        "请收藏本站",
        "首页 > 玄幻 > 远行",
        "Like this:",
        "Support us on Patreon!",
    ],
)
def test_a_doubtful_line_goes_only_from_the_edge_of_chapter_after_chapter(line):
    assert all(removed(book(line)))
    assert all(removed(book(line, place="top")))
    assert not any(removed(book(line, place="middle")))
    assert not any(removed(book(line, chapters=2)))
    assert not any(removed(book(line, chapters=30, only=(3, 14, 25))))


def test_links_need_no_repeats_but_an_advert_does():
    assert removed(book("上一页", "下一页", place="middle", chapters=1)) == [["上一页", "下一页"]]
    assert removed(book(ADVERT, "下一章", chapters=1)) == [["下一章"]]
    assert removed(book("下一章", place="middle", chapters=1)) == [[]]


def test_what_the_book_dropped_before_needs_no_repeats():
    before = [ADVERT, "example.com/12", "他根本站不起来。"]
    assert site_lines(book("他根本站不起来。", ADVERT, "example.com/13", chapters=1), before) == [
        {5, 6}
    ]


def test_a_footer_goes_with_its_links_and_a_refrain_stays():
    lines = ["且听下回分解", LINKS, "Sponsored", "雨还在下。"]
    assert removed(book(*lines)) == [[LINKS, "Sponsored"]] * 3
    assert removed(book(ADVERT, "且听下回分解", "（本章完）")) == [[ADVERT, "（本章完）"]] * 3
    assert removed(book("下一页", "快跑")) == [[]] * 3


def test_chapters_that_are_all_alike_lose_only_their_links():
    alike = [SourceChapter(None, "", ("春眠不觉晓", "处处闻啼鸟", LINKS))] * 3
    assert removed(alike) == [[LINKS]] * 3


def test_a_heading_s_double_goes_only_from_under_it():
    assert removed(book("第{n}章　远行", place="top", chapters=1)) == [["第1章 远行"]]
    assert removed(book("第{n}章 远行", place="middle", chapters=1)) == [[]]
    assert removed(book("第{n}章 远行之前", place="top", chapters=1)) == [[]]


def lines_of(chapters):
    return [[chapter.heading, *chapter.paragraphs] for chapter in chapters]


def tagged(lines, heading):
    return heading.format(lines[0]) + "".join(f"<p>{line}</p>" for line in lines[1:])


def folder(chapters, suffix, join):
    files = {f"{n}.{suffix}": join(lines) for n, lines in enumerate(chapters)}
    return Source("book.zip", zipped(files))


def markdown(lines):
    return "# " + "\n\n".join(lines) + "\n\n"


def as_txt(chapters):
    return Source("book.txt", "\n".join(line for each in chapters for line in each).encode())


def as_docx(chapters):
    source = as_txt(chapters)
    same = [[Block(Kind.PROSE, (line,), (line,)) for line in each] for each in chapters]
    return Source("book.docx", write_book(source, same, PAIR, "book.docx"))


CONTAINERS = {
    "txt": as_txt,
    "epub": lambda book: epub(*(tagged(each, "<h1>{}</h1>") for each in book)),
    "epub of breaks": lambda book: epub(
        *(f"<h1>{each[0]}</h1>{'<br/><br/>'.join(each[1:])}" for each in book)
    ),
    "fb2": lambda book: fb2(
        "".join(f"<section>{tagged(each, '<title><p>{}</p></title>')}</section>" for each in book)
    ),
    "docx": as_docx,
    "md": lambda book: Source("book.md", "".join(map(markdown, book)).encode()),
    "folder": lambda book: folder(book, "txt", "\n".join),
    "folder of md": lambda book: folder(book, "md", markdown),
    "folder of html": lambda book: folder(book, "html", lambda e: tagged(e, "<h1>{}</h1>")),
}


def written(source, chapters, name, left_out):
    blocks = [[Block(Kind.PROSE, (t,), (russian(t),)) for t in texts(each)] for each in chapters]
    return write_book(source, blocks, PAIR, name, left_out=left_out)


@pytest.mark.parametrize("container", CONTAINERS)
def test_every_container_loses_the_same_lines_and_its_translation_lacks_them(container):
    lines = lines_of(book("他根本站不起来。", ADVERT, LINKS))
    source = CONTAINERS[container]([[each[0], *each] for each in lines])
    chapters = without_site_lines(read_chapters(source))
    story = [chapter for chapter in chapters if not chapter.paratext]
    assert [list(chapter.removed) for chapter in story] == [[e[0], ADVERT, LINKS] for e in lines]
    assert lines_of(story) == [each[:-2] for each in lines]

    left_out = {line for chapter in chapters for line in chapter.removed}
    for name in {source.name.replace(".zip", ".md"), "book.txt"}:
        markup = markup_of(written(source, chapters, name, left_out))
        assert markup.count(russian("他根本站不起来。")) == 3
        assert not any(text in markup for text in ("PARTIAL", "首发", "上一章", "远行"))


def test_a_line_stays_in_the_chapter_that_has_it_and_goes_from_the_next():
    source = CONTAINERS["epub"](lines_of(book(ADVERT)))
    whole = read_chapters(source)
    mixed = [*whole[:-1], without_site_lines(whole)[-1]]
    markup = markup_of(written(source, mixed, "book.epub", [ADVERT]))
    assert (markup.count(russian(ADVERT)), markup.count("首发")) == (2, 0)


def test_a_line_of_real_links_goes_and_its_anchor_stays():
    links = '<p><a id="end"></a><a href="1.xhtml">上一章</a> | <a href="1.xhtml">下一章</a></p>'
    source = epub(*(tagged(each, "<h1>{}</h1>") + links for each in lines_of(book())))
    chapters = without_site_lines(read_chapters(source))
    markup = markup_of(written(source, chapters, "book.epub", chapters[-1].removed))
    assert markup.count('id="end"') == 3
    assert not any(text in markup for text in ("上一章", "→", "PARTIAL"))


@pytest.mark.parametrize("tag", ["p", "h2"])
def test_the_contents_are_translated_when_they_name_the_heading_s_double(tag):
    lines = lines_of(book())
    pages = (tagged(e, f"<h1>{n}.{{0}}</h1><{tag}>{{0}}</{tag}>") for n, e in enumerate(lines, 1))
    items = (f'<li><a href="{n}.xhtml">{e[0]}</a></li>' for n, e in enumerate(lines, 1))
    source = epub(*pages, contents="".join(items))
    chapters = without_site_lines(read_chapters(source))
    left_out = [line for chapter in chapters for line in chapter.removed]
    assert left_out == [each[0] for each in lines]
    assert "远行" not in markup_of(written(source, chapters, "book.epub", left_out))


def test_a_run_that_kept_no_list_is_written_without_the_lines_that_it_lacks():
    source = as_txt(lines_of(book("他根本站不起来。", ADVERT)))
    text = written(source, book()[1:], "book.txt", None).decode()
    assert text.split("\n\n\n") == [
        "\n\n".join(map(russian, each)) + end
        for each, end in zip(lines_of(book()[1:]), ("", "\n"), strict=True)
    ]


def test_a_notice_behind_a_site_s_counter_takes_no_chapter_number():
    first, second = (tagged(each, "<h1>{}</h1>") for each in lines_of(book(chapters=2)))
    source = epub(first, "<h1>2.请假条</h1><p>今天停更一天。</p>", second)
    assert [each.paratext for each in read_chapters(source)[-3:]] == [False, True, False]

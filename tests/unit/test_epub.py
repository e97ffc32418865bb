import re
from dataclasses import replace
from random import Random

import pytest
from lxml import etree

from config.languages import Pair, language
from tests.support.formats import (
    FILLER,
    PAIR,
    PNG,
    blocks,
    body_of,
    epub,
    markup_of,
    russian,
    story,
    texts,
    translated,
    unzipped,
)
from waves.book import Kind
from waves.formats.any_format import read_chapters, write_book
from waves.layout import Block


def same(text):
    return text


@pytest.mark.parametrize(
    ("body", "sent"),
    [
        ("<p>他<em>没有</em>走。</p>", ["他<1>没有</1>走。"]),
        ('<p><i><span class="x">他没有走。</span></i></p>', ["他没有走。"]),
        ('<p><span class="koboSpan" id="a">他没有</span><a id="b"/>走。</p>', ["他没有走。"]),
        ("<p><b>他</b><b>没有</b>走。</p>", ["<1>他没有</1>走。"]),
        ("<p><ruby>山<rp>(</rp><rt>shān</rt><rp>)</rp></ruby>\n 很高。</p>", ["山很高。"]),
        ('<p>他<sup><a href="#n">1</a></sup>走了。<a href="#m">[注2]</a></p>', ["他<1/>走了。"]),
        (
            "<div>他走了。<br/><br/>她来了。<div>雨停了。</div>天亮了。</div>",
            ["他走了。", "她来了。", "雨停了。", "天亮了。"],
        ),
        ("<p><i>他走了。<br/>她也来了。</i></p>", ["他走了。", "她也来了。"]),
        ("<span><p>他走了。</p><p>她来了。</p></span>", ["他走了。", "她来了。"]),
        ("<p>甲&nbsp;乙&hellip;丙 & 丁&bogus;</p>", ["甲\xa0乙…丙 & 丁&bogus;"]),
        ("<p>他走了。<p>她<b>来</b>了。<br>雨停了。", ["他走了。", "她<1>来</1>了。", "雨停了。"]),
        ("<p>见&lt;1&gt;和<b>二</b>。</p>", ["见<1>和<2>二</2>。"]),
        ("<p>他走了。</p><script>x = '不';</script><pre><code>x = 1;</code></pre>", ["他走了。"]),
        ("<p>他走了。</p><hr/><p>她来了。</p>", ["他走了。", "* * *", "她来了。"]),
    ],
)
def test_what_the_model_is_sent(body, sent):
    assert [text for chapter in story(epub(body)) for text in texts(chapter)] == sent


@pytest.mark.parametrize(
    "body",
    [
        '<p class="a" id="b">他<em>没<b>有</b></em>走<img src="map.png" alt=""/>了。</p>',
        "他走了。<br/><br/>她<i>来</i>了。<div>雨停了。</div>天<b>亮</b>了。<hr/>完。",
        '<table><tr><td>甲</td><td/><td>12</td></tr></table><ul><li><a href="#x">乙</a></li></ul>',
        "<p>见&lt;1&gt;和<b>二</b>&lt;/1&gt;。</p><pre>第一行\n第二行</pre>",
    ],
)
def test_markup_comes_back_as_it_was(body):
    assert body_of(translated(epub(body), translate=same)) == body


def test_a_footnote_in_mid_sentence_keeps_its_link_and_its_way_back():
    body = (
        '<p>他<a id="r" href="#n" epub:type="noteref">1</a>走了。</p>'
        '<aside id="n" epub:type="footnote"><p><a href="#r">1</a>林远舟。</p></aside>'
    )
    assert body_of(translated(epub(body))) == re.sub("[一-龥]+", lambda m: russian(m[0]), body)


def test_damaged_placeholders_lose_no_text_link_image_or_anchor():
    source = epub(
        '<p>他<a id="k" href="2.xhtml">看<i>见</i></a>了<img src="map.png" alt=""/>和'
        '<a id="r" href="#k">1</a>那<b id="m">座</b>山。</p>'
    )
    pieces = [
        f"{a}{n}{b}" for n in range(1, 8) for a, b in ("<>", ("</", ">"), ("< ", " />"), "＜＞")
    ]
    random = Random(1)
    for _ in range(60):
        words = [f"слово{letter}" for letter in "абвг"]
        reply = "".join(w + "".join(random.choices(pieces, k=random.randrange(4))) for w in words)
        markup = body_of(translated(source, translate=lambda _, reply=reply: reply))
        root = etree.fromstring(f"<body>{markup}</body>")
        assert re.sub("[→1 ]", "", "".join(root.itertext())) == "".join(words)
        assert sorted(root.xpath("//@id")) == ["k", "m", "r"]
        assert set(root.xpath("//@href")) == {"2.xhtml", "#k"}
        assert root.xpath("//@src") == ["map.png"]
        assert not root.xpath("//a//a")


def test_language_direction_title_contents_and_alt_text_are_the_targets():
    source = epub(
        '<div><img src="map.png" alt="地图"/></div>',
        f'<h1 lang="zh-CN">第一章 雨</h1>{FILLER}<p>他说<i lang="la">ergo</i>。</p>',
        contents='<li><a href="2.xhtml">第一章\u3000雨</a></li>',
        css="html { -epub-writing-mode: vertical-rl; color: red }",
    )
    data = translated(source)
    markup = markup_of(data)
    assert not re.search("[一-龥]|zh|rtl|vertical", markup)
    assert '<i lang="la">' in markup
    assert f'alt="{russian("地图")}"' in markup
    assert unzipped(data)["book/style.css"].endswith(b"horizontal-tb; color: red }")
    assert unzipped(data)["book/map.png"] == PNG
    # The heading is paid for once, and the contents repeat it.
    assert sum("第一章" in text for c in read_chapters(source) for text in texts(c)) == 1
    assert russian("第一章 雨") in body_of(data, "book/nav.xhtml")


@pytest.mark.parametrize(("target", "kept"), [("ja", "vertical-rl"), ("ar", 'dir="rtl"')])
def test_a_target_that_is_not_left_to_right(target, kept):
    source = epub("<p>他走了。</p>", css="html { writing-mode: vertical-rl }")
    pair = Pair(language("zh"), language(target))
    markup = markup_of(write_book(source, blocks(source), pair, "out.epub"))
    assert kept in markup
    assert 'page-progression-direction="rtl"' in markup


def test_margins_turn_with_the_text_and_emphasis_dots_become_italics():
    css = "body {writing-mode:tb-rl; max-height:9em; line-height:2; margin:1px 2px 3px 4px}"
    css += "p {padding-top:1em} img {height:5em} em {text-emphasis:sesame}"
    assert unzipped(translated(epub("<p>甲</p>", css=css)))["book/style.css"] == (
        b"body {writing-mode:horizontal-tb; max-width:9em; line-height:2; margin:2px 3px 4px 1px}"
        b"p {padding-left:1em} img {height:5em} em {font-style: italic}"
    )


def entry(href, title, inner=""):
    return f'<li><a href="{href}">{title}</a>{inner and f"<ol>{inner}</ol>"}</li>'


@pytest.mark.parametrize(
    ("source", "titles"),
    [
        pytest.param(
            epub(f"<h2>第一章 雨</h2>{FILLER}<h3>一</h3>{FILLER}<h2>第二章 雪</h2>{FILLER}"),
            ["第一章 雨", "第二章 雪"],
            id="many in one file",
        ),
        pytest.param(
            epub(
                f"<h2>雨</h2>{FILLER}",
                FILLER,
                FILLER,
                contents=entry("1.xhtml", "雨") + entry("3.xhtml", "雪"),
            ),
            ["雨", "雪"],
            id="one over two files, and one that only the contents name",
        ),
        pytest.param(
            epub(
                "<h1>第一卷</h1>",
                f"<h2>雨</h2>{FILLER}",
                f"<h2>雪</h2>{FILLER}",
                "<h2>版权信息</h2><p>某某出版社</p>",
                contents=entry("1.xhtml", "第一卷", entry("2.xhtml", "雨") + entry("3.xhtml", "雪"))
                + entry("4.xhtml", "版权信息"),
            ),
            ["雨", "雪"],
            id="a volume and an imprint are not chapters",
        ),
        pytest.param(
            epub(
                "".join(f"<p>第{n}章 雨</p>{FILLER}" for n in "一二三"),
                contents=entry("1.xhtml", "开始"),
            ),
            ["第一章 雨", "第二章 雨", "第三章 雨"],
            id="converted from text",
        ),
    ],
)
def test_chapters_are_what_a_reader_calls_chapters(source, titles):
    assert [chapter.title for chapter in story(source)] == titles


def test_a_pattern_overrides_the_files_own_headings():
    source = epub(f"<h2>第一章</h2><p>◆甲</p>{FILLER}<p>◆乙</p>{FILLER}<h2>第二章</h2>{FILLER}")
    assert [chapter.heading for chapter in story(replace(source, pattern="^◆"))] == ["◆甲", "◆乙"]


def test_only_plain_prose_may_be_reflowed():
    [chapter] = story(
        epub(
            '<p>他走了。</p><p><i>她想。</i></p><p class="epigraph">题记。</p><ul><li>甲</li></ul>'
            "<p>床前明月光，<br/>疑是地上霜。</p><p>◇◇◇</p>"
        )
    )
    kinds = [Kind.FIXED, Kind.NOTE, Kind.FIXED, Kind.VERSE, Kind.VERSE, Kind.BREAK]
    assert chapter.kinds == dict(enumerate(kinds, 1))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            '<p>甲。</p><p>乙。</p><p class="x" id="y">丙。</p>尾。',
            '<p>А</p><p class="x" id="y">Б</p>\n<p class="x">В</p>Г',
        ),
        ("<div>甲。<br/>乙。<br/>丙。<br/>尾。</div>", "<div>А<br/>Б<br/>В<br/>Г</div>"),
    ],
)
def test_paragraphs_merge_and_split(body, expected):
    changes = [(("甲。", "乙。"), ("А",)), (("丙。",), ("Б", "В")), (("尾。",), ("Г",))]
    chapters = [[Block(Kind.PROSE, *change) for change in changes]]
    assert body_of(write_book(epub(body), chapters, PAIR, "out.epub")) == expected


def test_a_bilingual_book_has_each_anchor_and_picture_once():
    body = '<p id="a">他<i id="b">走</i><img src="map.png" alt=""/>了。</p>'
    markup = body_of(translated(epub(body), bilingual=True))
    assert markup.index('xml:lang="zh">他<i>走</i>了。') < markup.index(russian("他"))
    assert [markup.count(each) for each in ('id="a"', 'id="b"', "<img")] == [1, 1, 1]

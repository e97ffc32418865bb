"""What holds for every format, read or written."""

import base64
import io
import re
from dataclasses import replace
from functools import cache

import docx
import pytest
from lxml import etree

from config.errors import InputError
from tests.support.books import shared
from tests.support.formats import (
    PAIR,
    PNG,
    blocks,
    body_of,
    epub,
    fb2,
    markup_of,
    russian,
    story,
    texts,
    translated,
    unzipped,
    zipped,
)
from waves.book import Kind
from waves.formats.any_format import Source, read_chapters, write_book
from waves.formats.common import archive
from waves.formats.common.archive import pack
from waves.formats.common.match_translation import PARTIAL
from waves.formats.folder.order import natural_order
from waves.language.marks import plain
from waves.layout import Block

OUTPUTS = ["out.epub", "out.fb2", "out.fb2.zip", "out.docx", "out.md", "out.txt"]
RICH = epub(
    '<h1>第一章 雨</h1><p>他<em>没有</em>走<a href="#n" epub:type="noteref">1</a>，见'
    '<a href="2.xhtml">下文</a>和<a href="https://example.org/a">网站</a>。</p>'
    '<p><img src="map.png" alt="地图"/></p><p class="poem">床前明月光<br/>疑是地上霜</p>'
    '<aside id="n" epub:type="footnote"><p>林远舟的注。</p></aside>',
    "<h1>第二章 雪</h1><p>她来了。</p><table><tr><td>甲</td><td>乙</td></tr></table>",
)


@cache
def saved_as(name):
    """The same book in another format."""
    return Source(name, translated(RICH, name, translate=str))


@pytest.mark.parametrize("output", OUTPUTS)
@pytest.mark.parametrize("name", OUTPUTS)
def test_any_format_is_written_from_any(name, output):
    source = saved_as(name)
    data = translated(source, output, notices=["[NOTICE]"])
    markup = markup_of(data)
    assert not re.search("[一-龥]", markup)
    for words in ("第一章 雨", "没有", "下文", "疑是地上霜", "林远舟的注", "她来了", "乙"):
        assert russian(words) in markup
    assert markup.count("[NOTICE]") == 1
    assert data == translated(source, output, notices=["[NOTICE]"])


@pytest.mark.parametrize("output", OUTPUTS[:-1])
def test_a_change_of_format_keeps_chapters_emphasis_verse_pictures_links_and_notes(output):
    """Read back, and written as an EPUB again."""
    source = saved_as(output)
    assert [chapter.title for chapter in story(source)] == ["第一章 雨", "第二章 雪"]
    assert list(story(source)[0].kinds.values()).count(Kind.VERSE) == 2
    data = translated(source, "out.epub", translate=str)
    markup = markup_of(data)
    assert PNG in unzipped(data).values()
    assert "<em>没有</em>" in markup
    assert 'href="https://example.org/a"' in markup
    assert re.search(r'href="(text\d.xhtml#a1|2.xhtml)">下文', markup)
    assert re.search('epub:type="footnote">.*林远舟的注', markup)
    assert "<td>甲</td><td>乙</td>" in markup


@pytest.mark.parametrize("output", OUTPUTS)
@pytest.mark.parametrize("in_place", [True, False])
def test_the_models_text_stays_text(in_place, output):
    source = saved_as(output) if in_place else RICH
    reply = "# <script>а</script> *б* &amp; [в](г) `д` | ]]> _е_ \\"
    data = translated(source, output, translate=lambda t: reply + "\x00" if t == "她来了。" else t)
    assert reply in [text for c in read_chapters(Source(output, data)) for text in texts(c)]


@pytest.mark.parametrize("output", OUTPUTS)
@pytest.mark.parametrize("in_place", [True, False])
def test_a_bilingual_book_has_the_source_and_then_the_translation(in_place, output):
    source = saved_as(output) if in_place else RICH
    markup = markup_of(translated(source, output, bilingual=True))
    assert markup.count("她来了。") == markup.count(russian("她来了。")) == 1
    assert markup.index("她来了。") < markup.index(russian("她来了。"))


@pytest.mark.parametrize("name", OUTPUTS)
def test_paragraphs_merge_and_split(name):
    text = "第一章 雨\n甲走了。\n乙来了。\n丙也没有来。\n"
    source = Source(name, translated(Source("book.txt", text.encode()), name, translate=str))
    changes = [(("甲走了。", "乙来了。"), ("Раз.",)), (("丙也没有来。",), ("Два.", "Три."))]
    *front, [heading, *_] = blocks(source, str)
    chapter = [heading, *(Block(Kind.PROSE, *change) for change in changes)]
    data = write_book(source, [*front, chapter], PAIR, name)
    assert story(Source(name, data))[0].paragraphs == ("Раз.", "Два.", "Три.")


def test_one_chapter_goes_to_its_own_place_though_its_lines_are_in_others():
    source = epub(*(f"<h1>第{number}章</h1><p>嗯。</p>" for number in "一二三"))
    second = blocks(source)[-2:-1]
    data = write_book(source, second, PAIR, "out.epub")
    assert ["嗯" in body_of(data, f"book/{n}.xhtml") for n in (1, 2, 3)] == [True, False, True]
    assert PARTIAL in body_of(data, "book/2.xhtml")
    assert write_book(source, second, PAIR, "out.txt").decode() == russian("第二章\n\n嗯。\n")


def test_text_that_another_release_read_differently_is_neither_lost_nor_misplaced():
    source = epub("<h1>第一章</h1><p>甲。</p><p>乙<b>丙</b>。</p><p>丁。</p>")
    old = {
        "第一章": "Глава",
        "甲。": "А",
        "多。": "Лишнее",
        "<1>乙</1><2/>丙。": "<1>Б</1><2/>В",
        "丁。": "Г",
    }
    chapter = [Block(Kind.PROSE, (text,), (target,)) for text, target in old.items()]
    assert body_of(write_book(source, [chapter], PAIR, "out.epub")) == (
        "<h1>Глава</h1><p>А</p>\n<p>Лишнее</p><p>БВ</p><p>Г</p>"
    )


def test_plain_text_with_contents_and_volumes_comes_out_line_for_line():
    titles = [f"第{number}章 雨{number}" for number in "一二三四"]
    lines = ["目录", *titles, "第一卷 山", *(x for t in titles for x in (t, "见<1>，他走了。"))]
    source = Source("book.txt", "\n".join(lines).encode())
    sent = [text for chapter in read_chapters(source) for text in texts(chapter)]
    assert list(filter(None, translated(source).decode().splitlines())) == list(map(russian, sent))
    assert not re.search("[一-龥]", markup_of(translated(source, "out.epub")))


def test_fb2_keeps_all_that_is_not_text():
    source = fb2(
        '<section id="s"><title><p>第一章</p><p>雨</p></title><epigraph><p>题记</p></epigraph>'
        '<p>他<emphasis>走</emphasis><a l:href="#n" type="note">[1]</a>了。</p><empty-line/>'
        '<image l:href="#i" alt="地图"/><poem><stanza><v>明月光</v></stanza></poem></section>',
        '<body name="notes"><section id="n"><p>注文</p></section></body>'
        f'<binary id="i" content-type="image/png">{base64.b64encode(PNG).decode()}</binary>',
    )
    expected = re.sub("[一-龥]+", lambda words: russian(words[0]), source.data.decode())
    expected = expected.replace("<lang>zh</lang>", "<lang>ru</lang><src-lang>zh</src-lang>")
    written, wanted = (etree.fromstring(each) for each in (translated(source), expected.encode()))
    assert etree.tostring(written) == etree.tostring(wanted)


@pytest.mark.parametrize(
    ("declared", "real"),
    [("gb2312", "gbk"), ("windows-1251", "utf-8"), ("utf-8", "utf-8-sig"), ("utf-8", "utf-16")],
)
def test_fb2_in_other_encodings(declared, real):
    source = fb2("<section><p>他走了，沒有回來。</p></section>")
    data = source.data.decode().replace("utf-8", declared).encode(real)
    assert read_chapters(replace(source, data=data)) == read_chapters(source)


def test_markdown_keeps_all_that_is_not_text():
    text = """---
title: "山路"
tags: [a]
---

第一章
======

他 _没有_ 走[^a]，见[网站](https://example.org "T")、[下文][R]和 `x = 1`。

> 1. 甲
> 2. 乙 ![地图](图/map.png)

| 甲 | 甲 |
|:--|--:|
| 丙\\|丁 | 12 |

<div align="center">居<b>中</b></div>

```python
print("x")
```

    y = 2

　　第一行。
　　这是第二行。

[^a]: 注文。

[R]: https://example.org/r
"""
    expected = re.sub("[一-龥]+(?!/)", lambda words: russian(words[0]), text)
    written = translated(Source("book.md", text.encode())).decode()
    assert written == expected.replace("\u3000", "\u2003")


def test_docx_made_by_another_library_keeps_its_styles_tables_and_pictures():
    document = docx.Document()
    document.add_heading("第一章 雨", 1)
    paragraph = document.add_paragraph()
    for text, italic in [("他", None), ("真的", None), ("没有", True), ("走。", None)]:
        paragraph.add_run(text).italic = italic
    paragraph.runs[1].font.name = "SimSun"
    document.add_picture(io.BytesIO(PNG))
    document.add_table(1, 1).cell(0, 0).text = "表格"
    document.sections[0].header.paragraphs[0].text = "页眉"
    document.save(buffer := io.BytesIO())
    source = Source("book.docx", buffer.getvalue())
    assert story(source)[0].paragraphs == ("他真的<1>没有</1>走。", "表格")

    result = docx.Document(io.BytesIO(translated(source)))
    heading, paragraph = result.paragraphs[:2]
    assert (heading.style.name, heading.text) == ("Heading 1", russian("第一章 雨"))
    assert [(run.text, run.italic) for run in paragraph.runs] == [
        (russian(text), italic)
        for text, italic in [("他真的", None), ("没有", True), ("走。", None)]
    ]
    assert len(result.inline_shapes) == 1
    assert result.tables[0].cell(0, 0).text == russian("表格")
    assert result.sections[0].header.paragraphs[0].text == russian("页眉")


def test_docx_fields_ruby_and_tracked_changes():
    def run(inner):
        return f"<w:r>{inner}</w:r>"

    def field(kind):
        return run(f'<w:fldChar w:fldCharType="{kind}"/>')

    runs = [
        run(
            f"<w:ruby><w:rt>{run('<w:t>shān</w:t>')}</w:rt><w:rubyBase>{run('<w:t>山</w:t>')}</w:rubyBase></w:ruby>"
        ),
        f"<w:ins>{run('<w:t>上</w:t>')}</w:ins><w:del>{run('<w:delText>下</w:delText>')}</w:del>",
        field("begin") + run('<w:instrText> HYPERLINK "https://example.org" </w:instrText>'),
        field("separate") + run("<w:t>有庙</w:t>") + field("end") + run("<w:t>。</w:t>"),
    ]
    files = unzipped(saved_as("out.docx").data)
    old = '<w:r><w:t xml:space="preserve">她来了。</w:t></w:r>'
    files["word/document.xml"] = files["word/document.xml"].decode().replace(old, "".join(runs))
    source = Source("book.docx", zipped(files))
    assert story(source)[1].paragraphs[0] == "山上<1>有庙</1>。"
    markup = markup_of(translated(source, translate=lambda text: russian(plain(text))))
    assert re.findall(r'fldCharType="(\w+)"', markup) == ["begin", "separate", "end"]
    assert "shān" not in markup


def test_another_library_reads_a_new_docx():
    document = docx.Document(io.BytesIO(saved_as("out.docx").data))
    headings = [p.text for p in document.paragraphs if p.style.name == "Heading 1"]
    assert headings == ["第一章 雨", "第二章 雪"]
    assert len(document.inline_shapes) == len(document.tables) == 1


@pytest.mark.parametrize(
    "names",
    [
        ["1.txt", "2.txt", "02b.txt", "10.txt"],
        ["Prologue.md", "Chapter 2.md", "chapter_9.md", "Chapter 10.md", "Epilogue.md"],
        ["楔子.txt", "第二章.txt", "第十章.txt", "第十一章.txt", "第一百零二章.txt", "番外.txt"],
        ["第一卷/9.txt", "第一卷/10.txt", "第二卷/1.txt"],
    ],
)
def test_natural_order(names):
    assert natural_order(reversed(names)) == names


def test_each_file_of_a_folder_is_a_chapter_with_its_own_notes():
    files = {
        "10 归来.txt": "他回来了。\n天亮了。",
        "1.md": "# 雨\n\n他走了[^1]。\n\n![](map.png)\n\n[^1]: 甲注",
        "2.md": "# 雪\n\n她来了[^1]。\n\n[^1]: 乙注",
        "3.html": "<h1>风</h1>起风了。<br>门开了。".encode("utf-16"),
        "4.txt": "\n",
        "简介.txt": "一个故事。",
        "map.png": PNG,
        ".hidden.txt": "不是。",
    }
    source = Source("book.zip", zipped(files))
    assert [chapter.heading for chapter in story(source)] == ["雨", "雪", "风", "归来"]
    assert translated(source, "out.txt", str).decode().endswith("[1] 甲注\n\n[2] 乙注\n")
    assert PNG in unzipped(translated(source, "out.epub")).values()


def encrypted(algorithm):
    return f'<encryption><EncryptionMethod Algorithm="{algorithm}"/></encryption>'


def with_doctype(declarations):
    source = fb2("<section><p>他&a;</p></section>")
    doctype = f"?><!DOCTYPE FictionBook [{declarations}]>".encode()
    return replace(source, data=source.data.replace(b"?>", doctype))


AES = encrypted("http://www.w3.org/2001/04/xmlenc#aes128-cbc")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (
            epub("<p>甲</p>", files={"META-INF/encryption.xml": AES, "META-INF/rights.xml": ""}),
            r"DRM \(Adobe",
        ),
        (epub("<p>甲</p>", files={"../outside.txt": ""}), "leads out"),
        (epub("<div>" * 150 + "甲" + "</div>" * 150), "nesting"),
        (epub("<div>" * 5000 + "甲"), "nesting"),
        (epub('<img src="map.png"/>'), "no text"),
        (
            Source(
                "book.epub",
                pack(unzipped(RICH.data).items(), compress=False).replace(b"IDAT", b"idat"),
            ),
            "map.png",
        ),
        (Source("book.epub", RICH.data[:-100]), "damaged"),
        (Source("book.epub", zipped({"a.txt": "甲"})), "container.xml"),
        (Source("book.docx", b"\xd0\xcf\x11\xe0" + bytes(100)), "password"),
        (Source("book.docx", RICH.data), "no document"),
        (Source("book.md", b"> " * 200 + b"a"), "nesting"),
        (Source("book.md", b"a" + b"[" * 10**5), "nesting"),
        (Source("book.zip", zipped({"1.txt": "甲", "2.pdf": ""})), "2.pdf cannot be a chapter"),
        (Source("book.mobi", b"a"), "convert"),
        (fb2("<section><p>甲</section>"), "not well-formed.*line 4"),
        (with_doctype('<!ENTITY a SYSTEM "secret.txt">'), "entity 'a'"),
        (with_doctype('<!ENTITY b "x"><!ENTITY a "&b;&b;">'), "entity 'b'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_their_cause(source, cause):
    with pytest.raises(InputError, match=cause):
        read_chapters(source)


@pytest.mark.parametrize("limit", ["MEMBERS", "UNPACKED_BYTES", "TEXT_BYTES", "TAGS"])
def test_limits_on_an_archive(monkeypatch, limit):
    monkeypatch.setattr(archive, f"MOST_{limit}", 5)
    with pytest.raises(InputError, match="over the limit"):
        read_chapters(RICH)


def test_an_obfuscated_font_is_not_drm():
    fonts = {"META-INF/encryption.xml": encrypted("http://www.idpf.org/2008/embedding")}
    assert story(epub("<p>甲</p>", files=fonts))[0].paragraphs == ("甲",)


@pytest.mark.parametrize(
    ("name", "chapters"),
    [
        ("epub/calibre_lemon_ja.epub", 1),
        ("epub/gutenberg_alice.epub", 12),
        # The prologue, and seventy more.
        ("epub/haodoo_shuihuzhuan_zh.epub", 71),
        ("epub/idpf_georgia.epub", 10),
        ("epub/idpf_kusamakura.epub", 13),
        ("epub/idpf_wasteland.epub", 5),
        ("epub/standardebooks_jekyll.epub", 10),
        ("books/ru_bulgakov_zapiski_yunogo_vracha.fb2", 7),
        ("books/ru_tolstoy_voyna_i_mir_excerpt.fb2", 6),
    ],
)
def test_chapters_of_real_books(name, chapters):
    path = shared(name)
    assert len(story(Source(path.name, path.read_bytes()))) == chapters

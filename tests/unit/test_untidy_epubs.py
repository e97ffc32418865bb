from dataclasses import replace

import pytest

from config.errors import InputError
from tests.support.formats import PNG, epub, markup_of, story, texts, translated, unzipped, zipped
from waves.formats.any_format import Source, read_chapters, read_with_warnings

ONE, TWO = "<h1>第一章 雨</h1><p>他走了。</p>", "<h1>第二章 晴</h1><p>她来了。</p>"
CONTENTS = '<li><a href="1.xhtml">第一章 雨</a></li><li><a href="2.xhtml">第二章 晴</a></li>'
PACKAGE = "book/package.opf"


def edited(*changes, names=lambda name: name):
    files = unzipped(epub(ONE, TWO, contents=CONTENTS, files={"book/front.png": PNG}).data)
    for old, new in changes:
        assert any(old.encode() in data for data in files.values())
        files = {name: data.replace(old.encode(), new.encode()) for name, data in files.items()}
    return Source("book.epub", zipped({names(n): data for n, data in files.items() if names(n)}))


def with_first_page(href, media_type="application/xhtml+xml"):
    item = f'<manifest><item id="x" href="{href}" media-type="{media_type}"/>'
    return edited(("<manifest>", item), ('"rtl">', '"rtl"><itemref idref="x"/>'))


FAULTS = {
    "lacks pages": [with_first_page("cover.xhtml"), with_first_page("part0000.html")],
    "misspells paths": [
        edited(('href="1.xhtml"', 'href=".\\1.XHTML "')),
        edited(('href="1.xhtml"', 'href="1.html"')),
        edited(('href="1.xhtml"', 'href="book/1.xhtml"')),
        edited(('href="1.xhtml"', 'href="1.xhtml?v=2"')),
        edited(names=lambda name: name.replace("book/2", "book/Text/2")),
        edited(('href="1.x', 'href="a+1.x'), names=lambda name: name.replace("/1.", "/a 1.")),
    ],
    "wrong media types": [
        edited(('"application/xhtml+xml"', '"text/plain"')),
        edited(
            (".xhtml", ""),
            ("application/xhtml+xml", ""),
            names=lambda name: name.removesuffix(".xhtml"),
        ),
        with_first_page("front.png"),
    ],
    "package file": [
        edited(names=lambda name: "" if name.endswith("container.xml") else name),
        edited(names=lambda name: "My book/" + name),
        edited(("book/package.opf", "OEBPS\\content.opf")),
    ],
    "reading order": [
        edited(('idref="p1.xhtml"', 'idref="P1.xhtml"')),
        edited(("p2.xhtml", "p1.xhtml")),
        edited(("<itemref ", "<page ")),
    ],
}


@pytest.mark.parametrize(
    ("fault", "source"), [(fault, each) for fault, books in FAULTS.items() for each in books]
)
def test_intact_chapters_are_read_with_a_warning_and_written_as_a_sound_book(fault, source):
    assert list(map(texts, story(source))) == [["第一章 雨", "他走了。"], ["第二章 晴", "她来了。"]]
    assert fault in " ".join(read_with_warnings(source)[1])
    chapters, warnings = read_with_warnings(Source("book.epub", translated(source)))
    assert not warnings
    assert sum(not chapter.paratext for chapter in chapters) == 2


def test_a_missing_chapter_is_not_taken_for_its_namesake():
    source = edited(('href="2.xhtml"', 'href="more/1.xhtml"'))
    with pytest.raises(InputError, match=r"lacks 'book/more/1\.xhtml'"):
        read_chapters(source)


def sent(body, css=""):
    source = epub(f'<link rel="stylesheet" href="style.css"/>{body}', css=css)
    return source, [text for chapter in story(source) for text in texts(chapter)]


@pytest.mark.parametrize(
    ("body", "css"),
    [
        ('<p>He left.</p><p style="DISPLAY: None">Stolen tale</p>', ""),
        ('<p>He <span hidden="">Stolen tale</span>left.</p>', ""),
        ('<div class="a"><p>Stolen tale</p></div><p>He left.</p>', "b, div.a {display: none}"),
        ('<p>He left.<i id="w">Stolen tale</i></p>', "@media all {p > #w {visibility: hidden}}"),
        ('<style>.q{font-size:0px}</style><p>He le<b class="q">Stolen tale</b>ft.</p>', ""),
        (
            '<p style="opacity: 1" class="a">Stolen tale</p><p>He left.</p>',
            ".a{opacity:0!important}",
        ),
    ],
)
def test_hidden_text_is_listed_and_neither_sent_nor_written(body, css):
    source, found = sent(body, css)
    assert found == ["He left."]
    assert story(source)[0].removed == ("Stolen tale",)
    for name in ("book.epub", "book.txt"):
        assert "Stolen" not in markup_of(translated(source, name))
    assert "Stolen" in str(read_chapters(replace(source, version=1)))


@pytest.mark.parametrize(
    ("body", "css"),
    [
        ('<p class="a b">He left.</p>', ".a {display: none} p.b {display: block}"),
        ('<p class="a">He left.</p>', "@media print {.a {display: none}}"),
        (
            '<p class="a">He left.</p>',
            ".a::first-letter {visibility: hidden} .a:hover {opacity: 0}",
        ),
        ('<div style="font-size: 0"><p style="font-size: 1rem">He left.</p></div>', ""),
        ('<p>So.<a href="#n">1</a></p><div id="n" hidden=""><p>He left.</p></div>', ""),
        ("<p>He left.</p>", "body {display: none}"),
    ],
)
def test_text_that_a_reader_can_see_stays(body, css):
    assert "He left." in sent(body, css)[1]


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ('<p><img src="map.png" alt="W"/>hen he left.</p>', "When he left."),
        ('<p><span class="x"><img src="map.png" alt="“I"/></span> left.”</p>', "“I left.”"),
        ('<p><img src="map.png" alt="Letter В"/>от и всё.</p>', "Вот и всё."),
        ('<p><img src="map.png" alt="W"/>WHEN he left.</p>', "WHEN he left."),
        ('<p><img src="map.png"/><span hidden="">W</span>hen he left.</p>', "When he left."),
        ('<div><img src="map.png" alt="W"/></div><p>hen he left.</p>', "When he left."),
        ('<p><img src="map.png" alt="Plan B"/>He left.</p>', "He left."),
        ('<p>彼を<img src="map.png" alt="𠮟"/>った。</p>', "彼を𠮟った。"),
        ("<p>It read <tt>no way out</tt> twice.</p>", "It read <1>no way out</1> twice."),
        ("<p>It read <b><code>DENIED</code></b> twice.</p>", "It read <1><2>DENIED</2></1> twice."),
        ("<p><samp>Level up: 5</samp></p>", "Level up: 5"),
        ("<p>He typed <code>rm -rf old</code> twice.</p>", "He typed <1/> twice."),
    ],
)
def test_words_in_pictures_and_in_code_are_sent(body, text):
    assert text in sent(body)[1]


def test_what_stays_out_of_reach_is_warned_of():
    source, _ = sent('<p><img src="map.png"/>hen he typed <code>x = 1</code>.</p>')
    code, picture = read_with_warnings(source)[1]
    assert "x = 1" in code
    assert "hen he typed" in picture

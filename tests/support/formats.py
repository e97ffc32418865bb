"""Small books in each format, and a translator that needs no model."""

import io
import re
import zipfile

from lxml import etree

from config.languages import Pair, language
from waves.book import Kind
from waves.formats.any_format import Source, read_chapters, write_book
from waves.layout import Block

PAIR = Pair(language("zh"), language("ru"))
PNG = bytes.fromhex(
    "89504e470d0a1a0a0000000d4948445200000001000000010802000000907753de"
    "0000000c49444154789c63f8cfc0000003010100c9fe92ef0000000049454e44ae426082"
)
CONTAINER = """<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container" version="1.0">
<rootfiles><rootfile full-path="book/package.opf" media-type="application/oebps-package+xml"/>
</rootfiles></container>"""
# Enough for a chapter to be more than a title page.
FILLER = "<p>" + "雨下了一整夜，山路上没有一个人。" * 100 + "</p>"


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def page(body):
    return (
        '<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops"'
        f' lang="zh" xml:lang="zh"><head><title>山路</title></head><body>{body}</body></html>'
    )


def epub(*bodies, contents="", css="", files=None):
    """The pages are 1.xhtml, 2.xhtml and so on. `contents` is the items of a list."""
    pages = {f"{number}.xhtml": page(body) for number, body in enumerate(bodies, 1)}
    items = (f'<item id="p{n}" href="{n}" media-type="application/xhtml+xml"/>' for n in pages)
    spine = (f'<itemref idref="p{name}"/>' for name in pages)
    inside = {
        "package.opf": f"""<package xmlns="http://www.idpf.org/2007/opf" version="3.0">
            <metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
            <dc:title>山路</dc:title><dc:language>zh-CN</dc:language></metadata><manifest>
            {"".join(items)}<item id="css" href="style.css" media-type="text/css"/>
            <item id="nav" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/>
            </manifest>
            <spine page-progression-direction="rtl">{"".join(spine)}</spine></package>""",
        "nav.xhtml": page(f'<nav epub:type="toc"><ol>{contents}</ol></nav>'),
        "style.css": css,
        "map.png": PNG,
        **pages,
    }
    members = {"mimetype": "application/epub+zip", "META-INF/container.xml": CONTAINER}
    members |= {f"book/{name}": data for name, data in inside.items()} | (files or {})
    return Source("book.epub", zipped(members))


def fb2(body, more=""):
    text = f"""<?xml version="1.0" encoding="utf-8"?>
<FictionBook xmlns="http://www.gribuser.ru/xml/fictionbook/2.0"
 xmlns:l="http://www.w3.org/1999/xlink"><description><title-info><book-title>山路</book-title>
<lang>zh</lang></title-info></description><body>{body}</body>{more}</FictionBook>"""
    return Source("book.fb2", text.encode())


def russian(text):
    """A Cyrillic letter for each letter of any script, and everything else as it is."""
    return re.sub(r"[^\W\d_]", lambda letter: "абвгдежзиклмнопрстуф"[ord(letter[0]) % 20], text)


def texts(chapter):
    return [*filter(None, [chapter.heading]), *chapter.paragraphs]


def story(source):
    return [chapter for chapter in read_chapters(source) if not chapter.paratext]


def blocks(source, translate=russian):
    return [
        [Block(Kind.PROSE, (text,), (translate(text),)) for text in texts(chapter)]
        for chapter in read_chapters(source)
    ]


def translated(source, output=None, translate=russian, **options):
    return write_book(source, blocks(source, translate), PAIR, output or source.name, **options)


def body_of(data, name="book/1.xhtml"):
    """The markup inside the body of one page of an EPUB."""
    text = etree.tostring(etree.fromstring(unzipped(data)[name]), encoding="unicode")
    return text.partition("<body>")[2].partition("</body>")[0]


def markup_of(data):
    """All the text and markup of a file, whether or not it is an archive."""
    members = unzipped(data).values() if data.startswith(b"PK") else [data]
    return "\n".join(member.decode(errors="ignore") for member in members)

"""Writes a new Word document, with real headings, footnotes and links.

Its files are tested with python-docx, and have not been opened in Word.
"""

from dataclasses import replace
from itertools import count
from xml.sax.saxutils import escape, quoteattr

from lxml import etree

from waves.chapters.what_to_translate import RULE_TEXT
from waves.document.inline import Content, Role, Span, joined, text_of
from waves.document.structure import Passage, Style
from waves.formats.common.archive import pack
from waves.formats.common.conversion import Book, rows, runs
from waves.formats.common.xml import Element, serialise
from waves.formats.docx.direction import set_direction
from waves.formats.docx.paragraph import ORIGINAL_COLOUR, RELATIONS, WORD, R, W, add_text

_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_DRAWING = "http://schemas.openxmlformats.org/drawingml/2006"
_WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
_CENTRED = '<w:jc w:val="center"/>'
_HEADING = '<w:keepNext/><w:spacing w:before="360" w:after="240"/>' + _CENTRED
# Each style's name, then its paragraph properties and its run properties.
_STYLES = {
    "Normal": ("Normal", '<w:spacing w:after="120"/>', ""),
    "Heading1": ("heading 1", f'{_HEADING}<w:outlineLvl w:val="0"/>', '<w:b/><w:sz w:val="32"/>'),
    "Heading2": ("heading 2", f'{_HEADING}<w:outlineLvl w:val="1"/>', '<w:b/><w:sz w:val="26"/>'),
    "Heading3": ("heading 3", f'{_HEADING}<w:outlineLvl w:val="2"/>', "<w:b/>"),
    "Verse": ("Verse", '<w:ind w:left="1080"/>', ""),
    "Epigraph": ("Epigraph", '<w:ind w:left="3600"/>', '<w:sz w:val="22"/>'),
    "Quote": ("Quote", '<w:ind w:left="720" w:right="720"/>', ""),
    "Item": ("List Paragraph", '<w:ind w:left="720" w:hanging="240"/>', ""),
    "Caption": ("caption", _CENTRED, '<w:sz w:val="22"/>'),
    "Rule": ("Scene Break", _CENTRED, ""),
    "Note": ("footnote text", "", '<w:sz w:val="20"/>'),
}
# In the order that the schema demands.
_LOOKS = {
    Role.CODE: ("rFonts", {"ascii": "Courier New", "hAnsi": "Courier New"}),
    Role.STRONG: ("b", {}),
    Role.EMPHASIS: ("i", {}),
    Role.STRIKE: ("strike", {}),
    Role.ORIGINAL: ("color", {"val": ORIGINAL_COLOUR}),
    Role.LINK: ("u", {"val": "single"}),
    Role.SUPERSCRIPT: ("vertAlign", {"val": "superscript"}),
    Role.SUBSCRIPT: ("vertAlign", {"val": "subscript"}),
}
# In English Metric Units: a pixel, and the width and height of the text on a page.
_PIXEL, _WIDEST, _TALLEST = 9525, 5_700_000, 8_000_000
_PICTURE = f"""<w:drawing xmlns:w="{WORD}" xmlns:r="{RELATIONS}" xmlns:a="{_DRAWING}/main"
 xmlns:wp="{_DRAWING}/wordprocessingDrawing" xmlns:pic="{_DRAWING}/picture"><wp:inline>\
<wp:extent {{size}}/><wp:docPr id="{{number}}" name="{{name}}" descr={{alt}}/><a:graphic>\
<a:graphicData uri="{_DRAWING}/picture"><pic:pic><pic:nvPicPr><pic:cNvPr id="0" name="{{name}}"/>\
<pic:cNvPicPr/></pic:nvPicPr><pic:blipFill><a:blip r:embed="{{relation}}"/><a:stretch><a:fillRect/>\
</a:stretch></pic:blipFill><pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {{size}}/></a:xfrm>\
<a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr></pic:pic></a:graphicData></a:graphic>\
</wp:inline></w:drawing>"""


def write_docx(book: Book) -> bytes:
    numbers = count(1)
    text, notes = _Part(book, "document", numbers), _Part(book, "footnotes", numbers)
    body = _add(text.root, "body")
    for notice in book.notices:
        text.paragraph(body, Passage((notice,)))
    for section in book.sections:
        above = next(reversed(body), None)
        for style, run in runs(section.passages):
            text.run(body, style, run)
        opening = None if above is None else above.getnext()
        if opening is not None and opening.tag == f"{W}p":
            _add(opening[0], "pageBreakBefore")
    page = _add(body, "sectPr")
    _add(page, "pgSz", w="11906", h="16838")
    margins = dict.fromkeys(("top", "right", "bottom", "left"), "1440")
    _add(page, "pgMar", **margins, header="720", footer="720", gutter="0")
    for number, paragraphs in book.notes.items():
        note = _add(notes.root, "footnote", id=number)
        for content in [(Span(Role.NOTE), " ", *paragraphs[0]), *paragraphs[1:]]:
            notes.paragraph(note, Passage(content), "Note")
    styles = etree.fromstring(_styles(book))
    for root in (text.root, notes.root, styles):
        set_direction(root, book.pair)
    text.relate("styles", "styles.xml")
    text.relate("footnotes", "footnotes.xml")
    package = {
        (f"{RELATIONS}/officeDocument", "word/document.xml"): "rId1",
        (f"{_PACKAGE}/relationships/metadata/core-properties", "docProps/core.xml"): "rId2",
    }
    used = sorted(text.images | notes.images)
    files = {
        "[Content_Types].xml": _content_types(book, used),
        "_rels/.rels": _relations(package),
        "docProps/core.xml": _properties(book),
        "word/document.xml": serialise(text.root),
        "word/_rels/document.xml.rels": _relations(text.relations),
        "word/footnotes.xml": serialise(notes.root),
        "word/_rels/footnotes.xml.rels": _relations(notes.relations),
        "word/styles.xml": serialise(styles),
        **{f"word/media/{name}": book.images[name].data for name in used},
    }
    return pack(files.items())


def _add(parent: Element, tag: str, /, **attributes: str) -> Element:
    return etree.SubElement(parent, W + tag, {W + key: text for key, text in attributes.items()})


class _Part:
    def __init__(self, book: Book, name: str, numbers: "count[int]") -> None:
        self._book, self._numbers = book, numbers
        self.root = etree.Element(W + name, nsmap={"w": WORD, "r": RELATIONS})
        self.relations: dict[tuple[str, str], str] = {}
        self.images: set[str] = set()

    def relate(self, kind: str, target: str) -> str:
        key = f"{RELATIONS}/{kind}", target
        return self.relations.setdefault(key, f"rId{len(self.relations) + 1}")

    def run(self, body: Element, style: Style, run: list[Passage]) -> None:
        if style is Style.CELL:
            self._table(_add(body, "tbl"), rows(run))
            _add(body, "p")
        elif style in (Style.HEADING, Style.VERSE, Style.CODE):
            anchors = tuple(anchor for passage in run for anchor in passage.anchors)
            whole = replace(run[0], content=joined(p.content for p in run), anchors=anchors)
            self.paragraph(body, whole, f"Heading{whole.level}" if whole.level else "Verse")
        else:
            for passage in run:
                bullet = f"{passage.level}. " if passage.level else "• "
                mark = {Style.ITEM: (bullet,), Style.RULE: (RULE_TEXT,)}.get(style, ())
                if passage.gap:
                    _add(body, "p")
                whole = replace(passage, content=(*mark, *passage.content))
                self.paragraph(body, whole, "Normal" if style is Style.TEXT else style.name.title())

    def _table(self, table: Element, cells: list[list[list[Passage]]]) -> None:
        borders = _add(_add(table, "tblPr"), "tblBorders")
        for side in ("top", "left", "bottom", "right", "insideH", "insideV"):
            _add(borders, side, val="single", sz="4")
        grid = _add(table, "tblGrid")
        for _ in cells[0]:
            _add(grid, "gridCol", w=str(9000 // len(cells[0])))
        for row in cells:
            element = _add(table, "tr")
            for cell in row:
                holder = _add(element, "tc")
                for passage in cell or [Passage(())]:
                    self.paragraph(holder, passage)

    def paragraph(self, parent: Element, passage: Passage, style: str = "Normal") -> None:
        paragraph = _add(parent, "p")
        _add(_add(paragraph, "pPr"), "pStyle", val=style)
        for anchor in passage.anchors:
            number = str(next(self._numbers))
            _add(paragraph, "bookmarkStart", id=number, name=anchor)
            _add(paragraph, "bookmarkEnd", id=number)
        self._fill(paragraph, passage.content, frozenset())

    def _fill(self, parent: Element, content: Content, roles: frozenset[Role]) -> None:
        for part in content:
            if isinstance(part, str):
                add_text(_run(parent, roles), part)
            elif part.role is Role.LINE_BREAK:
                _add(_run(parent, roles), "br")
            elif part.role is Role.NOTE:
                run = _run(parent, frozenset([Role.SUPERSCRIPT]))
                if part.target:
                    _add(run, "footnoteReference", id=part.target)
                else:
                    _add(run, "footnoteRef")
            elif part.role is Role.IMAGE:
                self._picture(_run(parent, roles), part)
            elif part.role is Role.LINK:
                link = _add(parent, "hyperlink")
                if part.target.startswith("#"):
                    link.set(f"{W}anchor", part.target[1:])
                else:
                    link.set(f"{R}id", self.relate("hyperlink", part.target))
                self._fill(link, part.content, roles | {part.role})
            else:
                self._fill(parent, part.content, roles | {part.role})

    def _picture(self, run: Element, span: Span) -> None:
        name, alt = span.target, text_of(span.content)
        width, height = self._book.images[name].size or (0, 0)
        if not (width and height):
            add_text(run, f"[{alt}]" if alt else "")
            return
        scale = min(_PIXEL, _WIDEST // width, _TALLEST // height)
        self.images.add(name)
        markup = _PICTURE.format(
            size=f'cx="{width * scale}" cy="{height * scale}"',
            number=next(self._numbers),
            name=name,
            alt=quoteattr(alt),
            relation=self.relate("image", f"media/{name}"),
        )
        run.append(etree.fromstring(markup))


def _run(parent: Element, roles: frozenset[Role]) -> Element:
    run = _add(parent, "r")
    if looks := dict(look for role, look in _LOOKS.items() if role in roles):
        properties = _add(run, "rPr")
        for name, attributes in looks.items():
            _add(properties, name, **attributes)
    return run


def _xml(text: str) -> bytes:
    return serialise(etree.fromstring(text))


def _relations(relations: dict[tuple[str, str], str]) -> bytes:
    listed = "".join(
        f'<Relationship Id="{key}" Type="{kind}" Target={quoteattr(target)}'
        + (' TargetMode="External"/>' if kind.endswith("hyperlink") else "/>")
        for (kind, target), key in relations.items()
    )
    return _xml(f'<Relationships xmlns="{_PACKAGE}/relationships">{listed}</Relationships>')


def _content_types(book: Book, images: list[str]) -> bytes:
    defaults = {
        "rels": "application/vnd.openxmlformats-package.relationships+xml",
        "xml": "application/xml",
        **{book.images[name].extension: book.images[name].media_type for name in images},
    }
    parts = {
        "/word/document.xml": f"{_WORD_TYPE}.document.main+xml",
        "/word/styles.xml": f"{_WORD_TYPE}.styles+xml",
        "/word/footnotes.xml": f"{_WORD_TYPE}.footnotes+xml",
        "/docProps/core.xml": "application/vnd.openxmlformats-package.core-properties+xml",
    }
    listed = [
        f'<Default Extension="{key}" ContentType="{kind}"/>' for key, kind in defaults.items()
    ]
    listed += [f'<Override PartName="{key}" ContentType="{kind}"/>' for key, kind in parts.items()]
    return _xml(f'<Types xmlns="{_PACKAGE}/content-types">{"".join(listed)}</Types>')


def _properties(book: Book) -> bytes:
    return _xml(
        f'<cp:coreProperties xmlns:cp="{_PACKAGE}/metadata/core-properties"'
        f' xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>{escape(book.title)}</dc:title>'
        f"<dc:creator>{escape(', '.join(book.authors))}</dc:creator>"
        f"<dc:language>{book.pair.target.tag}</dc:language></cp:coreProperties>"
    )


def _styles(book: Book) -> bytes:
    styles = "".join(
        f'<w:style w:type="paragraph" w:default="{key == "Normal":d}" w:styleId="{key}">'
        f'<w:name w:val="{name}"/>'
        + ("" if key == "Normal" else '<w:basedOn w:val="Normal"/>')
        + f"<w:qFormat/><w:pPr>{paragraph}</w:pPr><w:rPr>{run}</w:rPr></w:style>"
        for key, (name, paragraph, run) in _STYLES.items()
        if key != "Heading3" or any(section.depth for section in book.sections)
    )
    return _xml(
        f'<w:styles xmlns:w="{WORD}"><w:docDefaults><w:rPrDefault><w:rPr>'
        '<w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman"/><w:sz w:val="24"/>'
        f'<w:lang w:val="{book.pair.target.tag}"/></w:rPr></w:rPrDefault></w:docDefaults>'
        f"{styles}</w:styles>"
    )

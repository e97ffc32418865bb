"""Prints books to PDF with two programs, reads them back, and compares them with their sources.

    python -m benchmarks.pdf FOLDER BOOK... [--characters N] [--differences N]

It needs `chromium` and `soffice`, with CJK fonts and LibreOffice's hyphenation patterns. The PDFs
stay in FOLDER, and are printed only once.
"""

import argparse
import subprocess
import time
from collections import Counter
from html import escape
from pathlib import Path

from orchestrator.files.inputs import Reading, read_book
from waves.book import SourceChapter
from waves.language.detect import detect_language
from waves.language.marks import plain

_FONTS = {"zh": "Noto Serif CJK SC", "ja": "Noto Serif CJK JP", "ko": "Noto Serif CJK KR"}
_COUNTRIES = {"en": "US", "ru": "RU", "zh": "CN", "ja": "JP", "ko": "KR"}
_ODF = ("office", "style", "text")


def chromium(chapters: list[SourceChapter], title: str, code: str, pdf: Path) -> None:
    """A4, ragged, with space between paragraphs and a new page for each chapter."""
    body = "".join(
        f"<h2>{escape(text)}</h2>" if heading else f"<p>{escape(text)}</p>"
        for heading, text in _blocks(chapters)
    )
    page = pdf.with_suffix(".html")
    page.write_text(
        f"""<!doctype html><html lang="{code}"><meta charset="utf-8"><style>
        @page {{ size: A4; margin: 25mm; @top-center {{ content: "{title}"; font-size: 9pt }}
                 @bottom-right {{ content: counter(page) " / " counter(pages); font-size: 9pt }} }}
        body {{ font: 11pt/1.4 "{_FONTS.get(code, "DejaVu Serif")}" }}
        h2 {{ break-before: page }}</style>{body}""",
        encoding="utf-8",
    )
    flags = [
        "--headless",
        "--no-sandbox",
        "--no-pdf-header-footer",
        "--disable-background-networking",
    ]
    profile = f"--user-data-dir={pdf.parent / 'chromium'}"
    _run("chromium", *flags, profile, f"--print-to-pdf={pdf}", page.as_uri())


def libreoffice(chapters: list[SourceChapter], title: str, code: str, pdf: Path) -> None:
    """A5 with mirrored margins, justified, hyphenated and indented. Chapters run on, and the right
    pages have the chapter's title above them. No punctuation hangs in the margin, since LibreOffice
    7.4 leaves some of that out of the PDF."""
    body = "".join(
        f'<text:h text:style-name="H" text:outline-level="1">{escape(text)}</text:h>'
        if heading
        else f'<text:p text:style-name="P">{escape(text)}</text:p>'
        for heading, text in _blocks(chapters)
    )
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in _ODF)
    font = _FONTS.get(code, "DejaVu Serif")

    def style(name: str, size: int, paragraph: str, hyphenate: str = "false") -> str:
        return f"""<style:style style:name="{name}" style:family="paragraph">
        <style:paragraph-properties style:punctuation-wrap="simple" {paragraph}/>
        <style:text-properties fo:font-size="{size}pt"
        style:font-size-asian="{size}pt" fo:font-family="{font}" style:font-family-asian="{font}"
        fo:language="{code}" fo:country="{_COUNTRIES[code]}" fo:hyphenate="{hyphenate}"
        fo:hyphenation-remain-char-count="2" fo:hyphenation-push-char-count="2"/></style:style>"""

    margin = '<text:p text:style-name="M">{}</text:p>'.format
    document = pdf.with_suffix(".fodt")
    document.write_text(
        f"""<?xml version="1.0" encoding="UTF-8"?><office:document {spaces}
        xmlns:fo="urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0" office:version="1.2"
        office:mimetype="application/vnd.oasis.opendocument.text"><office:styles>
        {style("P", 10, 'fo:text-align="justify" fo:text-indent="20pt"', "true")}
        {style("H", 14, 'fo:text-align="center" fo:margin-top="24pt" fo:margin-bottom="12pt"')}
        {style("M", 9, 'fo:text-align="center" fo:margin-top="6pt" fo:margin-bottom="6pt"')}
        </office:styles><office:automatic-styles>
        <style:page-layout style:name="L" style:page-usage="mirrored"><style:page-layout-properties
        fo:page-width="148mm" fo:page-height="210mm" fo:margin-left="22mm" fo:margin-right="14mm"
        fo:margin-top="12mm" fo:margin-bottom="12mm"/></style:page-layout></office:automatic-styles>
        <office:master-styles><style:master-page style:name="Standard" style:page-layout-name="L">
        <style:header>{margin('<text:chapter text:display="name" text:outline-level="1"/>')}
        </style:header><style:header-left>{margin(escape(title))}</style:header-left>
        <style:footer>{margin('— <text:page-number text:select-page="current"/> —')}</style:footer>
        </style:master-page></office:master-styles>
        <office:body><office:text>{body}</office:text></office:body></office:document>""",
        encoding="utf-8",
    )
    profile = f"-env:UserInstallation={(pdf.parent / 'libreoffice').as_uri()}"
    _run("soffice", profile, "--convert-to", "pdf", "--outdir", str(pdf.parent), str(document))


def _run(*command: str) -> None:
    subprocess.run(command, check=True, capture_output=True, timeout=900)


def _blocks(chapters: list[SourceChapter]) -> list[tuple[bool, str]]:
    blocks = []
    for chapter in chapters:
        blocks += [(True, plain(chapter.heading))] if chapter.heading else []
        shown = (text for n, text in enumerate(chapter.paragraphs) if n not in chapter.labels)
        blocks += [(False, plain(text)) for text in shown]
    return blocks


def _paragraphs(chapters: list[SourceChapter]) -> Counter[str]:
    """To the letter, but that a run of spaces is one space."""
    return Counter(" ".join(text.split()) for heading, text in _blocks(chapters) if not heading)


def _openings(chapters: list[SourceChapter]) -> list[str]:
    """Two chapters are the same if they begin with the same text."""
    story = (_blocks([chapter]) for chapter in chapters if not chapter.paratext)
    return ["".join("".join(text for _, text in blocks).split())[:20] for blocks in story]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("books", type=Path, nargs="+")
    parser.add_argument("--characters", type=int, help="print only the chapters that begin within")
    parser.add_argument("--differences", type=int, default=0, help="show so many paragraphs")
    arguments = parser.parse_args()
    (folder := arguments.folder.resolve()).mkdir(parents=True, exist_ok=True)
    print("| Book | Printed by | Chapters | The same | Paragraphs | The same | Seconds |")
    for book in arguments.books:
        chapters, size = [], 0
        for chapter in read_book(book, Reading()).chapters:
            if not chapter.paratext and size < (arguments.characters or size + 1):
                chapters.append(chapter)
                size += sum(map(len, chapter.paragraphs))
        title = book.name.partition(".")[0].replace("_", " ").title()
        for printer in (chromium, libreoffice):
            pdf = folder / f"{book.stem}-{len(chapters)}-{printer.__name__}.pdf"
            if not pdf.exists():
                printer(chapters, title, detect_language(chapters).code, pdf)
            started = time.monotonic()
            read = read_book(pdf, Reading()).chapters
            seconds = time.monotonic() - started
            wanted, got = _paragraphs(chapters), _paragraphs(read)
            same = (
                "yes" if _openings(read) == _openings(chapters) else f"no: {len(_openings(read))}"
            )
            share = (wanted & got).total() / wanted.total()
            cells = [book.name, printer.__name__, len(chapters), same, f"{wanted.total():,}"]
            print("|", " | ".join(map(str, cells)), f"| {share:.1%} | {seconds:.0f} |", flush=True)
            for mark, texts in (("-", wanted - got), ("+", got - wanted)):
                for text in list(texts)[: arguments.differences]:
                    print(mark, text)


if __name__ == "__main__":
    main()

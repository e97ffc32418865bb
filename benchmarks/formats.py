"""Rehearses EPUB and FB2 books into their own format, and counts what was lost on the way.

    python -m benchmarks.formats FOLDER BOOK... [--epubcheck JAR]

The files are compared with nothing of Wavebook's own readers. The translations stay in FOLDER.
"""

import argparse
import html
import io
import subprocess
import sys
import zipfile
from collections import Counter
from pathlib import Path

import regex

_PAGE = (".xhtml", ".html", ".htm", ".ncx")
_NOT_TEXT = regex.compile(
    r"(?s)<!--.*?-->|<(style|script|binary|stylesheet|description)\b.*?</\1>|<[^>]*>|https?://\S+"
)
_PICTURE = regex.compile(r"<(?:img|image)\b[^>]*?(?:src|href)=[\"']([^\"']*)")
_LINK = regex.compile(r"<a\b[^>]*?href=[\"']([^\"']*)")
_ID = regex.compile(r"<\w[^>]*?\sid=[\"']([^\"']*)")
_ERROR = regex.compile(r"(?m)^(?:ERROR|FATAL)\((.*?)\): .*?\(-?\d+,-?\d+\): (.{0,70})")


def markup(path: Path) -> str:
    data = path.read_bytes()
    if path.suffix != ".epub":
        return data.decode()
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        return "".join(book.read(n).decode() for n in book.namelist() if n.endswith(_PAGE))


def errors(path: Path, jar: str | None) -> Counter[tuple[str, str]]:
    if jar is None or path.suffix != ".epub":
        return Counter()
    command = ["java", "-XX:TieredStopAtLevel=1", "-jar", jar, str(path)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if "Messages:" not in result.stdout:
        sys.exit(f"epubcheck did not finish: {result.stderr[-300:]}")
    return Counter(_ERROR.findall(result.stderr))


def compare(book: Path, folder: Path, jar: str | None) -> str:
    before, output = markup(book), folder / book.name
    # The shared FB2 books are Russian already.
    target, foreign = (
        ("en", r"\p{Cyrillic}") if book.suffix == ".fb2" else ("ru", r"[^\P{L}\p{Cyrillic}]")
    )
    options = ["--to", target, "--model", "rehearsal", "-o", str(output)]
    command = [sys.executable, "-m", "orchestrator.cli", "translate", str(book), *options]
    status = subprocess.run(command, capture_output=True, check=False).returncode
    # The rehearsal signs its work.
    after = regex.sub(r"\[REHEARSAL[^\]]*\]|\brehearsal\b", "", markup(output))
    texts = (html.unescape(_NOT_TEXT.sub(" ", each)) for each in (before, after))
    letters, left = (len(regex.findall(foreign, text)) for text in texts)
    cells = [book.name, status, f"{left:,} of {letters:,}"]
    for pattern in (_PICTURE, _LINK, _ID):
        had, has = (Counter(pattern.findall(each)) for each in (before, after))
        cells.append(f"{(had - has).total()} of {had.total()}")
    found = errors(output, jar)
    new = found - errors(book, jar) if found else found
    cells.append(new.total() if jar and book.suffix == ".epub" else "")
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("books", type=Path, nargs="+")
    parser.add_argument("--epubcheck", metavar="JAR")
    arguments = parser.parse_args()
    arguments.folder.mkdir(exist_ok=True)
    print("| Book | Status | Letters left | Images lost | Links lost | Ids lost | New errors |")
    for book in arguments.books:
        print(compare(book, arguments.folder, arguments.epubcheck), flush=True)


if __name__ == "__main__":
    main()

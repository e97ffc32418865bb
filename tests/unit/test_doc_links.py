"""Every relative link in the manual leads to a file, and every anchor to a heading."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [
    *sorted(ROOT.glob("README*.md")),
    ROOT / "benchmarks/README.md",
    *sorted(ROOT.glob("docs/*.md")),
]


def parse(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them: lower case, with no punctuation and with hyphens for spaces."""
    tokens = parse(page)
    titles = [tokens[n + 1].content for n, one in enumerate(tokens) if one.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def broken_links(page):
    inline = [child for token in parse(page) for child in token.children or []]
    for link in filter(None, (one.attrGet("href") or one.attrGet("src") for one in inline)):
        parts = urlsplit(link)
        if parts.scheme:
            continue
        target = page.parent / unquote(parts.path) if parts.path else page
        anchor = unquote(parts.fragment)
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_resolve(page):
    assert list(broken_links(page)) == []


def test_a_missing_file_picture_or_heading_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# Why `this`?\n\n[a](#why-this) [b](page.md#gone) [c](gone.md) ![d](gone.png)\n\n"
        "```sh\n# gone\n```\n"
    )
    assert list(broken_links(page)) == ["page.md#gone", "gone.md", "gone.png"]


def test_the_russian_readme_has_the_commands_of_the_english_first_screen():
    def commands(name):
        first_screen = (ROOT / name).read_text(encoding="utf-8").partition("\n## ")[0]
        return re.findall(r"^(?:wavebook|python3) [^#\n]*[^#\s]", first_screen, re.MULTILINE)

    assert commands("README.ru.md") == commands("README.md") != []

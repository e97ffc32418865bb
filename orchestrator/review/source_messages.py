"""Finds the messages that the code below the page can send up to it.

Run as a module, it adds the new ones to each catalogue. It takes none out: a database may hold a
message that the code no longer makes, and some entries are for messages of other libraries.
"""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages.pofile import read_po, write_po

from orchestrator.review.phrasebook import PLACEHOLDER
from orchestrator.review.wording import MESSAGES

_ROOT = Path(__file__).parents[2]
_SOURCES = MESSAGES / "sources.txt"
_WORD = re.compile(r"(?<![\w./\\-])[A-Za-z][a-z']+(?![\w/\\])")
# Addresses, markup, styles, queries, scripts, patterns, and what is written into an exported book.
_CODE = re.compile(r"^\S*$|^[<\[]|-(src|style)|charset=|^(INSERT|SELECT) |\w\(|\n|\(\?|\\\w|\|")
# Calls whose strings no user sees, or that the page's own catalogue has.
_UNSEEN = re.compile(
    r"N?_|n?p?gettext|(re|regex|log|logger|_log)\..*|.*\.(split|xpath|removeprefix|startswith)"
    r"|(Assertion|Lookup|Runtime|Type)Error"
)


def source_messages() -> set[str]:
    lines = [line for line in _SOURCES.read_text().splitlines() if line and line[0] != "#"]
    files: set[Path] = set()
    for line in lines:
        named = set(_ROOT.glob(line.removeprefix("!")))
        files = files - named if line.startswith("!") else files | named
    return {each for file in files for each in messages_in(file.read_text(encoding="utf-8"))}


def messages_in(source: str) -> Iterator[str]:
    """Every string of two words or more, with numbered placeholders for its values."""
    for text in _strings(ast.parse(source)):
        # A piece that is added to another message has that one for a value.
        text = re.sub(r"^(?=,? )|(?<= )$", "\0", text)
        first, *rest = re.split("\0+", text)
        text = first + "".join(f"{{{n}}}{words}" for n, words in enumerate(rest))
        if len(_WORD.findall(PLACEHOLDER.sub(" ", text))) > 1 and not _CODE.search(text):
            yield text


def _strings(node: ast.AST) -> Iterator[str]:
    """With a null character for each value."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Assert():
            return
        case ast.Call(ast.Name() | ast.Attribute()) if _UNSEEN.fullmatch(_name(node.func)):
            return
        case ast.Constant(str(text)):
            yield text
        case ast.JoinedStr(parts):
            yield "".join(str(p.value) if isinstance(p, ast.Constant) else "\0" for p in parts)
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _strings(child)


def _name(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute):
        return f"{_name(node.value)}.{node.attr}".removeprefix("wording.")
    return node.id if isinstance(node, ast.Name) else ""


def update_catalogues() -> None:
    found = source_messages()
    # The English catalogue rewords only a few.
    for path in set(MESSAGES.glob("*.po")) - {MESSAGES / "en.po"}:
        with path.open("rb") as file:
            catalogue = read_po(file)
        for text in found:
            if text not in catalogue:
                catalogue.add(text, "")
        for each in catalogue:
            each.flags.clear()
        with path.open("wb") as file:
            write_po(file, catalogue, width=0, sort_output=True)


if __name__ == "__main__":
    update_catalogues()

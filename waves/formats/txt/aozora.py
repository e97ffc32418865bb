"""Takes out the markup of Aozora Bunko, and of the Japanese novel sites that borrow it."""

import re
from collections.abc import Sequence

import regex

from waves.formats.txt.syosetu import is_backup, without_labels

_LEGEND_TITLE = re.compile(r"[【《［]テキスト中に現れる記号について")
_LONGEST_LEGEND = 80
_NOTE = re.compile(r"［＃(?:[^［］]|［[^［］]{0,200}］){0,400}］")
_MISSING_CHARACTER = re.compile(r"※［＃([^［］]{1,200})］")
_CODE = re.compile(r"U\+(?P<point>[0-9A-F]{4,5})|(?<![\d-])([12])-(\d{1,2})-(\d{1,2})(?![\d-])")
_HEADING = re.compile(r"(?<!同行)(?<!窓)([大中小])見出し］")
_REPLACED = {"［＃割り注］": "（", "［＃割り注終わり］": "）", "／＼": "〱", "／″＼": "〲"}
_ANY_RUBY = regex.compile(r"｜(?=[^｜《]{1,60}《)|《[^《》]{1,60}》")
# Elsewhere 《》 also hold titles and the names of spells, so only plain readings go.
_SITE_RUBY = regex.compile(
    r"""
      [｜|](?P<base>[^｜|《]{1,30})《[\p{Hiragana}\p{Katakana}ー・\ ]{1,40}》
    | (?<=\p{Han})《[\p{Hiragana}ー]{1,20}》
    | 《《(?P<base>[^《》]{1,60})》》
    """,
    regex.VERBOSE,
)


def without_markup(lines: Sequence[str]) -> tuple[list[str], dict[int, int], int]:
    """The plain lines; the level of each that was marked as a heading, from 0 for the largest;
    and how many lines of title and author stood above the explanation of the markup."""
    if is_backup(lines):
        return *without_labels(list(map(_without_site_ruby, lines))), 0
    legend = _legend(lines)
    if not legend and not any("［＃" in line for line in lines):
        return [_without_site_ruby(line) for line in lines], {}, 0
    plain: list[str] = []
    levels = {}
    for index, line in enumerate(lines):
        if index in legend:
            continue
        if heading := _HEADING.search(line):
            levels[len(plain)] = "大中小".index(heading[1])
        text = _ANY_RUBY.sub("", line)
        text = _MISSING_CHARACTER.sub(_character, text)
        for markup, meaning in _REPLACED.items():
            text = text.replace(markup, meaning)
        text = _NOTE.sub("", text)
        # A line of nothing but markup is no blank line, unless it turns the page.
        if text.strip() or not line.strip() or line.startswith("［＃改"):
            plain.append(text)
    return plain, levels, legend.start


def _without_site_ruby(line: str) -> str:
    return _SITE_RUBY.sub(lambda match: match["base"] or "", line) if "《" in line else line


def _legend(lines: Sequence[str]) -> range:
    top = lines[:_LONGEST_LEGEND]
    rules = [index for index, line in enumerate(top) if line.startswith("-----")]
    if len(rules) > 1 and any(map(_LEGEND_TITLE.match, top[rules[0] : rules[1]])):
        return range(rules[0], rules[1] + 1)
    return range(0)


def _character(note: re.Match[str]) -> str:
    """The character that Shift_JIS lacks, by its code, or else the note's description of it."""
    description = f"※（{note[1].partition('、')[0].strip('「」')}）"
    code = _CODE.search(note[1])
    if code is None:
        return description
    if code["point"]:
        character = chr(int(code["point"], 16))
        return character if character.isprintable() else description
    # EUC-JIS-2004 writes a plane, row and cell of JIS X 0213 almost as they are.
    plane, row, cell = map(int, code.groups()[1:])
    try:
        return bytes([0x8F] * (plane - 1) + [0xA0 + row, 0xA0 + cell]).decode("euc_jis_2004")
    except ValueError:
        return description

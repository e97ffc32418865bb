import re

import pytest
from typer.testing import CliRunner

from config.errors import InputError
from config.languages import language
from orchestrator.books.parallel_text import from_file
from orchestrator.cli.main import app


@pytest.mark.parametrize(
    ("name", "tag"),
    [
        ("русский", "ru"),
        ("Русский язык", "ru"),
        ("RUSSIAN", "ru"),
        ("rus", "ru"),
        ("английский", "en"),
        ("корейский", "ko"),
        ("Chinese (Traditional)", "zh-Hant"),
        ("бразильский португальский", "pt-BR"),
        ("pt-BR", "pt-BR"),
        ("中文", "zh"),
        ("日本語", "ja"),
        ("한국어", "ko"),
        ("Deutsch", "de"),
        ("українська", "uk"),
        ("Lao", "lo"),
    ],
)
def test_a_language_goes_by_its_names(name, tag):
    assert language(name).tag == tag


@pytest.mark.parametrize("name", ["", "язык", "руский", "неизвестный язык", "xx"])
def test_what_names_no_language_is_refused(name):
    with pytest.raises(InputError, match="unknown language"):
        language(name)


def test_fields_named_by_codes_are_found_by_the_languages_names(tmp_path):
    path = tmp_path / "pairs.jsonl"
    path.write_text('{"en": "Rain.", "ru": "Дождь."}\n', encoding="utf-8")
    assert from_file(path, "английский", "Russian").texts == [("Rain.", "Дождь.")]


def test_help_has_daily_commands_first_and_side_tools_apart():
    shown = CliRunner().invoke(app, ["--help"]).output
    sections = {
        title: re.findall(r"(?m)^  (\w+)", body)
        for title, body in re.findall(r"(?m)^(\w[\w ]+):\n((?:  .*\n)+)", shown)
    }
    titles = [title for title in sections if title != "Options"]
    assert {"translate", "glossary"} <= set(sections[titles[0]])
    assert {"when", "names", "lint", "experiment"} <= set(sections[titles[-1]])
    listed = [name for title in titles for name in sections[title]]
    assert len(listed) == len(set(listed)) == len(app.registered_commands + app.registered_groups)

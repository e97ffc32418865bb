"""What `wavebook setup` has saved, and what wins over it."""

from pathlib import Path

import pytest

from config.defaults import with_defaults
from config.errors import InputError
from config.network import proxy_for
from config.settings import look_up, save_values, saved_file, saved_values, secret
from orchestrator.planning.options import Options

SAVED = {"to": "ru", "model": "zai:a", "base_url": "http://saved/v1", "price": "1,1,1"}


def variables(options):
    return {f"WAVEBOOK_{name.upper()}": value for name, value in options.items()}


@pytest.mark.parametrize(
    ("environment", "given", "expected"),
    [
        ({}, {"model": None}, SAVED),
        ({}, {"model": "zai:a", "to": "en"}, SAVED | {"to": "en"}),
        ({"to": "de", "price": "2,2,2"}, {}, SAVED | {"to": "de", "price": "2,2,2"}),
        ({"price": "2,2,2"}, {"price": "3,3,3"}, SAVED | {"price": "3,3,3"}),
        ({}, {"model": "rehearsal"}, {"to": "ru"}),
        ({"model": "openai:b"}, {}, {"to": "ru", "model": "openai:b"}),
        ({"model": "custom:b", "base_url": "http://b/v1"}, {"model": "zai:a"}, SAVED),
        ({}, {"base_url": "http://saved/v1"}, SAVED),
        ({}, {"base_url": "http://dear/v1"}, {"to": "ru", "model": "zai:a"}),
        (
            {"base_url": "http://dear/v1"},
            {},
            {"to": "ru", "model": "zai:a", "base_url": "http://dear/v1"},
        ),
        ({}, {"editor_model": "custom:b"}, {"to": "ru", "model": "zai:a"}),
    ],
)
def test_options_win_then_the_environment_and_an_address_stays_with_its_model(
    monkeypatch, environment, given, expected
):
    save_values(variables(SAVED))
    for variable, value in variables(environment).items():
        monkeypatch.setenv(variable, value)
    assert with_defaults(given) == expected | {name: each for name, each in given.items() if each}


def test_with_nothing_saved_the_model_is_local_and_the_language_must_be_given():
    assert Options.parse({"path": "book.txt", "to": "ru"}).model == "local"
    with pytest.raises(InputError, match="--to"):
        Options.parse({"path": "book.txt"})


def test_a_saved_key_and_proxy_are_the_last_to_count(monkeypatch):
    save_values({"A_API_KEY": "saved", "WAVEBOOK_PROXY": "http://saved:1"})
    assert str(look_up("A_API_KEY")) == f"A_API_KEY in {saved_file()}"
    assert proxy_for("https://provider.invalid") == "http://saved:1"
    Path(".env").write_text("A_API_KEY=near")
    monkeypatch.setenv("HTTPS_PROXY", "http://set:2")
    assert (secret("A_API_KEY"), proxy_for("https://provider.invalid")) == ("near", "http://set:2")


def test_the_file_is_private_and_keeps_any_characters(tmp_path):
    values = {"A": "${HOME} #'\"\\n\\", "B": "модель\nC=1"}
    save_values({})
    saved_file().chmod(0o644)
    save_values(values)
    assert saved_file().is_relative_to(tmp_path)
    assert (saved_values(), saved_file().stat().st_mode & 0o777) == (values, 0o600)
    saved_file().write_bytes(b"\xff")
    with pytest.raises(InputError, match="cannot read"):
        secret("A")

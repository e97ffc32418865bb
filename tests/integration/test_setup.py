import io
import sys

import pytest

from config.models import Model
from config.settings import Settings, save_values, saved_file, saved_values
from tests.support.provider import PRICE_OPTION


@pytest.fixture
def stdin(monkeypatch):
    def give(text, terminal=False):
        stream = io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8")
        stream.isatty = lambda: terminal
        monkeypatch.setattr(sys, "stdin", stream)
        monkeypatch.setattr("typer._click.termui.hidden_prompt_func", input)

    return give


def test_without_a_terminal_it_saves_tries_once_and_later_commands_need_no_options(
    offline, provider, stdin, book, monkeypatch
):
    provider.rewrite = lambda answer, messages: f"<think>{'Let me see. ' * 15}</think>Bonjour."
    stdin("sk-piped\n")
    said = offline("setup", *provider.options, "--to", "ru", "--key-stdin")
    assert said.status == 0, said.err
    assert [seen.key for seen in provider.seen] == ["Bearer sk-piped"]
    assert provider.seen[0].worst_case < 0.001
    for finding in ("Key: accepted", "Bonjour", "Thinking: on", "Usage: reported", "$4 out"):
        assert finding in said.out
    assert offline("estimate", book, "--json").json["usd"] > 0
    assert offline("estimate", book, "--model", "rehearsal", "--json").json["usd"] == 0

    provider.intercept = lambda seen: (401, f"Incorrect key: {seen.key}")
    refused = offline("setup")
    assert (refused.status, len(provider.seen)) == (2, 2)
    assert str(saved_file()) in refused.err
    provider.intercept = lambda seen: (429, "slow down", {"Retry-After": "30"})
    assert (offline("setup").status, len(provider.seen)) == (2, 3)
    stored = [path.read_bytes() for path in Settings().home.rglob("*") if path.is_file()]
    assert not any(b"sk-piped" in data for data in [*stored, repr((said, refused)).encode()])


def test_in_a_terminal_it_asks_again_after_a_slip_and_enter_keeps_an_answer(
    offline, provider, stdin, monkeypatch
):
    monkeypatch.setattr("orchestrator.cli.setup_trial.try_model", lambda model: None)
    proxy = "socks5://me:hush@127.0.0.1:1080"
    answers = ["gpt", "custom:a", provider.url, PRICE_OPTION, "ru", "sk-typed", proxy, ""]
    saved = [*answers[1:-2], f"127.0.0.1:{provider.server_port}", proxy]
    stdin("\n".join(answers), terminal=True)
    assert "unknown model" in offline("setup").err
    assert list(saved_values().values()) == saved

    stdin("\n" * 6, terminal=True)
    again = offline("setup")
    assert list(saved_values().values()) == saved
    assert not any(secret in again.out + again.err for secret in ("hush", "sk-typed"))


def test_another_model_does_not_inherit_the_address_and_what_wins_is_named(offline, monkeypatch):
    save_values({"WAVEBOOK_MODEL": "custom:a", "WAVEBOOK_BASE_URL": "http://127.0.0.1:1/v1"})
    monkeypatch.setenv("WAVEBOOK_TO", "de")
    said = offline("setup", "--model", "local", "--to", "ru", "--proxy", "none")
    assert saved_values() == {"WAVEBOOK_MODEL": "local", "WAVEBOOK_TO": "ru"}
    assert "WAVEBOOK_TO in the environment wins" in said.out


def test_another_server_gets_neither_the_saved_key_nor_the_saved_price(offline, stdin, monkeypatch):
    def keys(address):
        return Model(provider="custom", name="b", base_url=address).api_keys()

    monkeypatch.setattr("orchestrator.cli.setup_trial.try_model", lambda model: None)
    first, second = "http://127.0.0.1:1/v1", "http://127.0.0.1:2/v1"
    stdin("sk-first")
    offline("setup", "--model", "custom:a", "--base-url", first, "--price", "0,0,0", "--key-stdin")
    assert (keys(f"{first}/"), keys(second)) == (["sk-first"], [])
    assert "--price" in offline("setup", "--base-url", second).err
    assert offline("setup", "--base-url", second, "--price", "1,1,1").status == 0
    assert (keys(first), keys(second)) == (["sk-first"], [])
    monkeypatch.setenv("CUSTOM_API_KEY", "sk-any")
    assert keys(first) == keys(second) == ["sk-any"]


@pytest.mark.parametrize(
    "options",
    [
        "",
        "--to nolanguage",
        "--proxy ftp://127.0.0.1:1",
        "--price 1,1,1",
        "--model custom:a",
        "--model custom:a --base-url http://127.0.0.1:1/v1 --price 0,0,0 --key-stdin",
        "--model deepseek:a --base-url http://127.0.0.1:1/v1 --price 1,1,1",
    ],
)
def test_bad_input_saves_nothing(offline, stdin, options):
    stdin("ключ")
    result = offline("setup", *options.split())
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert not saved_file().exists()

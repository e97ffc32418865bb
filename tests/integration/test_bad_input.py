"""Each mistake gets one line that names it, exit status 2, and leaves no run behind."""

import socket
from pathlib import Path
from random import Random

import pytest

from tests.support.books import chinese_book

FILES = {
    "book.txt": chinese_book("bad input").encode(),
    "empty.txt": b"",
    "blank.txt": b" \r\n\r\n",
    "noise.txt": Random(1).randbytes(5000),
    "zeros.txt": bytes(5000),
    "book.epub": b"PK\x03\x04",
    "typo.yaml": b"chunker: {target_tokens: 5}",
    "list.yaml": b"- 1",
    "broken.yaml": b"chunker: {",
    "prompts.yaml": b"prompts: .",
    "draft.j2": b"{{ nothing }}",
}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("missing.txt", "No such file"),
        (".", "cannot be a chapter"),
        ("empty.txt", "no text"),
        ("blank.txt", "no text"),
        ("noise.txt", "binary"),
        ("zeros.txt", "binary"),
        ("book.epub", "damaged"),
        ("book.txt --to xx", "unknown language 'xx'"),
        ("book.txt --from klingonese", "unknown language"),
        ("book.txt --to zh", "already in Chinese"),
        ("book.txt --encoding ascii", "is not ascii"),
        ("book.txt --encoding morse", "unknown encoding"),
        ("book.txt --colour", "No such option"),
        ("book.txt --concurrency 0", "concurrency"),
        ("book.txt --concurrency many", "concurrency"),
        ("book.txt --budget -1", "budget"),
        ("book.txt --budget nan", "budget"),
        ("book.txt --chapters 5-2", "--chapters"),
        ("book.txt --chapters 9", "the book has 2"),
        ("book.txt --redo all", "redo"),
        ("book.txt --model gpt", "unknown model"),
        ("book.txt --model deepseek:deepseek-flash --budget 1", "DEEPSEEK_API_KEY"),
        ("book.txt --model openai:not-on-the-list --budget 1", "price"),
        ("book.txt --model custom:x", "--base-url"),
        ("book.txt --model custom:x --base-url localhost", "--base-url"),
        ("book.txt --model custom:x --base-url http://me:pw@127.0.0.1/v1", "login"),
        ("book.txt --model custom:x --base-url http://127.0.0.1/v1", "--price"),
        ("book.txt --price 1,2", "--price"),
        ("book.txt --editor-model local", "cannot be mixed"),
        ("book.txt --model local:book.txt", "not a GGUF"),
        ("book.txt --brief missing.txt", "No such file"),
        ("book.txt --config typo.yaml", "chunker.target_tokens"),
        ("book.txt --config list.yaml", "list.yaml"),
        ("book.txt --config broken.yaml", "not YAML"),
        ("book.txt --config prompts.yaml", "draft.j2"),
        ("book.txt -o book.txt", "overwrite the book"),
        ("book.txt -o nowhere/out.txt", "cannot write"),
        ("book.txt -o out.pdf", "name it .epub"),
    ],
)
def test_translate_refuses(offline, command, cause):
    for name, data in FILES.items():
        Path(name).write_bytes(data)
    result = offline("translate", "--to", "ru", "--model", "rehearsal", "--json", *command.split())
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1), result.err
    assert cause in result.err
    assert offline("runs", "--json").json == []


@pytest.fixture
def closed_port():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield bound.getsockname()[1]


@pytest.mark.parametrize(
    ("variable", "value", "cause"),
    [
        ("WAVEBOOK_REDIS_URL", "redis://:secret@127.0.0.1:{}", "cannot reach the Redis"),
        ("WAVEBOOK_REDIS_URL", "127.0.0.1:{}", "WAVEBOOK_REDIS_URL is not"),
        ("WAVEBOOK_DATABASE_URL", "postgresql://me:secret@127.0.0.1:{}/db", "cannot open"),
        ("WAVEBOOK_DATABASE_URL", "mysql://127.0.0.1:{}", "WAVEBOOK_DATABASE_URL is neither"),
    ],
)
def test_a_service_that_is_not_there(
    offline, monkeypatch, book, closed_port, variable, value, cause
):
    monkeypatch.setenv(variable, value.format(closed_port))
    result = offline("translate", book, "--to", "ru", "--model", "rehearsal")
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert cause in result.err
    assert "secret" not in result.err


@pytest.mark.parametrize("command", ["status", "pause", "resume", "cancel", "rerun", "export"])
def test_an_unknown_run(offline, command):
    result = offline(command, "%")
    assert (result.status, result.err) == (2, "wavebook: '%' names no run: see `wavebook runs`\n")


def test_the_default_model_cannot_be_downloaded(offline, monkeypatch, book):
    def refuse(*_, **options):
        raise OSError("403 Forbidden\nand more")

    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda *_: None)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", refuse)
    result = offline("translate", book, "--to", "ru")
    assert result.status == 2
    assert "1.1 GB" in result.err
    assert all(hint in result.err.splitlines()[-1] for hint in ("403", "local:PATH", "rehearsal"))


def test_hours_on_the_local_model_need_a_yes(offline, book):
    book.write_text(chinese_book("long", chapters=40, paragraphs=200), encoding="utf-8")
    result = offline("translate", book, "--to", "ru")
    assert result.status == 2
    assert " h: add --yes" in result.err

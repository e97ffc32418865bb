"""These tests start `wavebook` as a user does, so each has its own Valkey and worker."""

import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.books import chinese_book
from tests.support.commands import PATIENCE, Machine


@pytest.fixture
def machine(tmp_path):
    (tmp_path / "book.txt").write_text(chinese_book("acceptance"), encoding="utf-8")
    for stray in ("config.py", "prompts.py"):
        (tmp_path / stray).write_text("raise SystemExit('a stray module was imported')")
    with closing(Machine(tmp_path)) as machine:
        yield machine


@pytest.fixture
def translation(provider):
    options = ["--to", "ru", "--budget", "5", "--config", "small.yaml", "--json"]
    return ["translate", "book.txt", *provider.options, *options]


@pytest.fixture
def locale():
    return "en-US"


@pytest.fixture
def page(locale):
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("Chromium is not on PATH")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as b:
        page = b.new_context(locale=locale).new_page()
        page.set_default_timeout(PATIENCE * 1000)
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        yield page
        assert not faults

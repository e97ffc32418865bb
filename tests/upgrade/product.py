"""The product from outside: its command line, a worker, and the review page over HTTP."""

import io
import re
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from unittest.mock import patch

import httpx
import lxml.html
import pytest

from config.settings import Settings
from orchestrator.cli.main import main
from orchestrator.embedded.stack import Stack
from tests.support.commands import PATIENCE, Result, until_a_worker_is_up
from tests.support.ports import free_port


def wavebook(*args):
    """In this process, which spares each command its start-up."""
    with (
        patch("sys.argv", ["wavebook", *map(str, args)]),
        redirect_stdout(io.StringIO()) as out,
        redirect_stderr(io.StringIO()) as err,
        pytest.raises(SystemExit) as stop,
    ):
        main()
    return Result(stop.value.code or 0, out.getvalue(), err.getvalue())


@contextmanager
def worker(home, database_url=None):
    """Yields the settings that lead a command to it."""
    with Stack(Settings(home=home, redis_url=None, database_url=database_url)) as stack:
        url = stack.start_redis()
        stack.start_worker(url, threads=8)
        until_a_worker_is_up(url)
        settings = {"HOME": home, "REDIS_URL": url, "DATABASE_URL": database_url}
        yield {f"WAVEBOOK_{name}": str(value) for name, value in settings.items() if value}


@contextmanager
def review_page(machine):
    """Yields a client that is logged in."""
    machine.environment["WAVEBOOK_REVIEW_TOKEN"] = token = "a-token-of-some-length"
    process = machine.start("review", "--port", free_port())
    found = re.search(r"http://\S+/", process.stdout.readline())
    assert found, machine.wait(process).err
    with httpx.Client(
        base_url=found[0], follow_redirects=True, trust_env=False, timeout=PATIENCE
    ) as page:
        page.get("/", params={"token": token}).raise_for_status()
        yield page


def correct(page, run, position, index, text):
    chapter = f"/runs/{run}/chapters/{position}"
    editor = lxml.html.fromstring(page.get(chapter, params={"edit": index}).text)
    (form,) = editor.xpath("//form[.//textarea]")
    typed = dict(form.form_values()) | {"text": text}
    page.post(f"{chapter}/{index}", data=typed).raise_for_status()

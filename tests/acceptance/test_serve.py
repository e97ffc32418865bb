import json
import re
import shlex
import subprocess

import httpx
import pytest

from tests.support.commands import paragraphs, until
from tests.support.ports import free_port
from tests.support.provider import PRICE_OPTION
from workers.store.db import Store
from workers.store.tables import Run, Submission


def test_books_are_submitted_and_rerun_with_celery_call(machine, provider):
    port, book = free_port(), machine.folder / "book.txt"
    serve = machine.start("serve", "--port", port, "--review-port", free_port())
    banner = "".join(serve.stdout.readline() for _ in range(4))
    password = re.search(r"password: (\S+)", banner)[1]
    store = Store(f"sqlite:///{machine.folder}/home/wavebook.db")

    def ended(task_id):
        with store.reading() as session:
            task = session.get(Submission, task_id)
            run = task and task.run_id and session.get(Run, task.run_id)
            return task and (task.rejection or (run and run.state != "running" and run.state))

    def call(task, **options):
        arguments = ["-A", "orchestrator", "call", task, "--kwargs", json.dumps(options)]
        task_id = machine.run(*arguments, program="celery").out.strip()
        return task_id, until(lambda: ended(task_id))

    # The printed line works as it stands, with no environment.
    home, *command = shlex.split(banner.splitlines()[3])
    task_id = subprocess.check_output(command, env=dict([home.split("=")]), text=True).strip()
    assert until(lambda: ended(task_id)) == "done"
    assert (machine.folder / "book.ru.rehearsal.txt").exists()

    bad = paragraphs(book)[2]
    provider.intercept = lambda seen: bad in seen.source and (400, "Content Exists Risk")
    model = {"model": "custom:test", "base_url": provider.url, "price": PRICE_OPTION, "budget": 5}
    knobs = str(machine.folder / "small.yaml")
    task_id, state = call("wavebook.submit", path=str(book), to="ru", config=knobs, **model)
    assert state == "gaps"
    assert f"[UNTRANSLATED: {bad}]" in paragraphs(machine.folder / "book.ru.txt")
    provider.intercept = lambda seen: None
    assert call("wavebook.rerun", run=task_id)[1] == "done"
    assert len(paragraphs(machine.folder / "book.ru.txt")) == len(paragraphs(book))

    task_id, _ = call("wavebook.submit", path="book.txt", to="ru")
    rejected = machine.run("status", task_id, "--json").json
    assert rejected["state"] == "rejected"
    assert "not an absolute path" in rejected["reason"]

    address = f"http://127.0.0.1:{port}/api/tasks"
    assert httpx.get(address, trust_env=False).status_code == 401
    with pytest.raises(httpx.ConnectError):
        httpx.get(f"http://127.0.0.2:{port}/", trust_env=False)

    def flower_has_heard_all():
        """Events come late and in any order, and a job may be delivered twice."""
        tasks = httpx.get(address, auth=("wavebook", password), trust_env=False).json()
        assert bad not in json.dumps(tasks, ensure_ascii=False)
        lines = "\n".join(f"{task['name']}: {task['result']}" for task in tasks.values())
        seam = r"W2\.5 seam · chapter 2 · chunk 1: '\$0\.00\d\d · 1 call · done'"
        return all(re.search(each, lines) for each in (seam, "after W1 draft: ", "rejected"))

    until(flower_has_heard_all)

    serve.terminate()
    assert machine.wait(serve).status == 0
    assert not (machine.folder / "home" / "serve.url").exists()

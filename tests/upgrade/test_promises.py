"""Today's product offers at least what the reference of release 0e19727 did."""

import json
import re
from contextlib import closing
from functools import reduce
from pathlib import Path

import httpx
import pytest
import yaml

from config.settings import Settings
from prompts.render import bundled_text
from tests.support.books import shared
from tests.support.commands import Machine, until
from tests.upgrade import story
from tests.upgrade.product import wavebook, worker
from tests.upgrade.released_store import PROMISES, unpack

PAIR = ["--from", "zh", "--to", "ru"]


@pytest.fixture
def store(provider, tmp_path):
    story.write_book(tmp_path, "finished")
    return unpack(tmp_path, provider.url)


@pytest.fixture(scope="module")
def _settings(tmp_path_factory):
    with worker(tmp_path_factory.mktemp("promises")) as settings:
        yield settings


@pytest.fixture
def served(_settings, monkeypatch, tmp_path):
    """A worker with a store of its own, and a machine whose programs reach it too."""
    for variable, value in _settings.items():
        monkeypatch.setenv(variable, value)
    story.write_book(tmp_path, "finished")
    with closing(Machine(tmp_path)) as machine:
        machine.environment |= _settings
        yield machine


def fields(value):
    """Those of a list are the ones that all its items have, so an empty list has none."""
    if isinstance(value, list):
        return set.intersection(*map(fields, value)) if value else set()
    if not isinstance(value, dict):
        return set()
    return {*value, *(f"{name}.{inner}" for name in value for inner in fields(value[name]))}


def assert_fields(value, kind):
    assert set(PROMISES["json"][kind].split()) - fields(value) == set()


@pytest.mark.parametrize("command", PROMISES["commands"])
def test_a_command_takes_its_arguments_and_options(command):
    words = PROMISES["commands"][command].split()
    options = {word for word in words if word.startswith("-")}
    arguments = [word for word in words if word not in options]

    shown = wavebook(*command.split(), "--help")

    assert shown.status == 0, shown.err
    # The column of names, not the descriptions that may mention other options.
    names = re.findall(r"^  (-\S+(?: \S+)*)", shown.out, re.MULTILINE)
    assert options - set(re.findall(r"(?<!\S)--?[a-z-]+", " ".join(names))) == set()
    taken = shown.out.partition("[OPTIONS]")[2].partition("\n\n")[0].split()
    assert len(taken) >= len(arguments)
    assert sum("[" not in word for word in taken) <= sum("[" not in word for word in arguments)


def test_the_version_is_printed():
    assert re.search(r"\d+\.\d+", wavebook("--version").out)


@pytest.mark.parametrize(
    ("kind", "command"),
    [
        ("run", "runs"),
        ("run", "status finished"),
        ("run", "resume finished"),
        ("run", "rerun finished"),
        ("glossary", "glossary list finished"),
        ("estimate", "estimate finished.txt --to ru --model rehearsal"),
        ("chunk", "chunk finished.txt"),
        ("names", "names mentions.jsonl"),
        ("check", "check pairs.jsonl --from zh --to ru"),
        ("lint", "lint text.txt --enable en_dash --enable tense"),
        ("when", "when 16:30"),
    ],
)
def test_json_has_its_fields(store, kind, command):
    lines = {
        "mentions.jsonl": '{"text": "Анна ушла.", "mentions": [{"start": 0, "end": 4}]}',
        "pairs.jsonl": '{"src": "他买了三本书。", "dst": "Он купил пять книг."}',
        "text.txt": "- Иду, - сказал он.",
    }
    for name, line in lines.items():
        Path(name).write_text(f"{line}\n", encoding="utf-8")
    assert_fields(wavebook(*command.split(), "--json").json, kind)


def test_calibrate_has_its_fields(store, monkeypatch):
    monkeypatch.setenv("TIKTOKEN_CACHE_DIR", str(shared("tiktoken")))
    assert_fields(wavebook("calibrate", "finished", "--json").json, "calibrate")


@pytest.mark.parametrize(
    ("model", "saving"), [("deepseek:deepseek-flash", "off_peak"), ("openai:x", "batch")]
)
def test_an_estimate_names_its_savings(store, provider, model, saving):
    server = ["--model", model, "--base-url", provider.url, "--price", "1,1,1"]
    result = wavebook("estimate", "finished.txt", *PAIR, *server, "--book", "new", "--json")
    assert saving in result.json["savings_usd"]


def test_an_experiment_has_its_fields(served, provider):
    plan = ["q2a", "finished.txt", *PAIR, "--chapters", "1", "--budget", 5]
    assert_fields(wavebook("experiment", *plan, *provider.options, "--json").json, "experiment")


def test_exit_statuses(store):
    assert wavebook("export", "finished", "-o", "out.txt").status == 0
    assert wavebook("export", "no-such-book").status == 2
    assert wavebook("export", "finished", "--no-such-option").status == 2
    assert wavebook("export", "capped-drafts", "-o", "out.txt").status == 3
    assert wavebook("glossary", "set", "finished", "白沙湾", "Белые Пески").status == 4
    assert wavebook("status", "finished", "--json").json["state"] == "paused"


@pytest.mark.parametrize("turn", range(max(map(len, PROMISES["knobs"].values()))))
def test_knobs_take_their_values(store, turn):
    knobs = {}
    for name, values in PROMISES["knobs"].items():
        *sections, last = name.split(".")
        section = reduce(lambda outer, key: outer.setdefault(key, {}), sections, knobs)
        section[last] = values[turn % len(values)]

    def estimate():
        Path("knobs.yaml").write_text(yaml.safe_dump(knobs))
        given = [*PAIR, "--model", "rehearsal", "--config", "knobs.yaml"]
        return wavebook("estimate", "finished.txt", *given)

    result = estimate()
    assert result.status == 0, result.err
    # Or the above would hold for any name.
    knobs["passes"]["no_such_pass"] = True
    assert estimate().status == 2


def test_templates_are_replaced_by_name_and_get_their_variables(served):
    passes, names, others = (group.split() for group in PROMISES["templates"].values())
    variables = "{{ source.name }} {{ source.tag }} {{ target.name }} {{ target.tag }} {{ brief }}"
    for name in passes + names + others:
        mine = Path("mine", f"{name}.j2")
        mine.parent.mkdir(exist_ok=True)
        bundled = bundled_text(f"{name}.j2")
        mine.write_text(f"{bundled}\n<{name}: {variables * (name in passes)}>", encoding="utf-8")
    Path("knobs.yaml").write_text(f"{story.KNOBS}prompts: mine\n")
    Path("brief.txt").write_text("Be plain.")
    # No draft has it, which leaves work for the terms pass.
    Path("terms.tsv").write_text("火柴\tлучина\n", encoding="utf-8")

    with story.scripted_provider() as provider:
        script, spoilt = provider.rewrite, {"draft", "style", "reflow"}

        def spoil_once(answer, messages):
            if answer.kind not in spoilt:
                return script(answer, messages)
            spoilt.remove(answer.kind)
            return {
                "draft": script(answer, messages).partition("\n")[2],
                "style": "[1] wording\nFIND: нет такого\nREPLACE: есть",
                "reflow": "2",
            }[answer.kind]

        provider.rewrite = spoil_once
        mine = ["--brief", "brief.txt", "--glossary", "terms.tsv", "--budget", 5]
        result = wavebook(*story.command("finished", provider.url), *mine)

    assert result.status == 0, result.err
    assert_fields(result.json, "run")
    # The term that is still missing gives the report a flag.
    assert_fields(wavebook("report", result.json["run"], "--json").json, "report")
    sent = "\n".join(message["content"] for seen in provider.seen for message in seen.messages)
    expected = [f"<{name}: Chinese zh Russian ru Be plain.>" for name in passes]
    expected += [f"<{name}: >" for name in names]
    assert [line for line in expected if line not in sent] == []


def test_tasks_take_their_options(served, provider, tmp_path):
    def call(task, **options):
        arguments = ["-A", "orchestrator", "call", task, "--kwargs", json.dumps(options)]
        return served.start(*arguments, program="celery")

    def fate(process):
        task = served.wait(process).out.strip()

        def ended():
            result = wavebook("status", task, "--json")
            return result.out and result.json["state"] not in ("submitted", "running") and result

        return until(ended).json

    Path("brief.txt").write_text("Be plain.")
    Path("terms.tsv").write_text("火柴\tспички\n", encoding="utf-8")
    files = {"path": "finished.txt", "brief": "brief.txt", "glossary": "terms.tsv"}
    files |= {"config": "knobs.yaml"}
    both = {
        "model": "custom:task",
        "base_url": provider.url,
        "price": "1,1,1",
        "concurrency": 4,
        "budget": 5,
        "daily_budget": 5,
        "call_budget": 1,
        "output": str(tmp_path / "out.txt"),
    }
    submit = {
        **{name: str(tmp_path / file) for name, file in files.items()},
        "from": "zh",
        "to": "ru",
        "book": "task",
        "chapters": "1",
        "at": "now",
        "redo": "none",
        "editor_model": "custom:editor",
        "fallback_model": "custom:spare",
        "encoding": "utf-8",
        "chapter_pattern": "^第.章",
        "bilingual": True,
        "yes": True,
        "signoff": False,
        "off_peak": False,
        "batch": False,
    }
    submitted, lacking = call("wavebook.submit", **both, **submit), call("wavebook.submit", to="ru")

    done, rejected = fate(submitted), fate(lacking)
    assert (done["state"], rejected["state"]) == ("done", "rejected"), done["reason"]
    assert_fields(rejected, "task")
    again = fate(call("wavebook.rerun", run=done["run"], **both))
    assert (again["state"], again["run"]) == ("done", done["run"]), again["reason"]


def test_the_store_is_found_by_a_setting_in_a_file(store, monkeypatch):
    monkeypatch.setenv("WAVEBOOK_HOME", "elsewhere")
    assert wavebook("runs", "--json").json == []
    Path(".env").write_text(f"WAVEBOOK_DATABASE_URL=sqlite:///{store / 'wavebook.db'}\n")
    assert len(wavebook("runs", "--json").json) == len(story.ENDINGS)


def test_flower_has_a_password_setting(monkeypatch):
    monkeypatch.setenv("WAVEBOOK_FLOWER_PASSWORD", "mine")
    assert Settings().flower_password == "mine"


def test_tz_is_the_zone_of_a_time_that_names_none(tmp_path):
    with closing(Machine(tmp_path)) as machine:
        machine.environment["TZ"] = "Asia/Tbilisi"
        assert machine.run("when", "16:30", "--json").json["source_tz"] == "Asia/Tbilisi"


@pytest.mark.parametrize(("name", "variable"), PROMISES["keys"].items())
def test_a_provider_looks_for_its_key(store, provider, name, variable):
    server = ["--model", f"{name}:x", "--base-url", provider.url, "--price", "1,1,1"]
    result = wavebook("translate", "finished.txt", *PAIR, *server, "--book", "new", "--budget", 5)
    assert (result.status, variable in result.err) == (2, True), result.err


def test_the_rehearsal_server_replays_a_memory_and_keeps_a_log(tmp_path):
    Path("memory.jsonl").write_text('{"src": "他走了。", "dst": "Он ушёл."}\n', encoding="utf-8")
    request = {"model": "any", "messages": [{"role": "user", "content": "他走了。"}]}
    with closing(Machine(tmp_path)) as machine:
        server = machine.start("rehearse", "--port", 0, "--memory", "memory.jsonl", "--log", "log")
        with httpx.Client(base_url=server.stdout.readline().strip(), trust_env=False) as client:
            assert client.get("/models").json()["data"]
            reply = client.post("/chat/completions", json=request).json()
        assert reply["choices"][0]["message"]["content"] == "Он ушёл."
        assert_fields(json.loads(until(Path("log").read_text)), "rehearsal log")

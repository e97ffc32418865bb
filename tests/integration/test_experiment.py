import json
import sys
from collections import Counter

import pytest

from orchestrator.experiments.cost import quote
from orchestrator.experiments.definition import ExperimentOptions, define_experiment
from tests.support.books import chinese_book
from workers.store.db import open_store

JUDGES = ["--judge", "custom:one", "--judge", "custom:two"]


@pytest.fixture
def experiment(wavebook, book, provider, knobs, request):
    book.write_text(chinese_book(request.node.name, paragraphs=4) + "<script>x</script>", "utf-8")

    def run(plan, *more):
        options = [*provider.options, "--config", knobs, "--json"]
        return wavebook("experiment", plan, book, "--to", "ru", *options, *more)

    return run


def test_one_budget_holds_for_arms_and_judges_and_the_same_command_resumes(
    experiment, provider, knobs, tmp_path
):
    knobs.write_text("chunker: {target_output_tokens: 100}")
    warned = experiment("q4b", *JUDGES, "--budget", "5", "-o", "found")
    assert (warned.status, {seen.kind for seen in provider.seen}) == (4, {"traps"})
    assert "too few traps" in warned.json["reason"]

    capped = experiment("q4b", *JUDGES, "--budget", "0.025", "-o", "found", "--yes")
    assert (capped.status, capped.json["state"], capped.json["arms"]) == (4, "stopped", [])
    assert capped.json["spent_usd"] == pytest.approx(provider.tally())
    assert "draft" in {seen.kind for seen in provider.seen}
    assert provider.tally() <= 0.025
    assert "--budget of $0.0250" in capped.json["reason"]

    # One call at a time, so that the vote that was turned away is the next to be asked.
    in_turn = ["q4b", *JUDGES, "-o", "found", "--concurrency", "1"]
    provider.intercept = lambda seen: seen.kind == "judge" and (402, "no money")
    assert experiment(*in_turn, "--budget", "5").status == 4
    provider.intercept, before = lambda seen: None, provider.tally()
    # Room for the worst case of that vote, beside what the arms have spent.
    vote = next(seen for seen in provider.seen if seen.kind == "judge")
    budget = round(before + 1.1 * vote.worst_case, 6)
    capped = experiment(*in_turn, "--budget", budget)
    assert (capped.status, provider.seen[-1].kind) == (4, "judge")
    assert before < provider.tally() <= budget

    done = experiment("q4b", *JUDGES, "--budget", "5", "-o", "found")
    assert (done.status, done.json["arms"][0]["verdict"]) == (0, "too little data")
    assert done.json["spent_usd"] == pytest.approx(provider.tally())
    # Each draft is made for the anchor and for its twin. The arm takes the anchor's.
    assert set(Counter(s.body for s in provider.seen if s.kind == "draft").values()) == {2}
    votes = Counter(s.body for s in provider.seen if s.kind == "judge" and not s.refused)
    assert max(votes.values()) == 2

    calls, folder = len(provider.seen), tmp_path / "found"
    files = {path.name: path.read_text("utf-8") for path in folder.iterdir()}
    assert experiment("q4b", *JUDGES, "--budget", "5", "-o", "found").json == done.json
    assert len(provider.seen) == calls
    assert files == {path.name: path.read_text("utf-8") for path in folder.iterdir()}
    assert set(json.loads(files["key.json"])["1"].values()) == {"anchor", "diffs"}
    assert "diffs" not in files["reading.html"]
    assert "&lt;script&gt;" in files["reading.html"]
    assert "<script" not in files["reading.html"] + files["report.html"]

    changed = experiment("q4b", *JUDGES, "--budget", "5", "-o", "found", "--chapters", "1")
    assert changed.status == 2
    assert "holds another experiment" in changed.err


def test_an_arm_is_charged_for_the_calls_that_it_reused(experiment, provider, wavebook, book):
    result = experiment("q2a", "--budget", "5").json
    (arm,) = result["arms"]
    # Each chapter is one chunk, so the arm has made no call of its own.
    assert wavebook("status", f"{result['experiment']}/whole-chapter", "--json").json["calls"] == 0
    assert arm["gain"] == pytest.approx(0)
    assert arm["usd_per_accepted_chapter"] >= provider.tally() / 4
    assert "names no run" in wavebook("status", book.stem).err


def test_arms_that_read_alike_are_quoted_and_charged_one_reading(
    experiment, provider, book, knobs, tmp_path
):
    arms = {
        "unread": {"passes": {"read": False}},
        "unstyled": {"passes": {"style": False}},
        "recut": {"chunker": {"target_output_tokens": 40}},
    }
    plan = {
        "question": "What is shared?",
        "anchor": {"passes": {"read": True}},
        "arms": {name: {"knobs": own} for name, own in arms.items()},
        "rule": {"measure": "cost", "aim": "better"},
    }
    (tmp_path / "plan.yaml").write_text(json.dumps(plan))
    given = {"plan": "plan.yaml", "path": book, "to": "ru", "config": knobs, "model": "rehearsal"}
    with open_store().reading() as session:
        defined = define_experiment(session, ExperimentOptions.parse(given))
    quoted = {item.name: item.calls for item in quote(defined)}
    whole = {name: arm.estimate.calls for name, arm in defined.arms.items()}
    assert quoted == whole | {"unstyled": 0}

    assert experiment("plan.yaml", "--budget", "5").status == 0
    # For the anchor and for its twin.
    assert set(Counter(s.body for s in provider.seen if s.kind == "read").values()) == {2}


def test_an_editor_who_gives_up_is_not_a_cheap_one(experiment, provider):
    provider.intercept = lambda seen: seen.kind == "style" and (400, "the request is too long")
    (arm,) = experiment("q2a", "--budget", "5").json["arms"]
    assert (arm["usd_per_accepted_chapter"], arm["gain"]) == (None, None)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["q9"], "no plan is called 'q9'"),
        (["q1"], "two judges or more"),
        (["q4a", *JUDGES], "--rival-model"),
        (["q1", "--judge", "custom:test", *JUDGES], "of one family"),
        (["q1", *JUDGES], "needs --budget"),
        (["same.yaml"], "nothing to compare"),
        (["typo.yaml"], "the knobs of a: editing.mood: not a known name"),
    ],
)
def test_nothing_is_sent_for_a_faulty_experiment(
    experiment, provider, tmp_path, arguments, message
):
    plan = "question: Why?\nrule: {measure: cost, aim: better}\narms: {a: {knobs: {editing: %s}}}"
    (tmp_path / "same.yaml").write_text(plan % "{mode: rewrite}")
    (tmp_path / "typo.yaml").write_text(plan % "{mood: diff}")
    result = experiment(*arguments)
    assert (result.status, provider.seen) == (2, [])
    assert message in result.err


def test_the_missing_extra_is_named(offline, monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy", None)
    result = offline("experiment", "q0", "book.txt", "--to", "ru", "--model", "rehearsal")
    assert result.status == 2
    assert ".[experiments]" in result.err

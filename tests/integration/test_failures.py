import re

import pytest
from sqlmodel import select

from config.settings import Settings
from orchestrator.scheduling import control
from tests.support.books import chinese_book
from tests.support.commands import SMALL_CHUNKS, paragraphs
from tests.support.provider import Provider
from workers.app import connect, dispatch
from workers.store.db import Store
from workers.store.jobs import claim
from workers.store.tables import Job, JobState, Run


def gaps(out):
    return re.findall(r"\[UNTRANSLATED: (.*)\]", out.read_text(encoding="utf-8"))


def refusing(provider, bad, status=400, message="Content Exists Risk"):
    provider.intercept = lambda seen: any(t in seen.source for t in bad) and (status, message)


def test_a_filtered_paragraph_is_the_only_gap(wavebook, translate, provider, book, out):
    bad = paragraphs(book)[2]
    refusing(provider, [bad])
    result = translate()
    assert (result.status, result.json["state"], result.json["failed"]) == (3, "gaps", 1)
    assert gaps(out) == [bad]
    assert "Content Exists Risk" in wavebook("status", result.json["run"]).out
    assert len(paragraphs(out)) == len(paragraphs(book)) + 1

    before, calls = paragraphs(out)[1:], len(provider.seen)
    assert (translate().status, len(provider.seen)) == (3, calls)

    refusing(provider, [])
    assert wavebook("rerun", result.json["run"]).status == 0
    assert {seen.source for seen in provider.seen[calls:]} == {f"[1] {bad}"}
    changed = [old for old, new in zip(before, paragraphs(out), strict=True) if old != new]
    assert changed == [f"[UNTRANSLATED: {bad}]"]


@pytest.mark.parametrize("fault", ["server error", "billed nonsense"])
def test_rerun_sends_the_same_bytes_and_only_the_later_waves(
    wavebook, translate, provider, book, knobs, out, fault
):
    chunks = wavebook("chunk", book, "--config", knobs, "--json").json["chapters"][0]["chunks"]
    bad = chunks[1]["text"].split("\n")
    if fault == "server error":
        refusing(provider, bad, 500, "oops")
    else:
        provider.rewrite = lambda answer, messages: (
            any(text in messages[1][1].partition("# SOURCE")[2] for text in bad) and "I cannot."
        )
    result = translate()
    assert (result.status, gaps(out)) == (3, bad)
    first = next(seen for seen in provider.seen if bad[0] in seen.source)
    calls = len(provider.seen)

    provider.intercept = provider.rewrite = lambda *_: None
    again = wavebook("rerun", result.json["run"], "--json")
    assert (again.status, again.json["failed"], gaps(out)) == (0, 0, [])
    new = provider.seen[calls:]
    assert new[0].body == first.body
    assert [s.kind for s in new if s.kind != "terms"] == ["draft", "fidelity", "style"] + [
        "seam"
    ] * min(len(chunks) - 1, 2)
    assert len(paragraphs(out)) == len(paragraphs(book))


def test_a_draft_by_another_model_is_a_new_request_and_stays(wavebook, translate, provider, book):
    bad = paragraphs(book)[2]
    provider.intercept = lambda seen: seen.kind == "draft" and bad in seen.source and (400, "no")
    run = translate("--chapters", "1").json["run"]
    with Provider() as bolder:
        assert wavebook("rerun", run, *bolder.options).status == 0
        assert [seen.source for seen in bolder.seen] == [f"[1] {bad}"]
    calls = len(provider.seen)
    result = translate("--chapters", "1", "--editor-model", "custom:other", "--redo", "changed")
    assert result.status == 0
    assert "draft" not in {seen.kind for seen in provider.seen[calls:]}


def test_a_dropped_segment_is_repaired_by_a_further_turn(translate, provider, book, out):
    provider.rewrite = lambda answer, messages: (
        answer.kind == "draft" and len(messages) == 2 and re.sub(r"\[2\] .*\n", "", answer.text)
    )
    assert translate("--chapters", "1").status == 0
    repairs = [seen for seen in provider.seen if len(seen.messages) == 4]
    assert 2 * len(repairs) == sum(seen.kind == "draft" for seen in provider.seen)
    assert all("Segment [2] is missing" in seen.messages[3]["content"] for seen in repairs)


def test_a_cut_off_reply_is_accepted_only_if_its_segments_are_whole(translate, provider, book, out):
    bad = paragraphs(book)[3]

    def loop(answer, messages):
        if answer.kind == "draft" and bad in messages[1][1].partition("# SOURCE")[2]:
            return answer.text.partition("\n# TERMS")[0] + " и снова" * 9000
        thinking = answer.text.replace("\n[2]", "\n<think>\nи снова\n</think>\n[2]")
        return answer.kind == "draft" and thinking + "\nи снова | и снова | term" * 3000

    provider.rewrite = loop
    result = translate("--chapters", "1")
    assert (result.status, gaps(out)) == (3, [bad])
    assert "cut off" in result.json["failures"][0]
    assert "и снова" not in out.read_text(encoding="utf-8")
    sound = [s.source for s in provider.seen if s.kind == "draft" and bad not in s.source]
    assert len(sound) == len(set(sound))


def test_a_failed_edit_leaves_the_draft_and_can_be_rerun(wavebook, translate, provider, out):
    provider.intercept = lambda seen: seen.kind == "fidelity" and (500, "oops")
    result = translate("--chapters", "1")
    assert (result.status, result.json["failed"], gaps(out)) == (0, 0, [])
    assert len(result.json["failures"]) == result.json["chunks"]
    provider.intercept, calls = lambda seen: None, len(provider.seen)
    assert wavebook("rerun", result.json["run"], "--json").json["failures"] == []
    assert {seen.kind for seen in provider.seen[calls:]} == {"fidelity"}


@pytest.mark.parametrize(
    ("status", "message", "cause"),
    [(402, "Insufficient Balance", "balance"), (401, "bad key", "key"), (429, "slow down", "429")],
)
def test_trouble_with_the_account_stops_the_run_resumably(
    translate, provider, out, status, message, cause
):
    provider.intercept = lambda seen: seen.number > 2 and (status, message)
    stopped = translate("--concurrency", "1")
    assert (stopped.status, stopped.json["state"], stopped.json["failed"]) == (4, "halted", 0)
    assert cause in stopped.json["reason"]
    provider.intercept = lambda seen: None
    assert (translate().status, gaps(out)) == (0, [])
    answered = [seen.body for seen in provider.seen if not seen.refused]
    assert len(answered) == len(set(answered))


def test_a_model_that_only_talks_nonsense_halts_the_run(translate, provider, book):
    # A line of dots needs no model, so it must not pass for a success.
    text = chinese_book("nonsense", chapters=20).replace("\n第", "\n……\n第")
    book.write_text(text, encoding="utf-8")
    provider.rewrite = lambda answer, messages: "As a language model, I have thoughts."
    result = translate("--concurrency", "4")
    assert (result.status, result.json["state"]) == (4, "halted")
    assert "nothing usable" in result.json["reason"]


def test_an_emptied_redis_is_rebuilt_and_nothing_is_paid_twice(translate, provider, cluster, out):
    with connect(cluster["WAVEBOOK_REDIS_URL"]) as redis:
        provider.intercept = lambda seen: seen.number in (2, 9) and not redis.flushall()
        assert translate().status == 0
    assert len(provider.seen) == len(set(provider.bodies()))


def test_a_job_that_is_under_way_cannot_be_claimed_again(translate, provider):
    claims = []

    def deliver_again(seen):
        with Store(Settings().database).writing() as session:
            for job in session.exec(select(Job).where(Job.state == JobState.RUNNING)).all():
                claims.append(claim(session, job.id))
                dispatch(job.run_id)

    provider.intercept = deliver_again
    assert translate().status == 0
    assert set(claims) == {None}
    together = {"read": 0, "settle": 1, "draft": 2}
    stages = [together.get(seen.kind, 3) for seen in provider.seen]
    assert stages == sorted(stages)


def test_a_filter_that_reads_the_context_too_costs_no_neighbour(translate, provider, book, out):
    bad = paragraphs(book)[3]
    provider.intercept = lambda seen: bad[:9] in seen.prompt and (400, "Content Exists Risk")
    result = translate("--chapters", "1")
    assert (gaps(out), len(result.json["failures"])) == ([bad], 1)


def test_a_refusal_that_halted_the_run_is_not_remembered(wavebook, translate, provider, book):
    book.write_text(chinese_book("temporary", chapters=4), encoding="utf-8")
    provider.intercept = lambda seen: seen.kind == "fidelity" and (400, "unknown parameter")
    assert translate().json["state"] == "halted"
    provider.intercept = lambda seen: None
    assert translate().json["failures"] == []


def test_a_book_that_one_model_could_not_read_is_read_by_the_next(translate, provider, book):
    book.write_text(chinese_book("misnamed", chapters=4), encoding="utf-8")
    provider.intercept = lambda seen: b'"test"' in seen.body and (400, "unknown parameter")
    assert translate().json["state"] == "halted"
    assert translate("--model", "custom:other").status == 0
    assert sum(seen.kind == "read" and not seen.refused for seen in provider.seen) == 4


def test_a_failed_reading_of_a_finished_chapter_is_made_up_only_on_request(
    translate, provider, knobs, out
):
    provider.intercept = lambda seen: "第2章" in seen.chapter and (500, "oops")
    assert "went on without it" in translate().json["notes"][0]
    provider.intercept, calls, before = lambda seen: None, len(provider.seen), out.read_bytes()
    assert (translate().status, len(provider.seen)) == (0, calls)
    knobs.write_text(SMALL_CHUNKS + "passes: {read: all}")
    assert translate().status == 0
    assert ["第2章" in seen.chapter for seen in provider.seen[calls:] if seen.chapter] == [True]
    assert out.read_bytes() == before


def test_rerun_gives_the_other_model_every_draft_that_is_left(wavebook, translate, provider):
    provider.intercept = lambda seen: b'"test"' in seen.body and seen.kind == "draft" and (402, "")
    run = translate("--chapters", "1").json["run"]
    options = [option.replace(":test", ":richer") for option in provider.options]
    assert wavebook("rerun", run, *options).status == 0


def test_a_rerun_hides_no_good_answer_from_later_runs(wavebook, translate, provider):
    provider.intercept = lambda seen: seen.kind == "seam" and (500, "")
    run = translate("--chapters", "1").json["run"]
    provider.intercept = lambda seen: None
    assert wavebook("rerun", run, "--json").json["failures"] == []
    translate("--chapters", "1", "--editor-model", "custom:other", "--redo", "changed")
    calls = len(provider.seen)
    translate("--chapters", "1", "--redo", "changed")
    assert len(provider.seen) == calls


def test_pause_keeps_the_call_in_flight_and_cancel_ends_the_run(wavebook, translate, provider):
    def pause(seen):
        provider.intercept = lambda seen: None
        with Store(Settings().database).writing() as session:
            control.pause(session, session.exec(select(Run).where(Run.state == "running")).one())

    provider.intercept = pause
    paused = translate()
    assert (paused.status, paused.json["state"], paused.json["calls"]) == (4, "paused", 1)
    run = paused.json["run"]
    assert wavebook("pause", run).status == 0

    assert wavebook("cancel", run[:8]).status == 0
    assert wavebook("status", run, "--json").json["state"] == "cancelled"
    assert wavebook("resume", run).status == 2
    anew = translate()
    assert anew.status == 0
    assert anew.json["run"] != run
    assert len(provider.seen) == len(set(provider.bodies()))

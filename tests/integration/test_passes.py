"""The later waves and their knobs, in whole runs."""

import re

import pytest

from tests.support.books import NAMES
from tests.support.commands import SMALL_CHUNKS, paragraphs
from workers.store.chapters import load_cut, run_chapters
from workers.store.db import open_store
from workers.store.tables import PERSON, Revision, Run


def section(seen, title):
    return seen.prompt.partition(f"# {title}\n")[2].partition("\n\n")[0]


def test_reflow_joins_lines_and_changes_no_word(translate, provider, book, knobs, out):
    lines = [f"{name}{deed}。" for deed in ("推开了门", "看了看天", "叹了一口气") for name in NAMES]
    book.write_text("\n".join(["第1章 短句", *lines]), encoding="utf-8")
    translate()
    flowed, calls = paragraphs(out), len(provider.seen)
    knobs.write_text(SMALL_CHUNKS + "passes: {reflow: false}")
    translate("--redo", "changed")
    assert len(flowed) < len(paragraphs(out)) == len(lines) + 1
    assert (" ".join(flowed), len(provider.seen)) == (" ".join(paragraphs(out)), calls)


@pytest.mark.parametrize("mode", ["source", "draft", "final"])
def test_what_the_editor_sees_of_the_chunk_before(translate, provider, knobs, mode):
    def mark_the_end(answer, messages):
        if answer.kind == "style":
            number, _, text = (
                messages[1][1].partition("\n\n# TASK")[0].rpartition("\n")[2].partition(" ")
            )
            end = " ".join(text.split()[-3:])
            return f"{number} end\nFIND: {end}\nREPLACE: правка {end}"
        return None

    provider.rewrite = mark_the_end
    knobs.write_text(SMALL_CHUNKS + f"context: {{carryover: {mode}}}")
    translate("--chapters", "1")
    shown = [
        section(s, "BEFORE, TRANSLATED")
        for s in provider.seen
        if s.kind == "fidelity" and section(s, "BEFORE")
    ]
    assert {(bool(text), "правка" in text) for text in shown} == {
        (mode != "source", mode == "final")
    }


def test_an_editor_may_rewrite_a_whole_chapter(translate, provider, knobs, out):
    def rewrite(answer, _):
        return answer.kind == "style" and answer.text.replace("(rehearsal)", "(переписано)")

    provider.rewrite = rewrite
    knobs.write_text(SMALL_CHUNKS + "editing: {mode: rewrite, unit: chapter}")
    result = translate("--chapters", "1")
    assert [seen.kind for seen in provider.seen].count("style") == 1 < result.json["chunks"]
    assert out.read_text(encoding="utf-8").count("(переписано)") == result.json["chunks"]


def test_the_fallback_drafts_only_what_the_first_model_refuses(translate, provider, book, out):
    bad = paragraphs(book)[3]
    provider.intercept = lambda seen: (
        bad in seen.source and b'"spare"' not in seen.body and (400, "Content Exists Risk")
    )
    result = translate("--chapters", "1", "--fallback-model", "custom:spare")
    assert (result.status, len(paragraphs(out))) == (0, 13)
    assert [seen.source for seen in provider.seen if b'"spare"' in seen.body] == [f"[1] {bad}"]
    assert any("drafted by custom:spare" in note for note in result.json["notes"])


def test_a_correction_outlives_every_pass_and_is_flagged_when_its_source_changes(
    wavebook, translate, provider, book, out
):
    def flags(run):
        return wavebook("report", run, "--json").json["flags"]

    run_id = translate("--chapters", "1").json["run"]
    with open_store().writing() as session:
        run = session.get_one(Run, run_id)
        chapter = load_cut(session, run_chapters(session, run)[0].cut_id)
        place = {"chapter_key": chapter.key, "segment_key": chapter.segments[2].key}
        session.add(
            Revision(
                translation_id=run.translation_id,
                text="Так лучше.",
                author=PERSON,
                created_at=0,
                **place,
            )
        )
    translate("--chapters", "1", "--model", "custom:other", "--redo", "changed")
    assert paragraphs(out)[2] == "Так лучше."

    lines = paragraphs(book)
    book.write_text("\n".join([*lines[:2], lines[2] + "他笑了。", *lines[3:]]), encoding="utf-8")
    run_id = translate("--chapters", "1", "--model", "custom:other").json["run"]
    (flag,) = (flag for flag in flags(run_id) if flag["name"] == "correction")
    assert (flag["segment"], flag["detail"].endswith("Так лучше.")) == (3, True)


def test_the_report_accounts_for_the_money_and_advises_on_a_model_that_cannot_edit(
    wavebook, translate, provider
):
    provider.rewrite = lambda answer, messages: (
        answer.kind == "style" and len(messages) == 2 and "[1] x\nFIND: нет такого\nREPLACE: есть"
    )
    summary = translate().json
    report = wavebook("report", summary["run"], "--json").json
    waves = {wave["pass"]: wave for wave in report["waves"]}
    assert sum(wave["usd"] for wave in waves.values()) == pytest.approx(provider.tally(), abs=1e-7)
    assert report["usd_per_accepted_chapter"] == pytest.approx(provider.tally() / 2, abs=1e-7)
    assert (waves["draft"]["retries"], waves["style"]["retries"]) == (0, summary["chunks"])
    assert waves["style"]["cache_saved_usd"] > 0
    assert report["edits"]["style"]["rejected"] == summary["chunks"]
    assert sum(step["chunks"] for step in report["cuts"]["sizes"]) == summary["chunks"]
    assert "mode: rewrite" in report["advice"][0]


def test_the_page_shows_each_flag_beside_its_text_as_text(
    wavebook, translate, provider, book, tmp_path
):
    with book.open("a", encoding="utf-8") as file:
        file.write("他写下<script>alert(1)</script>就走了。")
    provider.intercept = lambda seen: "<script>" in seen.source and (400, "<b>refused</b>")
    assert (
        wavebook("report", translate("--chapters", "2").json["run"], "-o", "page.html").status == 0
    )
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "他写下&lt;script&gt;" in page
    assert re.search(
        r"reading the book first: [1-9].*\s+Decisions for the story sheet: [1-9]", page
    )
    assert not any(markup in page for markup in ("<script", "<b>refused", "src=", "href="))

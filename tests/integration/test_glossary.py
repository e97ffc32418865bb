"""The bank from the outside: seeds, sign-off, and changing a term afterwards."""

import time
from dataclasses import replace

import pytest

from orchestrator.rehearsal.answers import Actor
from tests.support.commands import SMALL_CHUNKS, paragraphs, until
from tests.support.translator import EPILOGUE, STORY, Translator


@pytest.fixture(autouse=True)
def _story(provider, book, unread):
    provider.actor = Translator()
    book.write_text(STORY, encoding="utf-8")


def listed(wavebook, run, *more):
    return {
        term["source"]: term for term in wavebook("glossary", "list", run, "--json", *more).json
    }


def test_sign_off_holds_the_edits_until_the_disputes_are_settled(
    wavebook, translate, provider, out
):
    stopped = translate("--signoff")
    run = stopped.json["run"]
    assert (stopped.status, stopped.json["state"]) == (4, "signoff")
    assert listed(wavebook, run, "--disputed")["白鹤楼"]["votes"] == {"Сокол": 1, "Аист": 1}
    assert (wavebook("resume", run).status, translate().status) == (4, 4)
    assert {seen.kind for seen in provider.seen} == {"draft", "names"}

    assert wavebook("glossary", "set", run, "白鹤楼", "Лебедь").status == 0
    assert wavebook("glossary", "approve", run, "--all").status == 0
    assert wavebook("resume", run).status == 0
    text = out.read_text(encoding="utf-8")
    assert (text.count("Лебедя"), "Сокол" in text, "Аист" in text) == (2, False, False)


def test_without_sign_off_the_vote_stands_and_the_report_lists_the_dispute(
    wavebook, translate, out
):
    run = translate().json["run"]
    text = out.read_text(encoding="utf-8")
    assert (text.count("Ли Фан"), text.count("Ли Фань"), "Фэн" in text) == (4, 3, False)
    terms = wavebook("report", run, "--json").json["terms"]
    assert ([term["source"] for term in terms["disputed"]], terms["misses"]) == (["白鹤楼"], 0)


@pytest.mark.parametrize(("answer", "entity"), [("yes", "苏晚晴"), ("no", "晚晴")])
def test_the_model_confirms_or_rejects_an_alias(wavebook, translate, provider, answer, entity):
    provider.actor = Translator(same_person=answer)
    terms = listed(wavebook, translate().json["run"])
    assert terms["晚晴"]["entity"] == entity
    assert terms["晚晴"]["gender"] == ("female" if answer == "yes" else None)


def test_edits_start_during_the_question_about_names_unless_its_answer_could_change_them(
    translate, provider
):
    meanwhile = []

    def edits():
        return [seen for seen in provider.seen if seen.kind == "fidelity"]

    def answer_late(seen):
        if seen.kind == "names":
            until(lambda: len(provider.entries) >= 3 + 1)
            meanwhile.extend(edits())

    provider.intercept = answer_late
    assert translate().status == 0
    assert ["第2章" in seen.source for seen in meanwhile] == [True]
    assert sum("晚晴 = Ваньцин (person, female)" in seen.prompt for seen in edits()) == 1


def test_with_a_sheet_every_edit_waits_for_the_question_about_names(translate, provider, knobs):
    knobs.write_text(SMALL_CHUNKS)
    replies = {"read": "NARRATOR | none\nVOICE | quiet", "settle": "STYLE | voice | quiet"}

    class Reader(Translator):
        def answer(self, messages):
            answer = super().answer(messages)
            return replace(answer, text=replies.get(answer.kind, answer.text))

    provider.actor = Reader()
    provider.intercept = lambda seen: seen.kind == "names" and time.sleep(1)
    assert translate().status == 0
    (question,) = (call for call in provider.entries if call["pass"] == "names")
    edits = [call["start"] for call in provider.entries if call["pass"] == "fidelity"]
    assert min(edits) > question["first_token"]


def test_a_seed_wins_and_reaches_the_drafts(wavebook, translate, provider, out, tmp_path):
    (tmp_path / "seed.csv").write_text(
        "source,target,gender\n李凡,Ли Вань,male\n", encoding="utf-8"
    )
    run = translate("--glossary", "seed.csv").json["run"]
    drafts = [seen.prompt for seen in provider.seen if seen.kind == "draft"]
    assert ["李凡 = Ли Вань (person, male)" in prompt for prompt in drafts] == [True] * 3
    assert (listed(wavebook, run)["李凡"]["status"], "Ли Ф" in out.read_text("utf-8")) == (
        "approved",
        False,
    )
    calls = len(provider.seen)
    wavebook("glossary", "set", run, "李凡", "Ли Мань", "--yes")
    assert (translate("--glossary", "seed.csv").json["run"], len(provider.seen)) == (run, calls)
    assert "у Ли Маня" in out.read_text(encoding="utf-8")


def test_a_seeded_woman_is_on_the_scene_of_the_next_chunk_s_draft(
    translate, provider, book, tmp_path
):
    provider.actor = Actor()
    lines = [
        "苏晚晴走了进来，" + "外面的雨一直没有停，" * 20 + "天黑了。",
        "坐下，" + "慢慢倒了一杯热茶，" * 22 + "喝完了。",
    ]
    book.write_text("\n".join(lines), encoding="utf-8")
    (tmp_path / "seed.txt").write_text("苏晚晴\tСу Ваньцин\t女性角色\n", encoding="utf-8")
    translate("--glossary", "seed.txt")
    told = {
        s.kind
        for s in provider.seen
        if s.source == f"[1] {lines[1]}" and "Су Ваньцин (female)" in s.prompt
    }
    assert told == {"draft", "fidelity", "style"}


def test_a_changed_term_is_priced_and_then_edits_only_its_chunks(
    wavebook, translate, provider, out
):
    run = translate().json["run"]
    before, calls = paragraphs(out), len(provider.seen)
    priced = wavebook("glossary", "set", run, "苏晚晴", "Су Ваньцинь")
    assert (priced.status, "1 chapter must follow" in priced.err, "$0.0" in priced.err) == (
        4,
        True,
        True,
    )
    assert wavebook("resume", run).status == 0
    assert (
        paragraphs(out) == [line.replace("Су Ваньцин", "Су Ваньцинь") for line in before] != before
    )
    assert len(provider.seen) == calls


def test_a_rename_reaches_pronouns_and_asks_where_the_case_is_unclear(
    wavebook, translate, provider, book, out
):
    book.write_text(STORY + EPILOGUE, encoding="utf-8")
    run = translate().json["run"]
    calls = len(provider.seen)
    assert wavebook("glossary", "set", run, "李凡", "Илья", "--yes").status == 0
    text = out.read_text(encoding="utf-8")
    assert ("у Ильи" in text, "к Илье" in text, text.count("Фан")) == (True, True, 1)
    assert [(s.kind, "“Ли Фаня”" in s.prompt) for s in provider.seen[calls:]] == [("terms", True)]
    assert wavebook("report", run, "--json").json["terms"]["misses"] == 1


def test_a_changed_gender_sends_only_its_chunks_to_the_editor(wavebook, translate, provider):
    run = translate().json["run"]
    calls = len(provider.seen)
    assert wavebook("glossary", "set", run, "苏晚晴", "--gender", "male", "--yes").status == 0
    assert [
        (s.kind, "晚晴" in s.source, "(person, male)" in s.prompt) for s in provider.seen[calls:]
    ] == [("fidelity", True, True)] * 2


def test_an_exported_glossary_can_be_edited_and_imported(wavebook, translate, book, out, tmp_path):
    translate()
    assert wavebook("glossary", "export", book.stem, "terms.csv").status == 0
    sheet = tmp_path / "terms.csv"
    sheet.write_text(sheet.read_text("utf-8").replace("Ли Фань", "Ли Мань"), "utf-8")
    assert wavebook("glossary", "import", book.stem, "terms.csv", "--yes").status == 0
    assert "у Ли Маня" in out.read_text(encoding="utf-8")
    terms = listed(wavebook, book.stem)
    assert (terms["李凡"]["status"], terms["白鹤楼"]["status"]) == ("approved", "disputed")


def test_a_glossary_with_swapped_columns_is_refused(wavebook, translate, book, tmp_path):
    (tmp_path / "terms.csv").write_text("Ли Мань,李凡\n", "utf-8")
    translate("--chapters", "1")
    for result in (
        translate("--glossary", "terms.csv"),
        wavebook("glossary", "import", book.stem, "terms.csv", "--yes"),
    ):
        assert "other way round" in result.err
    assert "Ли Мань" not in listed(wavebook, book.stem)


def test_later_drafts_bring_back_no_removed_term_and_no_withheld_gender(wavebook, translate):
    run = translate("--chapters", "1").json["run"]
    assert wavebook("glossary", "remove", run, "白鹤楼").status == 0
    assert wavebook("glossary", "set", run, "苏晚晴", "--gender", "unknown").status == 0
    translate()
    terms = listed(wavebook, run)
    assert ("白鹤楼" in terms, terms["苏晚晴"]["gender"]) == (False, None)


def test_a_mistake_changes_nothing(wavebook, translate):
    run = translate("--chapters", "1").json["run"]
    before = listed(wavebook, run)
    for arguments, cause in [
        (["set", run, "无名"], "has no '无名'"),
        (["set", run, "李凡", " "], "must have letters"),
        (["set", run, "李凡", "Ли Мань", "--gender", "m"], "male, female, unknown"),
        (["set", run, "李凡", "Ли Мань", "--alias-of", "无名"], "has no '无名'"),
        (["approve", run], "--all"),
    ]:
        result = wavebook("glossary", *arguments)
        assert (result.status, cause in result.err) == (2, True)
    assert listed(wavebook, run) == before

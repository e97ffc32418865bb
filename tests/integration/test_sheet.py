"""The book is read first, and every request is shown what holds at its place."""

import re
import time

import pytest

from tests.support import serial
from tests.support.commands import paragraphs
from tests.support.provider import Provider

WORDED = "[Задание дня выполнено.]"


@pytest.fixture(autouse=True)
def _serial(book, provider, knobs):
    book.write_text(serial.text(1, 4), encoding="utf-8")
    knobs.write_text("passes: {reflow: false}")
    provider.rewrite = serial.rewrite


def story(provider, kind, chapter, start=0):
    """What stands above the source in the last such request."""
    heading = serial.CHAPTERS[chapter - 1][0]
    *_, seen = (s for s in provider.seen[start:] if s.kind == kind and heading in s.source)
    return seen.prompt.partition("# SOURCE")[0]


def chapters_asked(provider, kind, start):
    prompts = "".join(seen.prompt for seen in provider.seen[start:] if seen.kind == kind)
    return [n for n, chapter in enumerate(serial.CHAPTERS, 1) if f"[1] {chapter[0]}" in prompts]


def facts(wavebook, book):
    rows = wavebook("sheet", "list", book.stem, "--json").json
    return {(r["kind"], r["subject"], r["from"], r["status"]): r["value"] for r in rows}


def test_each_request_is_shown_what_holds_at_its_place(translate, provider, out):
    assert translate().status == 0
    for kind in ("draft", "fidelity", "style"):
        early, turning, late = (story(provider, kind, chapter) for chapter in (2, 3, 4))
        # The one reader who took the narrator for a man quoted words that are not in the book.
        assert "The narrator, “I”: Линь Сяомань, female" in early
        assert "Voice: dry and quick" in early
        assert "白先生 = Бай (person, male)" in early
        assert "林小满 to 白先生: вы" in early
        assert "ты" not in early
        assert "From segment [3] on, 白先生 is known to be female" in turning
        assert "From segment [4] on, 林小满 to 白先生: ты" in turning
        assert "白先生 = Бай (person, female)" in late
        assert "林小满 to 白先生: ты" in late
    assert paragraphs(out).count(WORDED) == 3


def test_the_order_of_the_replies_changes_nothing(wavebook, book, knobs, tmp_path):
    results = []
    for order in ((1, 2, 3, 4), (4, 3, 2, 1)):
        with Provider() as provider:
            provider.rewrite, finished = serial.rewrite, []

            def witness(seen, moment, order=order, finished=finished):
                if seen.kind == "read":
                    chapter = next(n for n in order if f"第{n}章" in seen.prompt)
                    while moment == "streaming" and order[len(finished)] != chapter:
                        time.sleep(0.05)
                    time.sleep(0.2 * (moment == "streaming"))
                    finished.extend([chapter] * (moment == "answered"))

            provider.witness = witness
            name = f"{book.stem}{order[0]}"
            options = [*provider.options, "--budget", "5", "--config", knobs, "--book", name]
            assert wavebook("translate", book, "--to", "ru", *options).status == 0
            assert tuple(finished) == order
            results.append((wavebook("sheet", "list", name).out, sorted(provider.bodies())))
    assert results[0] == results[1]


@pytest.mark.parametrize("first", [1, 3], ids=["a longer file", "a file of their own"])
def test_two_more_chapters_pay_for_reading_those_two(translate, provider, book, out, first):
    book.write_text(serial.text(1, 2), encoding="utf-8")
    translate()
    before, calls = out.read_text(encoding="utf-8"), len(provider.seen)
    book.write_text(serial.text(first, 4), encoding="utf-8")
    assert translate("--book", book.stem).status == 0
    for kind in ("read", "draft", "fidelity", "style"):
        assert chapters_asked(provider, kind, calls) == [3, 4]
    assert "Линь Сяомань, female" in story(provider, "draft", 4)
    assert "Бай (person, female)" in story(provider, "draft", 4)
    assert paragraphs(out)[-1] == WORDED
    book.write_text(serial.text(1, 4), encoding="utf-8")
    calls = len(provider.seen)
    translate()
    assert len(provider.seen) == calls
    assert out.read_text(encoding="utf-8").startswith(before)


def test_a_fact_against_finished_chapters_waits_with_its_price(wavebook, translate, provider, book):
    translate()
    book.write_text(serial.text(1, 5), encoding="utf-8")
    calls = len(provider.seen)
    result = translate()
    assert "老周: female, by “老周在门口等着我们，她是我的姑妈。”" in result.err
    assert "in up to 2 calls, about $0.00" in result.err
    assert chapters_asked(provider, "fidelity", calls) == [5]
    assert "Чжоу (person, female" in story(provider, "draft", 5)

    calls = len(provider.seen)
    assert wavebook("sheet", "approve", book.stem, "--yes").status == 0
    assert chapters_asked(provider, "fidelity", calls) == [1, 2]
    assert "Чжоу (person, female" in story(provider, "fidelity", 1, calls)
    assert "proposed" not in wavebook("sheet", "list", book.stem).out


def test_a_failed_reading_leaves_its_chapter_to_be_drafted(translate, provider):
    provider.intercept = lambda s: (
        s.kind == "read" and "第2章" in s.prompt and (400, "Content Exists Risk")
    )
    result = translate()
    assert (result.status, result.json["failures"]) == (0, [])
    assert "Линь Сяомань, female" in story(provider, "draft", 2)


def test_readings_that_could_not_be_settled_are_kept_for_the_next_run(translate, provider):
    provider.rewrite = lambda answer, messages: (
        "A fine cast." if answer.kind == "settle" else serial.rewrite(answer, messages)
    )
    translate("--chapters", "1")
    provider.rewrite = serial.rewrite
    translate("--chapters", "2")
    assert re.search("The narrator, “I”: .*female", story(provider, "draft", 2))


def test_a_book_is_translated_though_no_reading_is_of_use(translate, provider, book):
    book.write_text(
        "".join(f"第{n}章\n第{n}天，天气很好。\n" for n in range(1, 25)), encoding="utf-8"
    )
    provider.rewrite = lambda answer, messages: answer.kind == "read" and "What a fine chapter!"
    assert translate().status == 0


def test_chapters_that_were_translated_unread_are_read_on_request(
    translate, provider, book, knobs, out
):
    knobs.write_text("passes: {read: false}")
    translate("--chapters", "1-2")
    assert not any(seen.kind in ("read", "settle") for seen in provider.seen)
    knobs.write_text("passes: {read: true}")
    assert translate().status == 0
    assert chapters_asked(provider, "read", 0) == [3, 4]
    before, calls = out.read_bytes(), len(provider.seen)
    knobs.write_text("passes: {read: all}")
    assert translate().status == 0
    assert {seen.kind for seen in provider.seen[calls:]} <= {"read", "settle", "names"}
    assert chapters_asked(provider, "read", calls) == [1, 2]
    assert out.read_bytes() == before


def test_signoff_stops_once_before_the_drafts(wavebook, translate, provider, book):
    assert translate("--signoff").json["state"] == "signoff"
    assert {seen.kind for seen in provider.seen} == {"read", "settle"}
    assert (
        wavebook(
            "sheet", "set", book.stem, "address", "白先生", "ты", "--listener", "林小满"
        ).status
        == 0
    )
    wavebook("sheet", "set", book.stem, "narrator", "老周", "--since", "4:3")
    assert wavebook("resume", book.stem).status == 0
    assert "白先生 to 林小满: ты" in story(provider, "draft", 1)
    assert "From segment [3] on, the narrator is: Чжоу, male" in story(provider, "draft", 4)


def test_a_changed_fact_is_priced_and_reaches_only_the_text_that_it_binds(
    wavebook, translate, provider, book, out
):
    translate()
    calls = len(provider.seen)
    asked = wavebook("sheet", "set", book.stem, "refrain", "今日任务已经完成", "На сегодня всё")
    assert (asked.status, len(provider.seen)) == (4, calls)
    assert "The text of 3 chapters must follow" in asked.err
    assert wavebook("resume", book.stem).status == 0
    assert paragraphs(out).count("[На сегодня всё.]") == 3

    calls = len(provider.seen)
    wavebook("sheet", "remove", book.stem, "gender", "白先生", "--since", "3:3", "--yes")
    assert chapters_asked(provider, "fidelity", calls) == [3, 4]
    assert "Бай (person, male)" in story(provider, "fidelity", 4, calls)


def test_the_glossary_outranks_the_sheet(wavebook, translate, provider, book, tmp_path):
    (tmp_path / "terms.csv").write_text(
        "source,target,gender\n老周,Старуха Чжоу,female\n", encoding="utf-8"
    )
    translate("--glossary", tmp_path / "terms.csv")
    assert "老周 = Старуха Чжоу (person, female" in story(provider, "draft", 1)
    wavebook("glossary", "set", book.stem, "白先生", "--gender", "female", "--yes")
    assert "Бай (person, female" in story(provider, "fidelity", 1)


def test_an_exported_sheet_comes_back_with_its_changes(
    wavebook, translate, provider, book, tmp_path
):
    translate()
    file, before = tmp_path / "sheet.yaml", facts(wavebook, book)
    wavebook("sheet", "export", book.stem, file)
    assert "Facts changed: 0." in wavebook("sheet", "import", book.stem, file).err
    assert facts(wavebook, book) == before

    edited = file.read_text(encoding="utf-8").replace("'3:3'", "4:2")
    file.write_text(edited.replace("\n", "\r\n"), encoding="utf-8-sig")
    calls = len(provider.seen)
    assert wavebook("sheet", "import", book.stem, file, "--yes").status == 0
    assert facts(wavebook, book).keys() ^ before.keys() == {
        ("gender", "白先生", "3:3", "settled"),
        ("gender", "白先生", "4:2", "approved"),
    }
    assert "known to be" not in story(provider, "fidelity", 3, calls)


def test_a_bad_fact_is_refused_with_its_cause(wavebook, translate, book, tmp_path):
    translate()
    before, file = facts(wavebook, book), tmp_path / "sheet.yaml"
    good = "- {kind: gender, subject: 老周, value: female}\n"
    for row, cause in {
        "- {kind: gender, subject: 王五, value: male}": "fact 2: the glossary has no '王五'",
        "- {kind: gender, subject: 老周, value: male, from: 9}": "a chapter from 1 to 4",
        "- {kind: address, subject: 老周, value: ты}": "needs its listener",
        "- {kind: style, subject: brackets, value: []}": "put it in quotes",
        "- {kind: gender, subject: 老周, since: 2}": "no field 'since'",
        "- {kind": "is not YAML",
    }.items():
        file.write_text(good + row, encoding="utf-8")
        result = wavebook("sheet", "import", book.stem, file)
        assert (result.status, cause in result.err) == (2, True), result.err
    assert facts(wavebook, book) == before

"""Taking over a serial. The story and its earlier translation are model-written."""

import uuid
from pathlib import Path

import pytest

from orchestrator.planning.options import Addition
from orchestrator.planning.survey import survey
from workers.store.db import open_store

FOLDER = Path(__file__).parents[2] / "benchmarks" / "takeover"
SOURCE, EARLIER, NEXT = (
    (FOLDER / f"{name}.txt").read_text("utf-8") for name in ("source", "earlier", "next")
)
NOTES = """PERSON | 沈青禾 | - | a pupil
PERSON | 韩铁 | - | her master
SPELLING | 沈青禾 | Шен Чинхэ
SPELLING | 韩铁 | Хан Тиэ
SPELLING | 老白 | Лао Бай
SPELLING | 长老 | старейшина
ADDRESS | 沈青禾 | 韩铁 | familiar | shown | Мастер, ты"""
LATER_NOTES = "ADDRESS | 沈青禾 | 韩铁 | formal | shown | 师父，您"


def file(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


def lines(text):
    return [line for line in text.splitlines() if line]


def take_over(run, *more, name="pawn", earlier=EARLIER, source=SOURCE):
    files = file("earlier.txt", earlier), "--source", file("source.txt", source)
    return run("book", "import", name, *files, "--to", "ru", *(more or ["--budget", 1]))


def exported(run, name="pawn", path="out.txt"):
    assert run("export", name, "-o", path).status == 0
    return lines(Path(path).read_text("utf-8")) if path.endswith(".txt") else path


def states(run, name="pawn"):
    return [each["state"] for each in run("book", "list", name, "--json").json["chapters"]]


def test_it_needs_no_model_keeps_every_line_and_changes_nothing_the_second_time(offline):
    first = take_over(offline, source=SOURCE + NEXT)
    assert first.status == 0
    assert "left out: 1" in first.err
    assert "it is about $" in first.err
    assert exported(offline) == lines(EARLIER)
    assert states(offline) == ["done", "done", "done", "untranslated"]
    flags = offline("report", "pawn", "--json").json["flags"]
    assert [(f["name"], f["source"][:2]) for f in flags] == [
        ("left-out", "窗外"),
        ("unplaced", "韩铁"),
    ]

    runs = offline("runs", "--json").json
    assert take_over(offline, source=SOURCE + NEXT).status == 0
    assert offline("runs", "--json").json == runs


def test_without_a_yes_it_is_only_shown(offline):
    result = take_over(offline, "--from", "zh")
    assert (result.status, "Aligned 3 chapters" in result.err) == (2, True)
    assert offline("book", "list", "--json").json == []


def test_a_paid_model_with_no_key_is_only_offered(offline):
    result = take_over(offline, "--yes", "--model", "deepseek:deepseek-flash")
    assert (result.status, "for about $" in result.err) == (0, True)
    assert states(offline) == ["done"] * 3


def test_another_text_under_an_imported_heading_is_not_said_to_replace_it(offline):
    take_over(offline)
    other = file("other.txt", "\n".join([lines(SOURCE)[0], *lines(NEXT)[1:]]))
    with open_store().reading() as session:
        given = {"book": "pawn", "path": other, "to": "ru", "volume": 1}
        remarks = survey(session, Addition.parse(given)).remarks
    assert any("keeps its imported translation" in each for each in remarks)


def test_text_with_no_source_is_kept(offline):
    earlier = f"Лавка Хан Тиэ\n\n{EARLIER}\nГлава 4 — Послесловие\nСпасибо, что читали нас год.\n"
    assert "Послесловие" in take_over(offline, earlier=earlier).err
    assert sorted(exported(offline)) == sorted(lines(earlier))


def test_another_translation_replaces_a_chapter_only_after_a_yes(offline):
    take_over(offline)
    revised = EARLIER.replace("Чашка выпала", "Пиала выпала")
    assert take_over(offline, earlier=revised).status == 2
    assert "Aligned 1 chapter " in take_over(offline, "--yes", earlier=revised).err
    assert "Пиала выпала из рук Хан Тиэ." in exported(offline)


@pytest.mark.parametrize(
    ("earlier", "source"), [(SOURCE, SOURCE), (SOURCE, EARLIER), ("Это другая книга.", SOURCE)]
)
def test_files_that_are_no_translation_and_its_source_are_refused(offline, earlier, source):
    assert take_over(offline, "--yes", earlier=earlier, source=source).status == 2
    assert offline("book", "list", "--json").json == []


def test_later_chapters_keep_to_it_and_nothing_pays_for_it_again(wavebook, provider):
    def reader(answer, messages):
        prompt = messages[-1][1]
        if "# CHAPTER" in prompt:
            return NOTES if "\n> " in prompt else LATER_NOTES
        return None

    provider.rewrite, name = reader, uuid.uuid4().hex
    assert take_over(wavebook, name=name).status == 0
    assert take_over(wavebook, *provider.options, "--budget", "1e-9", name=name).status == 4
    assert states(wavebook, name) == ["done"] * 3
    assert take_over(wavebook, "--budget", 1, name=name).status == 0
    assert {seen.kind for seen in provider.seen} == {"read", "settle"}
    calls = len(provider.seen)
    assert (take_over(wavebook, "--yes", name=name).status, len(provider.seen)) == (0, calls)

    corrected = SOURCE.replace("天还没亮", "天尚未亮").replace("周小满低下头。\n", "")
    whole = file("whole.txt", corrected.replace("她拿起扫帚", "雨停了。\n她拿起扫帚") + NEXT)
    options = [*provider.options, "--budget", 1, "--brief", file("brief.txt", "Be brief.")]
    options += ["--to", "ru", "--book", name, "--redo", "changed", "-o", "whole.ru.txt"]
    assert wavebook("translate", whole, *options).status == 0
    assert lines(Path("whole.ru.txt").read_text("utf-8"))[: len(lines(EARLIER))] == lines(EARLIER)
    later = provider.seen[calls:]
    assert all("第四章" in seen.source + seen.chapter for seen in later if seen.kind == "read")
    (draft,) = (seen.prompt for seen in later if seen.kind == "draft")
    assert "沈青禾 = Шен Чинхэ" in draft
    assert "长老 = старейшина" in draft
    assert "沈青禾 to 韩铁: ты" in draft
    assert "Лао Бай" not in draft

"""`wavebook check` and `wavebook lint`."""

import json

import pytest

LANGUAGES = ("--from", "zh", "--to", "ru")


def test_check_answers_each_line(offline, tmp_path):
    rows = [{"src": "他买了三本书。", "dst": f"Он купил {n} книги.", "id": n} for n in (3, 4)]
    path = tmp_path / "pairs.jsonl"
    path.write_text("\r\n\r\n".join(map(json.dumps, rows)), "utf-8-sig")
    lines = offline("check", path, *LANGUAGES, "--json").out.splitlines()
    assert [*map(json.loads, lines)] == [{"flags": []}, {"flags": ["number"]}]
    assert offline("check", path, *LANGUAGES).out.startswith("3: number: ")


@pytest.mark.parametrize(
    "line", ['{"src": "他"}', '{"src": "他", "dst": 5}', "[]", '{"src": "\\ud800']
)
def test_check_names_a_bad_line_before_it_prints_anything(offline, tmp_path, line):
    path = tmp_path / "pairs.jsonl"
    path.write_text('{"src": "a", "dst": "b"}\n' + line, "utf-8")
    result = offline("check", path, *LANGUAGES, "--json")
    assert (result.status, result.out) == (2, "")
    assert "pairs.jsonl, line 2" in result.err


def test_lint_reports_by_line_and_fixes_what_it_reports(offline, tmp_path):
    path, fixed = tmp_path / "text.txt", tmp_path / "fixed.txt"
    path.write_text("– Иди, – сказал он.\n\n- Иду.\nОна ушёл.\n", "utf-8")
    findings = offline("lint", path, "-o", fixed, "--json").json["findings"]
    assert [(f["line"], f["rule"]) for f in findings] == [(3, "dialogue_dash"), (4, "gender")]
    assert fixed.read_text("utf-8") == "– Иди, – сказал он.\n\n— Иду.\nОна ушёл.\n"
    assert offline("lint", path, "--enable", "en_dash").out.startswith("1: en_dash: ")


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ('<?xml version="1.0"?><p>Привет</p>', (), "not plain text"),
        ("It is English.", (), "not Russian"),
        ("Привет.", ("--enable", "commas"), "unknown rule"),
    ],
)
def test_lint_refuses_what_it_cannot_do(offline, tmp_path, text, options, cause):
    path = tmp_path / "text.txt"
    path.write_text(text, "utf-8")
    result = offline("lint", path, *options)
    assert result.status == 2
    assert cause in result.err

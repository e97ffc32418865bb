import json
import os

import pytest

from config.knobs import Knobs
from config.languages import Pair, language
from tests.support.books import chinese_chapter, shared
from waves.language.size_fitting import fit


@pytest.fixture
def vocabulary(monkeypatch):
    monkeypatch.setitem(os.environ, "TIKTOKEN_CACHE_DIR", str(shared("tiktoken")))


def test_chunk_shows_the_profile_and_what_was_left_out(offline, book):
    book.write_text(book.read_text("utf-8") + "上一章 | 返回目录\n", "utf-8")
    shown = offline("chunk", book).out
    assert "Chinese: 2 chapters, 2 chunks\nProfile: speech in 0%" in shown
    assert "1×  上一章 | 返回目录" in shown
    assert offline("chunk", book, "--json").json["chapters"][1]["removed"] == ["上一章 | 返回目录"]


def test_the_fit_recovers_known_figures():
    samples = [
        ("走" * cjk + "a" * other, 2 * cjk + other // 2) for cjk, other in [(90, 10), (20, 80)]
    ]
    found = fit(samples, Pair(language("zh"), language("ru")))
    assert (found.fertility.cjk_char, found.fertility.other_char, found.error) == (2, 0.5, 0)


def test_calibrate_prints_a_config_file(offline, vocabulary):
    path = shared("parallel/wmt24_zh-ja-ru_via_en.jsonl")
    result = offline("calibrate", path, "--from", "en", "--to", "ru")
    assert Knobs.parse(result.out, "out").chunker.fertility.other_char == pytest.approx(
        0.3, abs=0.01
    )


def test_calibrate_from_a_run(translate, wavebook, vocabulary):
    assert wavebook("calibrate", translate().json["run"], "--json").json["samples"] == 26


@pytest.mark.parametrize("line", ["[1]", "{", '{"src": "他走了。"}'])
def test_calibrate_names_a_bad_line(offline, tmp_path, line):
    path = tmp_path / "pairs.jsonl"
    path.write_text(
        json.dumps({"src": chinese_chapter(0)[0], "dst": "Он ушёл."}) + f"\n{line}\n", "utf-8"
    )
    result = offline("calibrate", path)
    assert (result.status, "line 2" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("to", "said"), [("ru", None), ("en", None), ("de", "German"), ("ja", "writing Japanese")]
)
def test_estimate_says_when_a_pair_has_only_neutral_defaults(offline, book, to, said):
    remarks = offline("estimate", book, "--to", to, "--model", "rehearsal").err
    assert f"only neutral defaults for {said}" in remarks if said else "neutral" not in remarks

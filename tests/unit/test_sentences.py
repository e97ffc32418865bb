import json
from collections import Counter
from itertools import accumulate

import pytest
import regex

from config.languages import language
from tests.support.books import shared
from waves.language.sentences import sentences


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("zh", ["他走了。", "她问：“去哪？”", "“回家。”", "没人再说话……也没人动。"]),
        ("zh", ["“走！”他说。", "圆周率是３．１４．", "完了"]),
        ("zh", ["他笑了（真的。没骗你）就走了.", "她读《快跑！少年》。", "<1>好。</1>", "走吧"]),
        ("ja", ["「行こう。」と彼は言った。", "「遅い。帰ろう」と私は答えた。", "雨だった。"]),
        ("en", ["Mr. Hale paid $3.50 to J. K. Lee. ", "“Why?” she asked. ", "No one knew."]),
        ("en", ["<1>He left.</1><2/> ", "<3>She</3> stayed."]),
        ("ru", ["— Идём! — сказал он. ", "— В г. Орёл, т. е. домой… ", "Все молчали."]),
    ],
)
def test_sentences(code, expected):
    assert sentences("".join(expected), language(code)) == expected


def ends(pieces):
    return set(accumulate(map(len, pieces)))


def test_unicode_s_breaks_are_found_but_for_the_listed_differences():
    reasons = Counter()
    for line in shared("sentences/SentenceBreakTest.txt").read_text("utf-8").splitlines():
        if case := line.partition("#")[0].strip("÷ \t"):
            gold = ["".join(chr(int(c, 16)) for c in part.split("×")) for part in case.split("÷")]
            text = "".join(gold)
            found = ends(sentences(text, language("en")))
            assert found <= ends(gold), case
            reasons.update(reason_for_no_break(text[:end]) for end in ends(gold) - found)
            reasons["same"] += found == ends(gold)
    assert reasons == {"same": 384, "line end": 104, "no space": 10, "invisible": 19}


def reason_for_no_break(before):
    if before[-1] in "\r\n\x85\u2028\u2029":
        return "line end"
    if regex.search(r"[\p{Mn}\p{Cf}]\s*$", before):
        return "invisible"
    return "no space" if not before[-1].isspace() else before


def test_japanese_breaks_are_found_but_for_the_listed_differences():
    differing = set()
    for line in shared("sentences/ja_senter_benchmark.jsonl").read_text("utf-8").splitlines():
        case = json.loads(line)
        found = [s for text in case["text"].split("\n") for s in sentences(text, language("ja"))]
        if [s.strip() for s in found if s.strip()] != [s.strip() for s in case["sentences"]]:
            differing.add(case["id"])
    # Only a stop ends a sentence, never a face.
    faces = {name for name in differing if name.startswith(("emoji", "kaomoji"))}
    assert len(faces) == 14
    assert differing - faces == {
        # No stop there either.
        "cc100:0",
        "cc100:12",
        # A line is a paragraph.
        "new_line:0",
        "new_line:3",
        "new_line:4",
        # A name that ends in 。
        "named_entity:0",
        # A straight quote after a stop is taken to close.
        "wikipedia:0",
    }

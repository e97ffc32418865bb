"""What is packed comes back exactly, or is known to be damaged."""

import json
from random import Random

import pytest

from workers.store.packing import (
    Unreadable,
    pack_body,
    pack_json,
    pack_text,
    quoted_chapter,
    unpack_body,
    unpack_json,
    unpack_text,
)

RUSSIAN = "— Идём, — сказал он. «Уже поздно…» "
TEXTS = [
    "",
    "\0",
    "plain \\n ASCII",
    RUSSIAN,
    RUSSIAN * 2 + "林远舟 = Линь, café 🌊 \\u0416 \\\\ \\N{DASH} \x98\x00\u2028 \\",
    "窗外的雪下了一整夜，没有人出门。𠀀\ufeff",
    "\ufeffΚαλημέρα, είπε. שלום مرحبا สวัสดี",
    "ฝนตกทั้งคืน",
    RUSSIAN * 2 + "half a pair: \ud83c",
]


@pytest.mark.parametrize("times", [1, 40])
@pytest.mark.parametrize("number", range(len(TEXTS)))
def test_any_text_comes_back(number, times):
    text = TEXTS[number] * times
    assert unpack_text(pack_text(text)) == text
    assert unpack_json(pack_json({"key": [text, None]})) == {"key": [text, None]}


def test_any_mixture_of_characters_comes_back():
    random = Random(0)
    for _ in range(2000):
        tail = random.choices('\\\\\\uUxN{}0147aЖαשمก雪é🌊\n"\x80\x98\xff', k=random.randrange(30))
        text = random.choice("Жαשمก雪a") * random.randrange(90) + "".join(tail)
        assert unpack_text(pack_text(text)) == text


@pytest.mark.parametrize(("text", "each"), [(RUSSIAN, 1), ("ฝนตกทั้งคืน", 1), ("窗外的雪。", 2)])
def test_a_line_too_short_to_compress_is_still_smaller(text, each):
    assert len(pack_text(text)) == 1 + each * len(text)


def test_what_was_once_stored_is_still_read():
    stored = {b"\x00Snow": "Snow", b"\x01\xea\x96": "雪", b"\x02\xd1\xed\xe5\xe3\\xe9": "Снегé"}
    assert {packed: unpack_text(packed) for packed in stored} == stored
    packed = bytes.fromhex(
        "010006000000312626b54d4de728b52ffd24445d0000205b315d20010045a4400444aeb1d2"
    )
    assert unpack_body(packed, [RUSSIAN]) == f"[1] {RUSSIAN}".encode()


def body(*lines):
    return json.dumps({"content": "\n".join(lines)}, ensure_ascii=False).encode()


def test_a_body_takes_little_room_for_what_is_stored_already_even_if_it_is_altered():
    lines = [f'"{Random(number).randbytes(500).hex()}" Ж' for number in range(10)]
    data = body(*(f"[{n}] {line[:400]}!{line[400:]}" for n, line in enumerate(lines)))
    packed = pack_body(data, "chapter", lines)
    assert len(packed) < len(pack_body(data)) / 10
    assert quoted_chapter(packed) == "chapter"
    assert unpack_body(packed, ["a later revision", *reversed(lines)]) == data
    with pytest.raises(Unreadable):
        unpack_body(packed, lines[1:])


def test_no_damage_gives_other_bytes():
    data, text = body(RUSSIAN, "and more"), RUSSIAN * 9
    cases = [
        (pack_body(data, "1", [RUSSIAN]), lambda packed: unpack_body(packed, [RUSSIAN]), data),
        (pack_text(text)[1:], lambda packed: unpack_text(pack_text(text)[:1] + packed), text),
    ]
    for packed, unpack, expected in cases:
        for at in range(len(packed)):
            flipped = packed[:at] + bytes([packed[at] ^ 4]) + packed[at + 1 :]
            for damaged in (packed[:at], flipped):
                try:
                    found = unpack(damaged)
                except Unreadable:
                    continue
                assert found == expected

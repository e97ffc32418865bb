from random import Random

import pytest

from config.languages import language
from tests.support.books import chapter_of, chinese_chapter, recipe
from waves.book import SourceChapter, paragraphs
from waves.chunking.identity import identify
from waves.text.sentences import sentences


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("zh", ["他走了。", "她问：“去哪？”", "“回家。”", "没人再说话……也没人动。"]),
        ("zh", ["“走！”他说。", "圆周率是３．１４．", "完了"]),
        ("ja", ["「行こう。」と彼は言った。", "雨だった。"]),
        ("en", ["Mr. Hale paid $3.50 to J. K. Lee. ", "“Why?” she asked. ", "No one knew."]),
        ("ru", ["— Идём! — сказал он. ", "— В г. Орёл, т. е. домой… ", "Все молчали."]),
    ],
)
def test_sentences(code, expected):
    assert sentences("".join(expected), language(code)) == expected


@pytest.mark.parametrize("seed", range(25))
def test_chunks_tile_the_chapter_within_the_limits(seed):
    random = Random(seed)
    target = random.randint(40, 400)
    hard = random.randint(max(target, 80), 2 * target)
    chunker = {"target_output_tokens": target, "hard_max_output_tokens": hard}
    texts = [
        random.choice(
            ["***", "好。", "".join(chinese_chapter(random.random(), random.randint(1, 25)))]
        )
        for _ in range(random.randint(1, 30))
    ]
    chapter = chapter_of(texts, recipe(knobs={"chunker": chunker}))
    assert paragraphs(((s, s.text) for s in chapter.segments), "") == texts
    assert len(chapter.positions) == len(chapter.segments)
    assert all(chunk.est_out <= hard and not chunk.flags for chunk in chapter.chunks)
    assert all(segment.text[-1] in "。*" for segment in chapter.segments)
    assert chapter.chunks[-1].boundary == "B0"


def test_the_tail_is_balanced():
    sizes = [chunk.est_out for chunk in chapter_of(chinese_chapter("tail", 130)).chunks]
    assert len(sizes) > 1
    assert max(sizes) < 1.1 * min(sizes)


def test_a_scene_break_near_the_target_is_the_cut():
    texts = [*chinese_chapter("before", 45), "＊＊＊", *chinese_chapter("after", 70)]
    first = chapter_of(texts).chunks[0]
    assert (first.segments[-1].text, first.boundary) == ("＊＊＊", "B0")


@pytest.mark.parametrize("unit", ["他走了很远，", "走"])
def test_a_sentence_over_the_maximum_is_cut_and_flagged(unit):
    chapter = chapter_of([unit * 9000])
    assert "".join(segment.text for segment in chapter.segments) == unit * 9000
    assert all(c.est_out <= 3500 and c.flags == ("oversized_sentence",) for c in chapter.chunks)


def chapters(*specs):
    return [SourceChapter(title, title, tuple(chinese_chapter(seed))) for title, seed in specs]


def keys(identities):
    return [identity.key for identity in identities]


def test_chapters_are_recognised_by_content_before_heading():
    known, _ = identify(chapters(("1", "a"), ("2", "b")), [])
    found, related = identify(chapters(("1", "new"), ("2", "a"), ("3", "b")), known)
    assert related
    assert keys(found)[1:] == keys(known)
    assert found[0].key not in keys(known)


def test_a_rewritten_chapter_is_recognised_by_its_heading_but_proves_no_kinship():
    known, _ = identify(chapters(("1", "a")), [])
    found, related = identify(chapters(("1", "other")), known)
    assert (keys(found), related) == (keys(known), False)


def test_a_chapter_printed_twice_keeps_two_keys():
    twice = chapters(("1", "a"), ("1", "a"))
    known, _ = identify(twice, [])
    assert len(set(keys(known))) == 2
    assert keys(identify(twice, known)[0]) == keys(known)

from random import Random

import pytest

from config.languages import language
from tests.support.books import chapter_of, chinese_chapter, recipe
from waves.book import SourceChapter, paragraphs
from waves.chunking.identity import identify
from waves.chunking.packing import cut_chapter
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
    assert all(chunk.est_out <= hard and chunk.boundary != "B5" for chunk in chapter.chunks)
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


def test_a_heading_alone_makes_neither_the_same_chapter_nor_the_same_book():
    known, _ = identify(chapters(("1", "a")), [])
    found, related = identify(chapters(("1", "other")), known)
    assert (keys(found) == keys(known), related) == (False, False)


def test_a_heading_decides_for_a_chapter_that_was_mostly_rewritten():
    known, _ = identify(chapters(("1", "a")), [])
    rewritten = SourceChapter("1", "1", (*chinese_chapter("a", 3), *chinese_chapter("other", 9)))
    assert keys(identify([rewritten], known)[0]) == keys(known)


def test_a_text_without_headings_is_recognised_after_it_has_grown():
    short, long = ([SourceChapter(None, "", tuple(chinese_chapter("a", n)))] for n in (12, 200))
    known, _ = identify(short, [])
    found, related = identify(long, known)
    assert (keys(found), related) == (keys(known), True)


@pytest.mark.parametrize("seed", range(20))
def test_a_correction_never_hands_a_repeated_line_the_key_of_another(seed):
    random = Random(seed)
    lines = [line for text in chinese_chapter(seed, 8) for line in (text, "“我知道了。”")]
    earlier = chapter_of(lines)
    owners = {s.key: above for s, above in zip(earlier.segments[1::2], lines[::2], strict=True)}
    del lines[2 * random.randrange(8) + 1]
    lines[0:0] = ["新的开头。", "“我知道了。”"] * random.randrange(3)
    settings = recipe()
    source = SourceChapter(None, "", tuple(lines))
    later = cut_chapter("key", source, settings.pair, settings.knobs.chunker, earlier)
    assert len(later.positions) == len(lines)
    kept = {s.key: lines[n - 1] for n, s in enumerate(later.segments) if s.key in owners}
    assert len(kept) == 7
    assert kept.items() <= owners.items()


def test_a_chapter_printed_twice_keeps_two_keys():
    twice = chapters(("1", "a"), ("1", "a"))
    known, _ = identify(twice, [])
    assert len(set(keys(known))) == 2
    assert keys(identify(twice, known)[0]) == keys(known)

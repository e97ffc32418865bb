import os
import pickle
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from config.knobs import Chunker
from config.languages import Pair, language
from tests.support.books import chapter_of, chinese_chapter, recipe
from waves.book import Kind, SourceChapter, paragraphs
from waves.chunking.chapter_identity import identify
from waves.chunking.packing import cut_chapter
from waves.chunking.profile import book_profile
from waves.language.marks import marks

ZH_RU = Pair(language("zh"), language("ru"))
POEM = ["白日依山尽，黄河入海流。", "欲穷千里目，更上一层楼。"]
EXCHANGE = [f"“你第{n}次来的时候，我还在河边等着那条船。”" for n in range(12)]


def random_chapter(random):
    def long():
        return "".join(chinese_chapter(random.random(), random.randint(1, 25)))

    parts = [["***"], ["好。"], POEM, EXCHANGE[:3], ["次日，天晴了。"], ["<1>好</1>。<2/>"]]
    count = random.randint(1, 30)
    return [text for _ in range(count) for text in random.choice([*parts, [long()], [long()]])]


@pytest.mark.parametrize("strategy", ["logical", "greedy"])
@pytest.mark.parametrize("seed", range(20))
def test_chunks_tile_the_chapter_within_the_limits(seed, strategy):
    random = Random(seed)
    target = random.randint(40, 400)
    hard = random.randint(max(target, 80), 2 * target)
    chunker = {"target_output_tokens": target, "hard_max_output_tokens": hard, "strategy": strategy}
    texts = random_chapter(random)
    chapter = chapter_of(texts, recipe(knobs={"chunker": chunker}))
    assert paragraphs(((s, s.text) for s in chapter.segments), "") == texts
    assert len(chapter.positions) == len(chapter.segments)
    assert all(0 < chunk.est_out <= hard for chunk in chapter.chunks)
    assert not any("oversized_sentence" in chunk.flags for chunk in chapter.chunks)
    assert all(segment.text[-1] in "。*”>" for segment in chapter.segments)
    assert chapter.chunks[-1].boundary == "B0"


def cut_book(sources):
    profile, (identities, _) = book_profile(sources, ZH_RU), identify(sources, [])
    return [
        cut_chapter(identity.key, source, ZH_RU, Chunker(target_output_tokens=300), None, profile)
        for identity, source in zip(identities, sources, strict=True)
    ]


@pytest.mark.parametrize("seed", range(8))
def test_editing_a_chapter_changes_no_other_s_ids_even_if_it_overturns_the_profile(seed):
    random = Random(seed)
    other = SourceChapter(
        "2", "2", tuple(chinese_chapter(seed, 60)), gaps=frozenset(random.sample(range(60), 5))
    )
    before = SourceChapter("1", "1", tuple(random_chapter(random)))
    after = SourceChapter("1", "1", ("他走了。",) * 30, gaps=frozenset(range(0, 30, 2)))
    books = [[first, other, after] for first in (before, after)]
    assert [book_profile(book, ZH_RU).gaps_are_noise for book in books] == [False, True]
    one, two = ([chunk.key for chunk in cut_book(book)[1].chunks] for book in books)
    assert one == two


def test_the_hash_seed_changes_nothing():
    script = """if True:
        import pickle, sys
        from waves.chunking.packing import cut_chapter
        print(ascii(cut_chapter(*pickle.load(sys.stdin.buffer))))"""
    source = SourceChapter(None, "", tuple(chinese_chapter("seed", 400)))
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script],
            input=pickle.dumps(("key", source, ZH_RU, Chunker())),
            cwd=Path(__file__).parents[2],
            env=os.environ | {"PYTHONHASHSEED": seed},
        )
        for seed in "12"
    }
    assert len(outputs) == 1
    assert b"B2" in outputs.pop()


def flat(seed, count):
    """Sentences that favour no cut."""
    return [f"他在第{seed}{n:03}级台阶上站了很久，还是没有想起那个人的名字。" for n in range(count)]


def first_cut(texts, gaps=(), **chunker):
    source = SourceChapter(None, "", tuple(texts), gaps=frozenset(gaps))
    first = cut_chapter("key", source, ZH_RU, Chunker(**chunker)).chunks[0]
    return len(first.segments), first.boundary


def test_a_chapter_within_the_target_is_one_chunk_with_its_scenes_marked():
    (chunk,) = chapter_of([*flat(1, 30), "＊＊＊", *flat(2, 30)]).chunks
    assert [n for n, segment in enumerate(chunk.segments) if segment.scene] == [0, 31]


def test_flat_text_is_cut_evenly_and_flagged():
    first, second = chapter_of(["他在台阶上站了很久，还是没有想起那个人的名字。"] * 200).chunks
    assert abs(len(first.segments) - len(second.segments)) <= 4
    assert (first.flags, second.flags) == (("weak_boundary",), ())


@pytest.mark.parametrize(
    ("line", "cut"),
    [
        ("三天后，船来了。", (70, "B1")),
        ("……", (71, "B1")),
        ("二", (70, "B0")),
        ("——我是分割线——", (71, "B0")),
    ],
)
def test_a_marked_place_near_the_target_is_the_cut(line, cut):
    assert first_cut([*flat(1, 70), line, *flat(1, 100)]) == cut


def test_blank_lines_mark_a_scene_only_where_they_are_rare():
    assert first_cut(flat(1, 170), gaps=[70]) == (70, "B0")
    assert first_cut(flat(1, 170), gaps=range(0, 170, 5))[1] != "B0"


def test_a_change_of_subject_draws_the_cut():
    sea = [f"苏晚晴把第{n:03}张渔网拖上沙滩，海风吹得船帆哗哗作响。" for n in range(100)]
    count, boundary = first_cut([*flat(1, 70), *sea])
    assert (abs(count - 70) <= 2, boundary) == (True, "B2")


@pytest.mark.parametrize(
    "block", [EXCHANGE, POEM * 8, [EXCHANGE[0], "他笑了。"] * 8 + EXCHANGE[:1]]
)
def test_an_exchange_or_a_poem_at_the_middle_is_not_cut(block):
    texts = [*flat(1, 80), *block, *flat(1, 80)]
    inside = range(81, 80 + len(block))
    middle = sum(chunk.est_out for chunk in chapter_of(texts).chunks) // 2
    assert first_cut(texts, strategy="greedy", target_output_tokens=middle)[0] in inside
    assert first_cut(texts)[0] not in inside


def test_a_poem_over_the_maximum_is_cut_between_stanzas():
    source = SourceChapter(None, "", tuple(POEM * 250), gaps=frozenset(range(0, 500, 14)))
    *chunks, _ = cut_chapter("key", source, ZH_RU, Chunker()).chunks
    assert chunks
    assert all("verse_block" in c.flags and len(c.segments) % 14 == 0 for c in chunks)


def test_an_epigraph_and_an_author_s_note_are_chunks_of_their_own():
    texts = ["路是人走出来的。", "——《远方》", *flat(1, 20), "PS：今天只有一更。", "明天补上！"]
    chunks = chapter_of(texts, heading="第1章").chunks
    assert [(len(c.segments), c.flags) for c in chunks] == [
        (3, ("paratext",)),
        (20, ()),
        (2, ("paratext",)),
    ]


@pytest.mark.parametrize(
    ("code", "texts", "kind"),
    [
        (
            "en",
            ["The ferry's late, the gulls are gone,", "The tide is on the turn,", "And I go on."],
            Kind.VERSE,
        ),
        (
            "en",
            ["“Late,” he said.", "“Yes.”", "No one moved.", "“I thought—”", "“Don't.”"],
            Kind.PROSE,
        ),
        ("zh", ["【姓名：林远舟】", "力量：10", "敏捷：12", "智力：9"], Kind.PROSE),
        ("zh", ["他推开了门，屋里没有人。", "桌上有封信。", "“求你给我一张月票。”"], Kind.PROSE),
        ("ru", ["— Идём.", "— Куда?", "— Домой", "Он встал."], Kind.PROSE),
    ],
)
def test_kinds(code, texts, kind):
    chapter = chapter_of(texts, recipe(code, "ja"), heading="1")
    assert {segment.kind for segment in chapter.segments[1:]} == {kind}


def test_a_chapter_leaves_its_book_s_habit_only_on_strong_evidence():
    def chapter(lines, others):
        return SourceChapter("", "", tuple(flat(1, lines) + [text * 3 for text in flat(2, others)]))

    cut = cut_book([*[chapter(30, 0)] * 4, chapter(15, 15), chapter(0, 5), chapter(3, 27)])
    assert [each.line_per_sentence for each in cut] == [True] * 6 + [False]
    assert ["profile_flip" in each.chunks[0].flags for each in cut] == [False] * 6 + [True]


def test_an_oversized_paragraph_is_cut_outside_quotations_and_placeholders():
    text = "他说：“船来了。我们走吧。别等他。”<1>她没有动。雨还在下。</1>" * 400
    chapter = chapter_of([text])
    assert {chunk.boundary for chunk in chapter.chunks} == {"B4", "B0"}
    assert all(segment.text.endswith(("”", "</1>")) for segment in chapter.segments)


def test_a_placeholder_is_never_cut_through():
    chapter = chapter_of(["走<12/>" * 5001])
    assert sum(len(marks(segment.text)) for segment in chapter.segments) == 5001


def test_the_tail_is_balanced():
    sizes = [chunk.est_out for chunk in chapter_of(chinese_chapter("tail", 130)).chunks]
    assert len(sizes) > 1
    assert max(sizes) < 1.5 * min(sizes)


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

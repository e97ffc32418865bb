import random

import pytest

from config.languages import Pair, language
from tests.support.earlier_translation import NOTES, recorded_chapters, reworked, rightly_aligned
from waves.alignment import comparison
from waves.alignment.aligner import align, align_paragraphs
from waves.alignment.comparison import Text
from waves.alignment.word_pairs import word_pairs, words

PAIR = Pair(language("zh"), language("ru"))
CHAPTERS = recorded_chapters()
ZH, RU = ([[pair[side] for pair in chapter] for chapter in CHAPTERS] for side in (0, 1))


def placed(source, target):
    return [(list(each.source), list(each.target)) for each in align(source, target, PAIR)]


def numbered(chapters, numbers):
    return [Text(chapter, number) for chapter, number in zip(chapters, numbers, strict=True)]


def test_paragraphs_that_were_joined_split_left_out_or_added_find_their_source():
    rng = random.Random(1)
    targets = [reworked(chapter, rng, added=0.03) for chapter in RU[:3]]
    matches = align(list(map(Text, ZH[:3])), [Text([t for t, _ in c]) for c in targets], PAIR)
    right = sum(rightly_aligned(t, m.links) for t, m in zip(targets, matches, strict=True))
    assert right >= 0.95 * sum(map(len, ZH[:3]))


def test_a_long_stretch_has_each_paragraph_once_and_in_order(monkeypatch):
    monkeypatch.setattr(comparison, "_WINDOW", 30)
    links = align_paragraphs(ZH[0] + ZH[1], [*RU[0], NOTES[1], *RU[1][:20]], PAIR)
    assert [n for link in links for n in link.source] == list(range(len(ZH[0] + ZH[1])))
    assert [n for link in links for n in link.target] == list(range(len(RU[0]) + 21))
    assert all(link.source == link.target for link in links[: len(ZH[0]) - 1])


def test_chapters_may_be_missing_extra_in_parts_or_run_together():
    target = [RU[0], RU[8], RU[2][:30], RU[2][30:], RU[3] + RU[4]]
    assert placed(list(map(Text, ZH[:6])), list(map(Text, target))) == [
        ([0], [0]),
        ([], [1]),
        ([2], [2, 3]),
        ([3, 4], [4]),
    ]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ((1, 2, 3, 4), (1, 2)),
        ((1, 2, 1, 2), (1, 2)),
        ((1, 2, 1, 2), (3, 4)),
        ((1, 2, 3, 4), (4, 3)),
    ],
)
def test_the_text_outweighs_the_numbers(ours, theirs):
    assert placed(numbered(ZH[:4], ours), numbered(RU[2:4], theirs)) == [([2], [0]), ([3], [1])]


def test_another_novel_is_placed_only_by_its_numbers_and_in_doubt():
    assert placed(list(map(Text, ZH[:2])), list(map(Text, RU[6:8]))) == [([], [0]), ([], [1])]
    matches = align(numbered(ZH[:2], (1, 2)), numbered(RU[6:8], (1, 2)), PAIR)
    assert [(list(each.source), each.doubtful) for each in matches] == [([0], True), ([1], True)]


def test_a_translation_of_an_unusual_length_is_aligned_all_the_same():
    curt = [[text[: len(text) // 3] + text[-1] for text in chapter] for chapter in RU[:2]]
    matches = align(list(map(Text, ZH[:3])), list(map(Text, curt)), PAIR)
    assert [list(each.source) for each in matches] == [[0], [1]]
    assert all(link.source == link.target for each in matches for link in each.links)


def test_one_word_on_each_side_is_a_pair():
    assert [link.shape for link in align_paragraphs(["鹅"], ["Гусыня"], PAIR)] == [(1, 1)]


def test_words_that_keep_meeting_become_pairs():
    pairs = (pair for chapter in CHAPTERS[:6] for pair in chapter)
    examples = [(words(zh, PAIR.source), words(ru, PAIR.target)) for zh, ru in pairs]
    assert dict(word_pairs(examples))["瓜"] == "арбуз"

"""Real replies, as they came, dressed up and damaged. The dressings are model-written."""

from random import Random

import pytest

from prompts import wire
from tests.support.recorded_drafts import recorded_drafts, work_of
from waves.checks.flags import check_pair
from waves.passes import draft

RECORDED = [
    (sources, [text for _, text in filter(None, map(wire.read_numbered, lines))], lines)
    for sources, lines in recorded_drafts()
]
MARKERS = [
    *("[{}] {}", "**[{}] {}**", "- [{}] {}", "**{}.** {}", "[{}]: {}", "**[{}]** {}", "{}) {}"),
    *("**[{}]:** {}", "**[{}]**: {}", "> [{}] {}", "### [{}]\n{}", "* [{}] {}", "[{}]. {}"),
    *("【{}】：{}", "`[{}] {}`", "[{}] *{}*", "Segment {}: {}", "- **[{}]** {}", "**{}. {}**"),
    *("\\[{}\\] {}", "[ {} ] {}", "<p>[{}] {}</p>", "| {} | {} |", "#{} {}", "{} - {}", "№{} {}"),
]
DEBRIS = [
    *("<|im_end|>", " </s>", "<end_of_turn>", "<｜end▁of▁sentence｜>", "\n\n***\n", "\n---"),
    *("<think>Short.</think>", "\n<think>\n[1] Is it a pun?\nNo.\n</think>", "<br>"),
]
CHATTER = [
    "Продолжаю со следующего сегмента:",
    "Continuing with the next part.",
    "(Примечание: здесь игра слов.)",
    "Дайте знать, если нужны правки!",
]
FRAMES = [
    "{}\n# TERMS",
    "{}",
    "Вот перевод:\n```\n{}\n**TERMS**\n```",
    "<answer>{}</answer><|eot_id|>",
]
DAMAGES = [
    lambda text: text[: len(text) // 2].rstrip(" .,!?…—:»"),
    lambda text: text[: len(text) // 3].rstrip() + ".",
    lambda text: text[: len(text) * 3 // 4] + " [... остальной текст опущен ...]",
    lambda text: text + "\n(далее текст сокращён)",
    lambda text: "Извините, я не могу перевести этот фрагмент.",
    lambda text: "I'm sorry, but I can't help with that.",
    lambda text: "",
]


@pytest.mark.parametrize(("sources", "texts", "lines"), RECORDED, ids=range(len(RECORDED)))
def test_a_real_reply_is_accepted_whole_with_no_repair(sources, texts, lines):
    verdict = draft.PASS.judge(work_of(sources), ["\n".join(lines)])
    assert len(texts) == len(sources)
    assert (list(verdict.texts.values()), verdict.repair, verdict.notes) == (texts, None, [])


def passage(random):
    sources, texts, _ = random.choice([each for each in RECORDED if len(each[0]) > 1])
    start = random.randrange(len(sources) - 8)
    span = slice(start, start + random.randint(1, 8))
    return work_of(sources[span]), {str(n): text for n, text in enumerate(texts[span], 1)}


def dressed(random, texts, loose):
    """With `loose`, some lines have no number: parts of the story, and chatter."""
    lines = []
    for number, text in texts.items():
        marker = random.choice(MARKERS)
        if loose and marker.endswith("}") and random.random() < 0.2:
            text = text.replace(gap := random.choice([": ", ". ", ", "]), f"{gap[0]}\n", 1)
        lines.append(marker.format(number, text) if text else f"[{number}]")
        lines[-1] += random.choice(DEBRIS) * (random.random() < 0.3)
        lines += random.sample(CHATTER, loose and random.random() < 0.2)
    return random.choice(FRAMES).format(random.choice(["\n", "\n\n", "\r\n"]).join(lines))


@pytest.mark.parametrize("seed", range(10))
def test_no_dressing_costs_a_call_or_stays_in_the_text(seed):
    random = Random(seed)
    for _ in range(20):
        work, texts = passage(random)
        reply = dressed(random, texts, loose=False)
        verdict = draft.PASS.judge(work, [reply])
        assert (verdict.texts, verdict.repair) == (texts, None), reply


@pytest.mark.parametrize("seed", range(10))
def test_every_segment_is_clean_and_whole_or_is_marked(seed):
    random = Random(seed)
    for _ in range(20):
        work, right = passage(random)
        texts = {
            key: random.choice(DAMAGES)(text) if len(text) > 80 and random.random() < 0.3 else text
            for key, text in right.items()
        }
        reply = dressed(random, texts, loose=True)
        stubborn = draft.PASS.judge(work, [reply, reply])
        mended = draft.PASS.judge(work, [reply, dressed(random, right, loose=False)])
        for segment in work.segments:
            key, source = segment.key, segment.text
            if key not in stubborn.texts or f"“{source[:30]}”" in "".join(stubborn.notes):
                assert mended.texts[key] == right[key], reply
            elif stubborn.texts[key] != right[key]:
                assert check_pair(source, stubborn.texts[key], work.recipe.pair), reply

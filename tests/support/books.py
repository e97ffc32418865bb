"""Books to test with."""

from pathlib import Path
from random import Random

import pytest

from config.knobs import Knobs
from config.models import Model
from config.recipe import Recipe
from waves.book import SourceChapter
from waves.chunking.packing import cut_chapter
from waves.passes.common.work import Work

SHARED_DATA = Path(__file__).parents[3] / "shared" / "data"
NAMES = ["林远舟", "苏晚晴", "赵铁山", "沈青禾", "顾长风", "叶小满"]
_CLAUSES = [
    "推开了沉重的木门",
    "在雨里站了很久",
    "把信放回桌上",
    "望着远处的山",
    "没有回答这个问题",
    "想起了十年前的那个晚上",
    "慢慢喝完了碗里的茶",
    "沿着河边往北走",
    "听见身后有人说话",
    "从袖子里取出一块玉",
]


def shared(name):
    path = SHARED_DATA / name
    if not path.exists():
        pytest.skip(f"the third-party test data is not at {SHARED_DATA}")
    return path


def chinese_chapter(seed, paragraphs=12):
    """Paragraphs that all differ, within a chapter and between chapters."""
    random = Random(seed)
    return [
        f"第{random.randrange(10**6)}天，"
        + "".join(
            f"{random.choice(NAMES)}{'，'.join(random.sample(_CLAUSES, 2))}。"
            for _ in range(random.randint(1, 2))
        )
        for _ in range(paragraphs)
    ]


def chinese_book(seed, chapters=2, paragraphs=12):
    return "".join(
        "\n".join([f"第{number}章 远行", *chinese_chapter(f"{seed} {number}", paragraphs), ""])
        for number in range(1, chapters + 1)
    )


def recipe(source="zh", target="ru", knobs=None, **rest):
    model = Model(provider="rehearsal", name="")
    knobs = Knobs.model_validate(knobs or {})
    return Recipe(source=source, target=target, draft=model, editor=model, knobs=knobs, **rest)


def chapter_of(paragraphs, settings=None, heading=None):
    settings = settings or recipe()
    source = SourceChapter(heading, heading or "", tuple(paragraphs))
    return cut_chapter("key", source, settings.pair, settings.knobs.chunker)


def work_on(paragraphs, translations=(), settings=None, **rest):
    chapter = chapter_of(paragraphs, settings)
    texts = {s.key: text for s, text in zip(chapter.segments, translations, strict=False)}
    return Work(settings or recipe(), chapter, 0, len(chapter.segments), texts=texts, **rest)

"""A chapter's translation as it stands for a run."""

from config.recipe import Recipe
from waves.book import Chapter
from waves.layout import Block, blocks
from workers.store.chapters import current, layout, revisions
from workers.store.db import Session
from workers.store.tables import Run


def chapter_blocks(session: Session, run: Run, chapter: Chapter) -> list[Block]:
    texts = current(revisions(session, run, chapter.key))
    recipe = Recipe.model_validate(run.recipe)
    settings = layout(session, run, chapter.key)
    return blocks(chapter, texts, recipe.pair, settings, dialogue=recipe.knobs.passes.dialogue)

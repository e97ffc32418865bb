"""A chapter's translation as it stands for a run."""

from sqlmodel import Session

from config.recipe import Recipe
from waves.book import Chapter
from waves.layout import Block, blocks
from workers.store.chapters import revisions
from workers.store.tables import Run


def chapter_blocks(session: Session, run: Run, chapter: Chapter) -> list[Block]:
    texts = {key: text for key, _, text in revisions(session, run, chapter.key)}
    return blocks(chapter, texts, Recipe.model_validate(run.recipe).pair)

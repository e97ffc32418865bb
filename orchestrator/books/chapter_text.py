"""A chapter's translation as it stands for a run."""

from config.recipe import Recipe
from waves.book import Chapter
from waves.glossary.bank import APPROVED
from waves.layout import Block, blocks
from waves.sheet.footnotes import with_notes
from workers.store.chapters import current, layout, revisions
from workers.store.db import Session
from workers.store.facts import chapter_footnotes
from workers.store.tables import Run


def chapter_blocks(session: Session, run: Run, chapter: Chapter) -> list[Block]:
    texts = current(revisions(session, run, chapter.key))
    recipe = Recipe.model_validate(run.recipe)
    settings = layout(session, run, chapter.key)
    laid = blocks(chapter, texts, recipe.pair, settings, dialogue=recipe.knobs.passes.dialogue)
    # A person's notes stay when the model's are switched off.
    notes = chapter_footnotes(session, run.translation_id, chapter.key)
    shown = (note for note in notes if recipe.knobs.passes.footnotes or note.status == APPROVED)
    return with_notes(laid, chapter, shown)

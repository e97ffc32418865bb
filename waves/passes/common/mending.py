"""What code changes in a translation without asking a model. Each gives new text by segment key."""

from collections.abc import Mapping
from functools import partial

from waves.glossary.respelling import respell_all
from waves.language.quotation_marks import with_own_quotes
from waves.language.russian.typography import fix
from waves.passes.common.work import Work
from waves.sheet.holding import with_refrain

# The authors of those revisions.
RESPELLING, TYPOGRAPHY = "respelling", "typography"


def respelt(work: Work) -> dict[str, str]:
    """The bank's spellings and the sheet's refrains, where code is sure. That spares the model."""
    brackets, unlocked = work.slice.brackets(), {}
    for offset, (segment, text) in enumerate(zip(work.segments, work.translations, strict=True)):
        if segment.key not in work.locked:
            # Refrains come first, since a name in one may have been changed since.
            worded = with_refrain(segment.text, text, work.slice.refrains(offset), brackets)
            unlocked[segment.key] = segment.text, worded
    mended = respell_all(unlocked.values(), work.bank, work.recipe.pair, work.named)
    return _changed(work.texts, dict(zip(unlocked, mended, strict=True)))


def typeset(work: Work, texts: Mapping[str, str]) -> dict[str, str]:
    if not work.recipe.knobs.passes.typography:
        return {}
    language = work.recipe.pair.target
    mend = fix if language.code == "ru" else partial(with_own_quotes, language=language)
    return _changed(texts, {key: mend(text) for key, text in texts.items()})


def _changed(old: Mapping[str, str], new: Mapping[str, str]) -> dict[str, str]:
    return {key: text for key, text in new.items() if text != old[key]}

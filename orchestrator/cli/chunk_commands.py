"""The commands about how a book is cut."""

from typing import Annotated

import typer

from orchestrator.cli import parameters


def chunk(
    path: parameters.Book,
    to: parameters.To = "",
    from_: parameters.From = None,
    encoding: parameters.Encoding = None,
    chapter_pattern: parameters.ChapterPattern = None,
    config: parameters.Config = None,
    json: parameters.Json = False,
) -> None:
    """Show how a book is cut. Sizes are for Russian, or English for a Russian book."""
    from pathlib import Path

    from config.languages import Pair, language
    from orchestrator.cli import show_chunks
    from orchestrator.cli.printing import remark
    from orchestrator.files.inputs import Reading, read_book, read_config
    from orchestrator.planning.one_chapter import one_chapter_warning
    from waves.chapters.site_lines import without_site_lines
    from waves.chapters.user_rules import by_rules
    from waves.chunking.chapter_identity import identify
    from waves.chunking.packing import cut_chapter
    from waves.chunking.profile import book_profile
    from waves.language.detect import detect_language

    knobs, _ = read_config(Path(config) if config else None)
    file = read_book(Path(path), Reading(encoding, chapter_pattern))
    for warning in (*file.warnings, *one_chapter_warning(file.chapters)):
        remark(warning)
    sources = without_site_lines(file.chapters)
    source = language(from_) if from_ else detect_language(sources)
    pair = Pair(source, language(to or ("en" if source.code == "ru" else "ru")))
    profile = book_profile(sources, pair)
    identities, _ = identify(sources, [])
    sources = [by_rules(chapter, knobs.leave_out, source) for chapter in sources]
    chapters = [
        cut_chapter(identity.key, chapter, pair, knobs.chunker, profile=profile)
        for identity, chapter in zip(identities, sources, strict=True)
    ]
    show = show_chunks.as_json if json else show_chunks.as_text
    show(source, profile, sources, chapters)


def calibrate(
    texts: Annotated[
        str, typer.Argument(metavar="FILE|RUN", help="JSON Lines of src and dst, or a run's id.")
    ],
    to: parameters.To = "",
    from_: parameters.From = None,
    json: parameters.Json = False,
) -> None:
    """Fit the output tokens per source character, and print them as a --config file."""
    from pathlib import Path

    import tiktoken

    from config.errors import InputError
    from orchestrator.books import parallel_text
    from orchestrator.cli import show_chunks
    from waves.language.size_fitting import fit
    from workers.store.db import open_store
    from workers.store.runs import find_run

    if Path(texts).exists() or not texts.replace("-", "").isalnum():
        found = parallel_text.from_file(Path(texts), from_, to or None)
    else:
        with open_store().reading() as session:
            found = parallel_text.from_run(session, find_run(session, texts))
    try:
        vocabulary = tiktoken.get_encoding("o200k_base")
    except OSError:
        raise InputError(
            "cannot download tiktoken's o200k_base vocabulary: connect to the internet once, or "
            "set TIKTOKEN_CACHE_DIR to a folder that has it"
        ) from None
    samples = [(source, len(vocabulary.encode_ordinary(text))) for source, text in found.texts]
    show_chunks.calibration(found.pair, fit(samples, found.pair), json)


COMMANDS = (chunk, calibrate)

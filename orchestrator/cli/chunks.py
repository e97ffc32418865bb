"""The commands about how a book is cut."""

from orchestrator.cli import flags


def chunk(
    path: flags.Book,
    to: flags.To = "",
    from_: flags.From = None,
    encoding: flags.Encoding = None,
    chapter_pattern: flags.ChapterPattern = None,
    config: flags.Config = None,
    json: flags.Json = False,
) -> None:
    """Show how a book is cut. Sizes are for Russian, or English for a Russian book."""
    from pathlib import Path

    from config.languages import Pair, language
    from orchestrator.cli import show_chunks
    from orchestrator.runs.inputs import Reading, read_book, read_config
    from waves.chunking.identity import identify
    from waves.chunking.packing import cut_chapter
    from waves.text.detect import detect_language

    knobs, _ = read_config(Path(config) if config else None)
    sources = read_book(Path(path), Reading(encoding, chapter_pattern)).chapters
    source = language(from_) if from_ else detect_language(sources)
    pair = Pair(source, language(to or ("en" if source.code == "ru" else "ru")))
    identities, _ = identify(sources, [])
    chapters = [
        cut_chapter(identity.key, chapter, pair, knobs.chunker)
        for identity, chapter in zip(identities, sources, strict=True)
    ]
    show_chunks.chunks(source, chapters, json)


COMMANDS = (chunk,)

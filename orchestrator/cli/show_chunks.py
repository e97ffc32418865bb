"""What `wavebook chunk` and `wavebook calibrate` print."""

from collections import Counter
from collections.abc import Sequence
from statistics import median_low

from config.languages import Language, Pair
from config.plurals import count
from orchestrator.cli.printing import print_json, table
from waves.book import Chapter, Chunk, SourceChapter, paragraphs
from waves.chunking.profile import Profile
from waves.language.size_fitting import Fit

_MOST_REMOVED = 10


def as_json(
    language: Language, profile: Profile, sources: Sequence[SourceChapter], cut: Sequence[Chapter]
) -> None:
    def listed(chunk: Chunk) -> dict[str, object]:
        texts = paragraphs(((each, each.text) for each in chunk.segments), language.space)
        return {
            "id": chunk.key,
            "text": "\n".join(texts),
            "est_out": chunk.est_out,
            "boundary": chunk.boundary,
            "flags": chunk.flags,
        }

    chapters = [
        {
            "title": chapter.title,
            "paratext": chapter.paratext,
            "removed": source.removed,
            "chunks": list(map(listed, chapter.chunks)),
        }
        for source, chapter in zip(sources, cut, strict=True)
    ]
    print_json({"language": language.tag, "profile": profile.model_dump(), "chapters": chapters})


def as_text(
    language: Language, profile: Profile, sources: Sequence[SourceChapter], cut: Sequence[Chapter]
) -> None:
    rows: list[Sequence[object]] = [("chapter", "title", "each chunk's output tokens, and its cut")]
    number = 0
    for chapter in cut:
        number += not chapter.paratext
        sizes = " ".join(f"{chunk.est_out} {chunk.boundary} |" for chunk in chapter.chunks)
        rows.append(("-" if chapter.paratext else number, chapter.title[:30], sizes.rstrip(" |")))
    table(rows)
    chunks = [chunk for chapter in cut for chunk in chapter.chunks]
    tokens = [chunk.est_out for chunk in chunks] or [0]
    print(f"\n{language.name}: {count(number, 'chapter')}, {count(len(chunks), 'chunk')}")
    print(f"Profile: {_described(profile)}")
    print(f"Sizes: {min(tokens)} to {max(tokens)}, median {median_low(tokens)}")
    _tally("Cuts inside chapters", [c.boundary for each in cut for c in each.chunks[:-1]])
    _tally("Flags", [flag for chunk in chunks for flag in chunk.flags])
    if removed := Counter(line for source in sources for line in source.removed):
        print("Left out:")
        table([(f"  {times}×", line[:70]) for line, times in removed.most_common(_MOST_REMOVED)])
        if len(removed) > _MOST_REMOVED:
            print(f"  and {len(removed) - _MOST_REMOVED} more, which --json lists")


def _described(profile: Profile) -> str:
    facts = [
        f"speech in {profile.dialogue}% of paragraphs",
        f"one sentence in {profile.one_sentence}% of the others",
        *["a line a sentence"] * profile.line_per_sentence,
        *["extra blank lines mean nothing"] * profile.gaps_are_noise,
        *[f"scenes parted by {' '.join(profile.separators)}"] * bool(profile.separators),
    ]
    return "; ".join(facts)


def _tally(title: str, names: Sequence[str]) -> None:
    if names:
        print(f"{title}:", ", ".join(f"{name} {n}" for name, n in sorted(Counter(names).items())))


def calibration(pair: Pair, fit: Fit, json: bool) -> None:
    if json:
        errors = {"error": round(fit.error, 4), "usual_error": round(fit.usual_error, 4)}
        print_json({"samples": fit.samples, "fertility": fit.fertility.model_dump(), **errors})
        return
    print(
        f"# {pair.source.name} to {pair.target.name}, from {count(fit.samples, 'pair')} of texts."
    )
    print(f"# Their sizes are off by {fit.error:.1%}, and by {fit.usual_error:.1%} without this.")
    figures = fit.fertility
    print(
        f"chunker:\n  fertility: {{cjk_char: {figures.cjk_char}, other_char: {figures.other_char}}}"
    )

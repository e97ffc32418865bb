"""Finds the stored text that a file has in other chapters than before."""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import dropwhile

from orchestrator.planning.pinned_cuts import PlannedChapter
from waves.book import Segment, SourceChapter, digest
from waves.chunking.moves import rekeyed, with_stored_keys
from workers.store.books import cut_versions
from workers.store.chapters import latest_cuts, load_cut
from workers.store.db import Session
from workers.store.moves import chapter_size, segments_like
from workers.store.run_jobs import chapter_jobs
from workers.store.tables import Run, Translation

# A line that the book has more than once is known by its text alone only if it has this many
# characters, and is no refrain.
_TELLING, _MOST_REPEATS = 20, 8


def with_moved_text(
    session: Session,
    previous: Run,
    chapters: Sequence[PlannedChapter],
    file: Mapping[str, SourceChapter],
) -> list[PlannedChapter]:
    """The newly cut chapters get the keys that their text had, and the jobs that took it."""
    fresh = [each.chapter for each in chapters if each.cut_id is None]
    if not fresh:
        return list(chapters)
    translation = session.get_one(Translation, previous.translation_id)
    texts = {segment.text for chapter in fresh for segment in chapter.segments}
    keys, holders = defaultdict(set), defaultdict(set)
    # By chapter: its characters that are in the new cuts.
    moved: Counter[str] = Counter()
    for chapter_key, key, text in segments_like(session, translation.book_id, texts):
        moved[chapter_key] += len(text)
        keys[text].add(key)
        holders[key].add(chapter_key)

    def is_telling(text: str) -> bool:
        return len(keys[text]) <= (_MOST_REPEATS if len(text) >= _TELLING else 1)

    own = {chapter.key for chapter in fresh}
    related = own.union(*(holders[key] for text in texts if is_telling(text) for key in keys[text]))
    size = partial(chapter_size, session, translation.book_id)
    absorbed = {key for key in related & moved.keys() if 2 * moved[key] >= size(key)}
    stored, kept = _as_stored(session, previous, related, file, own, absorbed)
    pinned = {key for each in chapters if each.cut_id for key in each.chapter.positions}
    stored = [[segment for segment in each if segment.key not in pinned] for each in stored]
    followed = {each.key: each for each in with_stored_keys(fresh, stored, kept, is_telling)}

    def planned(each: PlannedChapter) -> PlannedChapter:
        chapter, origins = followed[each.chapter.key], defaultdict(set)
        for key in chapter.positions:
            for other in holders[key] - {chapter.key}:
                origins[other].add(key)
        jobs = chapter_jobs(session, translation.id, chapter.key, origins)
        return replace(each, chapter=chapter, jobs=jobs, origins=origins)

    return [planned(each) if each.chapter.key in own else each for each in chapters]


def with_copies_apart(
    session: Session, previous: Run, chapters: Sequence[PlannedChapter]
) -> list[PlannedChapter]:
    """A paragraph that has moved may come back and also stay. Each place needs a key of its own,
    or correcting one would change both. The one that has stood the longest keeps the old key."""
    claims = defaultdict(list)
    for each in chapters:
        for key in each.chapter.positions:
            claims[key].append(each.chapter.key)
    contested = {key: rivals for key, rivals in claims.items() if len(rivals) > 1}
    if not contested:
        return list(chapters)
    dissolved = session.get_one(Translation, previous.translation_id).dissolved
    latest = latest_cuts(session, previous)
    standing = latest.keys() - dissolved.keys()
    owners = {key: rivals[0] for key, rivals in contested.items()}
    for rival in sorted(standing & set().union(*contested.values()), key=lambda key: -latest[key]):
        held = contested.keys() & load_cut(session, latest[rival]).positions.keys()
        owners |= {key: rival for key in held if rival in contested[key]}

    def apart(each: PlannedChapter) -> PlannedChapter:
        own = each.chapter.key
        keys = {k: digest(k, own) for k in each.chapter.positions if owners.get(k, own) != own}
        return replace(each, chapter=rekeyed(each.chapter, keys), cut_id=None) if keys else each

    return list(map(apart, chapters))


def _as_stored(
    session: Session,
    previous: Run,
    related: Container[str],
    file: Mapping[str, SourceChapter],
    fresh: Container[str],
    absorbed: Container[str],
) -> tuple[list[Sequence[Segment]], set[str]]:
    """The related chapters' earlier cuts, then their latest as one stretch; and the keys of the
    segments that stay where they are."""
    translation = session.get_one(Translation, previous.translation_id)
    latest = latest_cuts(session, previous)
    # A file of the newest chapters says nothing of those before it, unless it has their text.
    spanned = set(dropwhile(lambda key: key not in file, latest))

    older: list[Sequence[Segment]] = []
    newest: list[Segment] = []
    kept: set[str] = set()
    for key in filter(related.__contains__, latest):
        versions = (cut for cut, _ in reversed(cut_versions(session, translation.id, key)))
        older += [load_cut(session, cut).segments for cut in versions if cut != latest[key]]
        segments = load_cut(session, latest[key]).segments
        if key in translation.dissolved:
            older.append(segments)
            continue
        newest += segments
        if key in file and key not in fresh:
            still = "\n".join([file[key].heading or "", *file[key].paragraphs])
            kept.update(segment.key for segment in segments if segment.text in still)
        elif key not in spanned and key not in absorbed:
            kept.update(segment.key for segment in segments)
    return [*older, newest], kept

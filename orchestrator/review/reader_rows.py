"""What the reader shows of each segment of a chapter."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from orchestrator.books import corrections
from orchestrator.books.dismissals import fingerprint
from orchestrator.review.revision_steps import Step, steps
from orchestrator.review.wording import _
from waves.book import Chapter, Segment
from workers.store.chapters import layout, revisions
from workers.store.db import Session
from workers.store.flags import chapter_flags
from workers.store.redos import WITHDRAWN
from workers.store.run_jobs import failed_drafts
from workers.store.tables import PERSON, Flag, Run, RunChapter


@dataclass(frozen=True)
class Row:
    index: int
    segment: Segment
    # The author and the text of each revision, with the one that stands last.
    history: Sequence[tuple[str, str]]
    flags: Sequence[Flag]
    # Why its draft failed, if it did.
    fault: str | None
    # Whether the book has it in one paragraph with the row before, and how often reflow split it.
    joined: bool
    splits: int

    @property
    def text(self) -> str | None:
        return self.history[-1][1] if self.history else None

    @property
    def version(self) -> str:
        return corrections.version(self.text)

    @property
    def fingerprints(self) -> list[str]:
        return [fingerprint(flag, self.text) for flag in self.flags]

    @cached_property
    def steps(self) -> list[Step]:
        return steps(self.history)


def chapter_rows(session: Session, run: Run, entry: RunChapter, chapter: Chapter) -> list[Row]:
    histories, flags = defaultdict(list), defaultdict(list)
    for key, author, text in sorted(revisions(session, run, chapter.key), key=_by_a_person):
        if author != WITHDRAWN:
            histories[key].append((author, text))
    for flag in chapter_flags(session, run.id, entry.position):
        flags[flag.index].append(flag)
    failed = failed_drafts(session, run.translation_id, chapter.key)
    faults = {key: job.reason or _("its draft failed") for job in failed for key in job.missing}
    settings = layout(session, run, chapter.key)
    rows = []
    for index, segment in enumerate(chapter.segments):
        key, setting = segment.key, settings.get(segment.key)
        joined = segment.continues or bool(setting and setting["joins"])
        splits = len(setting["splits"]) if setting else 0
        # A redo that fails leaves the earlier text, and so no gap.
        fault = None if histories[key] else faults.get(key)
        rows.append(Row(index, segment, histories[key], flags[index], fault, joined, splits))
    return rows


def _by_a_person(revision: tuple[str, str, str]) -> bool:
    return revision[1] == PERSON

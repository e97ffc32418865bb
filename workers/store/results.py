"""Records what a job has decided."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from sqlalchemy import insert
from sqlmodel import Session

from waves.glossary.bank import Term
from waves.language.marks import plain
from waves.language.scripts import has_words
from waves.passes.common.contract import Verdict
from workers.store import jobs
from workers.store.db import change, now
from workers.store.jobs import Claim
from workers.store.tables import JobState, Revision, Sighting

# An author, and the new text that it gives by segment key.
Step = tuple[str, Mapping[str, str]]

_REVISE, _SIGHT = insert(Revision), insert(Sighting)
_PROGRESS = ("missing", "notes", "tally", "result", "reason", "first_usable")


def after(job: Claim, verdict: Verdict) -> Claim:
    # A line of dots or stars is copied, whatever the model said.
    usable = not verdict.fault or any(has_words(plain(text)) for text in verdict.texts.values())
    return replace(
        job,
        missing=[key for key in job.missing if key not in verdict.texts],
        notes=[*job.notes, *verdict.notes],
        tally=dict(Counter(job.tally) + Counter(verdict.tally)),
        result=verdict.result or job.result,
        reason=verdict.fault or job.reason,
        first_usable=usable if job.first_usable is None else job.first_usable,
    )


def save(session: Session, job: Claim, address: str | None, end: JobState | None = None) -> None:
    progress = {name: getattr(job, name) for name in _PROGRESS}
    jobs.write(session, job, address=address, **progress | (jobs.released(end) if end else {}))


def add(session: Session, job: Claim, steps: Sequence[Step], terms: Sequence[Term]) -> None:
    common = {"translation_id": job.translation_id, "job_id": job.id}
    origin = {**common, "chapter_key": job.chapter_key, "created_at": now(session)}
    revisions = [
        {**origin, "author": author, "segment_key": key, "text": text}
        for author, texts in steps
        for key, text in texts.items()
    ]
    change(session, _REVISE, *revisions)
    names = ("source", "target", "kind", "gender")
    seen = ({**common, **{name: getattr(term, name) for name in names}} for term in terms)
    change(session, _SIGHT, *seen)

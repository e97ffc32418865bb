"""Records what a job has decided."""

from collections import Counter
from collections.abc import Mapping, Sequence

from sqlalchemy import insert
from sqlmodel import Session

from waves.contract import Verdict
from workers.store.db import now
from workers.store.tables import Job, Revision, Sighting

# An author, and the new text that it gives by segment key.
Step = tuple[str, Mapping[str, str]]


def accept(
    session: Session, job: Job, verdict: Verdict, steps: Sequence[Step], address: str | None
) -> None:
    job.address = address
    common = {"translation_id": job.translation_id, "job_id": job.id}
    if any(texts for _, texts in steps):
        origin = {**common, "chapter_key": job.chapter_key, "created_at": now(session)}
        rows = [
            {**origin, "author": author, "segment_key": key, "text": text}
            for author, texts in steps
            for key, text in texts.items()
        ]
        session.execute(insert(Revision), rows)
    if verdict.terms:
        names = ("source", "target", "kind", "gender")
        seen = [{**common, **{name: getattr(t, name) for name in names}} for t in verdict.terms]
        session.execute(insert(Sighting), seen)
    job.missing = [key for key in job.missing if key not in verdict.texts]
    job.notes = [*job.notes, *verdict.notes]
    job.tally = dict(Counter(job.tally) + Counter(verdict.tally))
    job.result = verdict.result or job.result
    job.reason = verdict.fault or job.reason
    if job.first_usable is None:
        job.first_usable = bool(verdict.texts) or not verdict.fault

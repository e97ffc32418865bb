"""Records what a job has decided."""

from sqlalchemy import insert
from sqlmodel import Session

from waves.contract import Verdict
from workers.store.db import now
from workers.store.tables import Job, Revision, Sighting


def accept(session: Session, job: Job, verdict: Verdict, address: str | None) -> None:
    job.address = address
    common = {"translation_id": job.translation_id, "job_id": job.id}
    if verdict.texts:
        origin = {
            "chapter_key": job.chapter_key,
            "author": job.pass_name,
            "created_at": now(session),
        }
        session.execute(
            insert(Revision),
            [
                {**common, **origin, "segment_key": key, "text": text}
                for key, text in verdict.texts.items()
            ],
        )
    if verdict.terms:
        session.execute(
            insert(Sighting),
            [
                {
                    **common,
                    "source": term.source,
                    "target": term.target,
                    "kind": term.kind,
                    "gender": term.gender,
                }
                for term in verdict.terms
            ],
        )
    job.missing = [key for key in job.missing if key not in verdict.texts]
    job.notes = [*job.notes, *verdict.notes]
    job.reason = verdict.fault or job.reason
    if job.first_usable is None:
        job.first_usable = bool(verdict.texts) or not verdict.fault

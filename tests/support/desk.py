"""Real plans and a real store, with no workers: each draft is written straight in."""

from itertools import count

from orchestrator.books.corrections import correct, version
from orchestrator.books.export import export
from orchestrator.books.flags import CORRECTION, find_flags
from orchestrator.planning.amendments import Amendments
from orchestrator.planning.consent import settle_terms
from orchestrator.planning.options import Options
from orchestrator.scheduling import new_jobs, starting
from tests.support.books import recipe
from waves.passes.order import DRAFTING, PASSES
from waves.sheet.facts import Sheet
from workers.store import stages
from workers.store.chapters import current, load_cut, revisions, run_chapters
from workers.store.db import open_store
from workers.store.tables import Job, JobState, Revision, Run


class Desk:
    def __init__(self, folder):
        self.store, self.path, self._numbers = open_store(), folder / "book.txt", count()
        # Gives the draft of a line, or None for a gap.
        self.drafted = lambda source: f"Черновик {next(self._numbers)}."

    def translate(self, lines, **options):
        """Returns the lines that had to be drafted. With no `lines`, the file is as it is."""
        if lines is not None:
            self.path.write_text("\n".join(lines), encoding="utf-8")
        given = {"path": self.path, "to": "ru", "from": "zh", "model": "rehearsal", "book": "book"}
        self.run = starting.start(
            self.store,
            Options.parse(given | options),
            lambda plan: settle_terms(plan, lambda question: False, False),
            lambda session, run: None,
        )
        drafted = []
        with self.store.writing() as session:
            run = session.get_one(Run, self.run.id)
            for place in stages.unfinished(session, run):
                drafted += self._draft(session, place)
                stages.mark_chapter(session, run.id, place.position, done=True)
            stages.end(session, run)
        return drafted

    def _draft(self, session, place):
        chapter = load_cut(session, place.cut_id)
        for row in new_jobs.for_chapter(session, place, chapter, Amendments({}), PASSES[DRAFTING]):
            job = Job(**row | {"missing": []}, state=JobState.DONE, published_at=0)
            session.add(job)
            session.flush()
            where = {"translation_id": job.translation_id, "chapter_key": chapter.key}
            for key in job.segments:
                source = chapter.segments[chapter.positions[key]].text
                if text := self.drafted(source):
                    draft = {"author": DRAFTING, "text": text, "created_at": self.run.created_at}
                    session.add(Revision(**where, **draft, segment_key=key, job_id=job.id))
                yield source

    def chapters(self):
        with self.store.reading() as session:
            entries = run_chapters(session, self.run)
            return [(entry, load_cut(session, entry.cut_id)) for entry in entries]

    def text(self):
        """Each line of the source with its translation."""
        with self.store.reading() as session:
            return [
                (segment.text, texts.get(segment.key))
                for _, chapter in self.chapters()
                for texts in [current(revisions(session, self.run, chapter.key))]
                for segment in chapter.segments
            ]

    def correct(self, line, text):
        """`line` counts through the whole book."""
        places = [(e, at) for e, chapter in self.chapters() for at in range(len(chapter.segments))]
        correct(self.store, self.run, *places[line], text, version(self.text()[line][1]), Sheet())

    def lost_corrections(self):
        with self.store.reading() as session:
            return [
                flag.detail
                for _, chapter in self.chapters()
                for flag in find_flags(session, self.run, chapter, Sheet(), recipe().pair)
                if flag.name == CORRECTION
            ]

    def export(self):
        return export(self.store, self.run)

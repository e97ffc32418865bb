"""W0: works out what translating a file would take. It reads the store and changes nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from orchestrator.books.glossary import Change, check_seed, fingerprint, read_seed, seeded, touched
from orchestrator.books.reopening import TERMS_CHANGED, to_follow
from orchestrator.planning.amendments import Amendments
from orchestrator.planning.arrival import Arrival, arrive
from orchestrator.planning.coverage import Staleness
from orchestrator.planning.earlier_chapters import as_divided_before
from orchestrator.planning.imported_text import with_imported_text
from orchestrator.planning.moved_text import with_copies_apart, with_moved_text
from orchestrator.planning.options import Addition, Options
from orchestrator.planning.pinned_cuts import PlannedChapter, borrowed_chapter, pinned_cut
from orchestrator.planning.plan import Plan
from orchestrator.planning.recipes import resumed_recipe
from orchestrator.planning.selection import Selection, select_chapters
from orchestrator.planning.sequels import predecessor
from waves.chunking.profile import Profile, book_profile
from waves.glossary.bank import Term
from waves.passes.order import DRAFTING, PASSES, differences
from workers.store.chapters import run_chapters
from workers.store.db import Session
from workers.store.run_jobs import chapter_jobs
from workers.store.tables import (
    FINISHED,
    Run,
    RunState,
    Translation,
)
from workers.store.terms import load_terms


def survey(session: Session, options: Options) -> Plan:
    arrival = arrive(session, options)
    book, translation, previous = arrival.book, arrival.translation, arrival.previous
    before, recipe, left_out = arrival.before, arrival.recipe, arrival.left_out
    changes = [text for each in PASSES for text in differences(before or recipe, recipe, each)]

    sequel_of = options.sequel_of if isinstance(options, Addition) else None
    inherits = predecessor(session, sequel_of, recipe) if sequel_of and not translation else None
    given = read_seed(options.glossary, recipe.pair) if options.glossary else None
    rows = None if given is None else {fingerprint(row): row for row in given}
    if rows:
        check_seed(list(rows.values()), recipe)
    seed = _seed(session, translation, inherits, rows) if rows else []
    amendments = Amendments.load(session, translation.id, seed) if translation else Amendments({})

    pinned = translation.profile if translation else None
    profile = (
        Profile.model_validate(pinned) if pinned else book_profile(left_out.stories, recipe.pair)
    )

    selection, staleness = select_chapters(session, arrival), Staleness(session, recipe)
    chapters = _cut(session, arrival, selection, profile, staleness, bool(changes))
    remarks = [
        *selection.remarks,
        *(selection.new.lost_corrections(chapters) if selection.new else ()),
    ]
    chapters += selection.borrowed
    outdated = {job for c in chapters for job in staleness.outdated_in(c.chapter, c.jobs)}
    amended, following = _following(session, translation, seed, chapters)
    chapters, following = (
        [replace(c, jobs=amendments.standing(c.chapter, c.jobs)) for c in part]
        for part in (chapters, following)
    )

    plan = Plan(
        options=options,
        book_name=arrival.name,
        known_book=book is not None,
        file=arrival.file,
        identities=selection.identities,
        numbers=selection.numbers,
        remarks=remarks,
        unchanged=selection.unchanged,
        amended=amended,
        following=following,
        doubt=selection.doubt,
        inherits=inherits,
        recipe=recipe,
        chapters=chapters,
        previous=previous,
        resumes=False,
        changes=list(dict.fromkeys(changes)),
        outdated=frozenset(outdated),
        seed_rows=None if rows is None else list(rows),
        seed=seed,
        site_lines=left_out.dropped,
        kept_lines=left_out.kept,
        profile=profile,
    )
    if book and previous and before:
        for same in filter(None, (plan, as_divided_before(session, book, plan, amendments))):
            if _resumes(session, same, previous):
                return replace(same, resumes=True, recipe=resumed_recipe(before, recipe))
    return plan


def _cut(
    session: Session,
    arrival: Arrival,
    selection: Selection,
    profile: Profile,
    staleness: Staleness,
    changed: bool,
) -> list[PlannedChapter]:
    """`changed` is whether the settings have."""
    translation, previous, recipe = arrival.translation, arrival.previous, arrival.recipe
    identities, left_out, sources = selection.identities, arrival.left_out, arrival.left_out.stories
    chapters = []
    for index, number in selection.chosen:
        key = identities[index].key
        jobs = chapter_jobs(session, translation.id, key) if translation else []
        drafts = {job.id for job in jobs if job.pass_name == DRAFTING and job.accepted().segments}
        redone = arrival.options.redo == "changed" and drafts <= staleness.outdated(jobs)
        # Boundaries are pinned while accepted text or a stored request depends on them.
        recut = redone if drafts else changed
        source = left_out.chapter(index, translation, key, recipe)
        cut = pinned_cut(session, translation, key, source, recipe, profile, recut)
        chapters.append(PlannedChapter(number, *cut, jobs, source))
    if previous:
        in_file = {each.key: source for each, source in zip(identities, sources, strict=True)}
        chapters = with_moved_text(session, previous, chapters, in_file)
        chapters = with_copies_apart(session, previous, chapters)
        chapters = with_imported_text(session, previous, chapters, recipe.pair)
    return chapters


def _seed(
    session: Session,
    translation: Translation | None,
    inherits: int | None,
    rows: Mapping[str, Term],
) -> list[Change]:
    if translation is None:
        return seeded(load_terms(session, inherits) if inherits else [], rows.values())
    applied = set(translation.seed)
    new = [row for mark, row in rows.items() if mark not in applied]
    return seeded(load_terms(session, translation.id), new) if new else []


def _following(
    session: Session,
    translation: Translation | None,
    seed: Sequence[Change],
    planned: Sequence[PlannedChapter],
) -> tuple[list[str], list[PlannedChapter]]:
    """The keys of the chapters that have to follow changed terms, and those not planned yet."""
    if translation is None:
        return [], []
    listed = to_follow(session, translation.id, touched(session, translation.id, seed))
    own = {each.chapter.key for each in planned}
    others = [borrowed_chapter(session, translation.id, c) for c in listed if c.key not in own]
    return [each.key for each in listed], others


def _resumes(session: Session, plan: Plan, run: Run) -> bool:
    if run.state == RunState.CANCELLED or run.redo or plan.changes:
        return False
    if plan.for_book and plan.amended and (run.state in FINISHED or run.reason == TERMS_CHANGED):
        # Its budget is then for this work alone.
        return False
    if plan.options.redo == "changed" and plan.outdated:
        return False
    entries, planned = run_chapters(session, run), [each.cut_id for each in plan.chapters]
    if plan.for_book:
        # Its finished chapters are not planned again.
        return {entry.cut_id for entry in entries}.issuperset(planned)
    return [entry.cut_id for entry in entries if not entry.borrowed] == planned

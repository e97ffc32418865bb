"""W0: works out what translating a file would take. It reads the store and changes nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from config.errors import InputError
from config.languages import language
from config.recipe import Recipe
from orchestrator.books.glossary import Change, check_seed, fingerprint, read_seed, seeded, touched
from orchestrator.books.reopening import TERMS_CHANGED, to_follow
from orchestrator.files.own_output import OwnOutput
from orchestrator.planning.amendments import Amendments
from orchestrator.planning.coverage import Staleness
from orchestrator.planning.discounts import check_schedule
from orchestrator.planning.earlier_chapters import as_divided_before, with_counted_notices
from orchestrator.planning.earlier_reader import as_stored
from orchestrator.planning.grown_file import known_start
from orchestrator.planning.guards import Guard, arrivals
from orchestrator.planning.imported_text import with_imported_text
from orchestrator.planning.left_out import LeftOut
from orchestrator.planning.moved_text import with_copies_apart, with_moved_text
from orchestrator.planning.new_chapters import NewChapters, file_numbers, without_copies
from orchestrator.planning.next_chapter_hint import next_chapter_hint
from orchestrator.planning.options import Addition, Options, chapter_numbers
from orchestrator.planning.pinned_cuts import PlannedChapter, borrowed_chapter, pinned_cut
from orchestrator.planning.plan import Plan
from orchestrator.planning.recipes import new_recipe, resumed_recipe
from orchestrator.planning.sequels import predecessor
from waves.book import SourceChapter
from waves.chunking.chapter_identity import identify
from waves.chunking.profile import Profile, book_profile
from waves.formats.common.extensions import stem
from waves.glossary.bank import Term
from waves.passes.order import DRAFTING, PASSES, differences
from workers.store.books import find_book, find_translation, known_chapters
from workers.store.chapters import run_chapters
from workers.store.db import Session
from workers.store.editions import find_edition
from workers.store.run_jobs import chapter_jobs
from workers.store.runs import last_run
from workers.store.samples import written_digests
from workers.store.tables import (
    FINISHED,
    Run,
    RunState,
    Translation,
)
from workers.store.terms import load_terms


def numbered(chapters: Sequence[SourceChapter], selection: str | None) -> list[tuple[int, int]]:
    """The index and number of each selected chapter. Front matter goes with chapter 1."""
    wanted = chapter_numbers(selection, sum(not chapter.paratext for chapter in chapters))
    result, number = [], 0
    for index, chapter in enumerate(chapters):
        number += not chapter.paratext
        if max(number, 1) in wanted:
            result.append((index, number))
    return result


def survey(session: Session, options: Options) -> Plan:
    target = language(options.to)
    own = OwnOutput(target.tag, written_digests(session))
    file = options.read(own, partial(_known_start, session, options))
    # An argument need not be valid Unicode.
    name = (options.book or stem(file.name)).encode(errors="backslashreplace").decode()
    book = find_book(session, name)
    file = with_counted_notices(session, book, as_stored(session, book, file)) if book else file
    file = without_copies(file) if isinstance(options, Addition) else file
    selected = numbered(file.chapters, options.chapters)
    models = options.models()
    check_schedule(models[:2], options.off_peak, options.batch)

    left_out = LeftOut(session, book, file.chapters, options.keep_line)
    sources = left_out.stories
    known = known_chapters(session, book) if book else []
    identities, related = identify(sources, known)
    if book and not (related or options.book or find_edition(session, book, file.data)):
        raise InputError(
            f"{options.path.name} shares no chapter with the stored book {book.name!r}: if it "
            f"continues that book, add --book {book.name!r}; if not, give it its own --book NAME"
        )
    rehearsal = models[0].profile.pretend
    translation = find_translation(session, book, target.tag, rehearsal) if book else None
    previous = last_run(session, translation.id) if translation else None
    before = Recipe.model_validate(previous.recipe) if previous else None
    recipe = new_recipe(options, models, sources, before, translation.brief if translation else "")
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
    profile = Profile.model_validate(pinned) if pinned else book_profile(sources, recipe.pair)

    numbers, remarks, borrowed, unchanged = file_numbers(file), [], [], []
    # As the file has them: `book add` would let another novel's "Chapter 1" replace the book's.
    found, doubt = identities, None
    if isinstance(options, Addition):
        new = NewChapters(session, book, translation, known, identities, file, options.volume)
        identities, numbers = new.identities, new.numbers
        selected = selected if options.offers_chapters else []
        offered = {identities[index].key for index, _ in selected}
        selected = new.to_translate(selected, left_out, recipe, redo=options.plans_finished)
        planned = {identities[index].key for index, _ in selected}
        borrowed, unchanged = new.unfinished(planned), sorted(offered - planned)
        remarks, doubt = new.remarks(borrowed), new.doubt()

    if options.book:
        arrived = arrivals([(sources[i], found[i], numbers[i]) for i, _ in selected], known)
        guard = Guard(session, book, options, recipe.pair)
        doubt = guard.doubt(file.name, arrived, own.has(file.data), related) or doubt
        remarks += guard.remarks
    elif not book and (hint := next_chapter_hint(session, file, numbers, recipe.pair.source)):
        remarks.append(hint)
    if sequel_of and translation:
        remarks.append(f"{name} has begun already, so --sequel-of changes nothing.")

    staleness = Staleness(session, recipe)
    chapters = []
    for index, number in selected:
        key = identities[index].key
        jobs = chapter_jobs(session, translation.id, key) if translation else []
        drafts = {job.id for job in jobs if job.pass_name == DRAFTING and job.accepted().segments}
        redone = options.redo == "changed" and drafts <= staleness.outdated(jobs)
        # Boundaries are pinned while accepted text or a stored request depends on them.
        recut = redone if drafts else bool(changes)
        source = left_out.chapter(index, translation, key, recipe)
        cut = pinned_cut(session, translation, key, source, recipe, profile, recut)
        chapters.append(PlannedChapter(number, *cut, jobs, source))
    if previous:
        in_file = {each.key: source for each, source in zip(identities, sources, strict=True)}
        chapters = with_moved_text(session, previous, chapters, in_file)
        chapters = with_copies_apart(session, previous, chapters)
        chapters = with_imported_text(session, previous, chapters, recipe.pair)
    if isinstance(options, Addition):
        remarks += new.lost_corrections(chapters)
    chapters += borrowed
    outdated = {job for c in chapters for job in staleness.outdated_in(c.chapter, c.jobs)}
    amended, following = _following(session, translation, seed, chapters)
    chapters, following = (
        [replace(c, jobs=amendments.standing(c.chapter, c.jobs)) for c in part]
        for part in (chapters, following)
    )

    plan = Plan(
        options=options,
        book_name=name,
        known_book=book is not None,
        file=file,
        identities=identities,
        numbers=numbers,
        remarks=remarks,
        unchanged=unchanged,
        amended=amended,
        following=following,
        doubt=doubt,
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


def _known_start(session: Session, options: Options, name: str, data: bytes) -> int:
    adds = isinstance(options, Addition) and options.only_adds
    if not adds or (book := find_book(session, options.book or "")) is None:
        return 0
    rehearsal = options.models()[0].profile.pretend
    translation = find_translation(session, book, language(options.to).tag, rehearsal)
    return known_start(session, translation, name, data, options.reading) if translation else 0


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

"""Find and replace over a whole book: a preview, the replacement, and its undoing."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass

from config.errors import InputError
from orchestrator.books.corrections import Conflict, refresh_flags, tidied
from orchestrator.books.shelf import OpenBook
from orchestrator.books.standing_rules import rules
from waves.language.searching import Phrase
from waves.replacing import Rule
from workers.store.book_contents import Listed
from workers.store.book_pages import listed_by_key
from workers.store.chapters import load_cut
from workers.store.db import Session, Store
from workers.store.redos import redone_cuts
from workers.store.replacements import histories, last_replacement, replaced_keys, revise
from workers.store.runs import last_run
from workers.store.search import chapters_of, revised_texts, spellings
from workers.store.tables import PERSON, STOPPED, Replacement, Revision, RunState
from workers.store.terms import load_sheet


@dataclass(frozen=True)
class Rewording:
    chapter: Listed
    # The segment's, in the chapter.
    index: int
    key: str
    before: str
    after: str


@dataclass(frozen=True)
class Undoing:
    replacement_id: int
    rule: Rule
    restored: Sequence[Rewording]
    # These have changed since, and stay as they are.
    kept: Sequence[Rewording]


def checked_rule(find: str, replacement: str, whole_words: bool = False) -> Rule:
    if not find.strip():
        raise InputError("there is nothing to find")
    if "\n" in find + replacement:
        raise InputError("a replacement works within one paragraph: it cannot have a line break")
    # The spaces at their ends count.
    find, replacement = (tidied(f"|{text}|")[1:-1] for text in (find, replacement))
    if find == replacement:
        raise InputError("the replacement is the same as the text to find")
    return Rule(find, replacement, whole_words)


def preview(session: Session, book: OpenBook, rule: Rule) -> list[Rewording]:
    texts = revised_texts(session, book.translation.id, Phrase(rule.find))
    keys = {key for key, text in texts if any(rule.matches(text))}
    return [
        Rewording(chapter, index, history[-1].segment_key, before, after)
        for chapter, index, history in _segments(session, book, keys)
        if (after := rule.applied(before := history[-1].text)) != before
    ]


def terms_touched(session: Session, book: OpenBook, rule: Rule) -> list[str]:
    """The source forms of the terms whose spelling it would change, which passes put back."""
    terms = spellings(session, book.translation.id, Phrase(rule.find))
    return [source for source, target in terms if any(rule.matches(target))]


def replace(
    store: Store, book: OpenBook, rule: Rule, seen: Sequence[Rewording], always: bool = False
) -> int:
    """Makes the changes of a preview. Returns the replacement's id, which is also the rule's."""

    def record(session: Session) -> int:
        standing = always and rule not in rules(session, book.translation.id).values()
        row = Replacement(translation_id=book.translation.id, standing=standing, **asdict(rule))
        session.add(row)
        session.flush()
        return row.id

    return _reword(store, book, seen, record)


def preview_undo(session: Session, book: OpenBook) -> Undoing:
    """Of the last replacement, with all that it has done as a rule."""
    if (last := last_replacement(session, book.translation.id)) is None:
        raise InputError("there is no replacement to undo")
    restored: list[Rewording] = []
    kept: list[Rewording] = []
    for chapter, index, history in _segments(session, book, set(replaced_keys(session, last))):
        own = [at for at, each in enumerate(history) if each.replacement_id == last.id]
        if own and own[-1]:
            before, made, now = history[own[-1] - 1], history[own[-1]], history[-1]
            stands = now.text == made.text and (now.author == PERSON) == (made.author == PERSON)
            undone = Rewording(chapter, index, now.segment_key, now.text, before.text)
            (restored if stands else kept).append(undone)
    return Undoing(last.id, Rule(last.find, last.replacement, last.whole_words), restored, kept)


def undo(store: Store, book: OpenBook, seen: Undoing) -> None:
    def record(session: Session) -> int:
        row = session.get_one(Replacement, seen.replacement_id)
        row.undone, row.standing = True, False
        return row.id

    _reword(store, book, seen.restored, record)


def _segments(
    session: Session, book: OpenBook, keys: set[str]
) -> Iterator[tuple[Listed, int, list[Revision]]]:
    """In reading order: the chapter, the index and the history of each that the book has."""
    holders = chapters_of(session, book.book.id, keys)
    listed = filter(None, (listed_by_key(session, book.translation.id, key) for key in holders))
    for chapter in sorted(listed, key=lambda each: each.rank):
        found = histories(session, book.run, chapter.key)
        for key, index in load_cut(session, chapter.cut_id).positions.items():
            if key in keys and key in found:
                yield chapter, index, found[key]


def _check_no_redo_waits(session: Session, book: OpenBook, seen: Sequence[Rewording]) -> None:
    """A change to the earlier text would be newer than the redo's, and so would cover it."""
    run = last_run(session, book.translation.id)
    if run and run.state in (RunState.RUNNING, *STOPPED):
        waiting = redone_cuts(session, run.id)
        if any(each.chapter.cut_id in waiting for each in seen):
            raise InputError(
                "some of these chapters are being redone: let that finish with `wavebook resume "
                f"{run.id}`, or give it up with `wavebook cancel {run.id}`"
            )


def _reword(
    store: Store, book: OpenBook, seen: Sequence[Rewording], record: Callable[[Session], int]
) -> int:
    at_work = book.run.id if book.run.state == RunState.RUNNING else None
    if any(each.chapter.run_id == at_work and not each.chapter.done for each in seen):
        raise InputError("some of these chapters are being edited: wait for the run, or pause it")
    changed = defaultdict(set)
    with store.writing() as session:
        _check_no_redo_waits(session, book, seen)
        replacement_id = record(session)
        found = _segments(session, book, {each.key for each in seen})
        standing = {history[-1].segment_key: history[-1] for _, _, history in found}
        for each in seen:
            if each.key not in standing or standing[each.key].text != each.before:
                raise Conflict("the book has changed since the preview, so nothing was replaced")
            revise(session, standing[each.key], each.after, replacement_id)
            changed[each.chapter.cut_id].add(each.index)
        sheet = load_sheet(session, book.translation.id)
    refresh_flags(store, book.run, changed, sheet)
    return replacement_id

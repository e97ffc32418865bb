"""Which of a file's chapters a run takes, and what the user should hear of them first."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from orchestrator.planning.arrival import Arrival
from orchestrator.planning.guards import Guard, arrivals
from orchestrator.planning.new_chapters import NewChapters, file_numbers
from orchestrator.planning.next_chapter_hint import next_chapter_hint
from orchestrator.planning.options import Addition
from orchestrator.planning.pinned_cuts import PlannedChapter
from waves.chapters.numbering import Numbering
from waves.chunking.chapter_identity import Identity
from workers.store.db import Session


@dataclass
class Selection:
    """See `Plan` for the fields that it has too."""

    identities: Sequence[Identity]
    numbers: Sequence[Numbering]
    # The index in the file, and the number, of each chapter to translate.
    chosen: list[tuple[int, int]]
    new: NewChapters | None = None
    borrowed: Sequence[PlannedChapter] = ()
    unchanged: Sequence[str] = ()
    remarks: list[str] = field(default_factory=list)
    doubt: str | None = None


def select_chapters(session: Session, arrival: Arrival) -> Selection:
    options, file, pair = arrival.options, arrival.file, arrival.recipe.pair
    if isinstance(options, Addition):
        selection = _what_is_new(session, arrival, options)
    else:
        selection = Selection(arrival.identities, file_numbers(file), arrival.asked)
    if options.book:
        # As the file has them: `book add` would let another novel's "Chapter 1" replace the book's.
        sources, found, numbers = arrival.left_out.stories, arrival.identities, selection.numbers
        chapters = [(sources[i], found[i], numbers[i]) for i, _ in selection.chosen]
        guard, arrived = (
            Guard(session, arrival.book, options, pair),
            arrivals(chapters, arrival.known),
        )
        doubt = guard.doubt(file.name, arrived, arrival.written, arrival.related)
        selection.doubt = doubt or selection.doubt
        selection.remarks += guard.remarks
    elif not arrival.book:
        hint = next_chapter_hint(session, file, selection.numbers, pair.source)
        selection.remarks += [hint] if hint else []
    return selection


def _what_is_new(session: Session, arrival: Arrival, options: Addition) -> Selection:
    stored = arrival.book, arrival.translation, arrival.known
    new = NewChapters(session, *stored, arrival.identities, arrival.file, options.volume)
    asked = arrival.asked if options.offers_chapters else []
    chosen = new.to_translate(asked, arrival.left_out, arrival.recipe, options.plans_finished)
    offered, planned = ({new.identities[i].key for i, _ in each} for each in (asked, chosen))
    borrowed = new.unfinished(planned)
    remarks = new.remarks(borrowed)
    if options.sequel_of and arrival.translation:
        name = arrival.name
        remarks.append(f"{name} has begun already, so --sequel-of changes nothing.")
    return Selection(
        identities=new.identities,
        numbers=new.numbers,
        chosen=chosen,
        new=new,
        borrowed=borrowed,
        unchanged=sorted(offered - planned),
        remarks=remarks,
        doubt=new.doubt(),
    )

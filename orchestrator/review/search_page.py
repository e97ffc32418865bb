"""Finds words in a whole book's source and translation."""

from itertools import islice

from flask import Blueprint, render_template, request

from orchestrator.books.finding import hits, update_index
from orchestrator.review.highlights import excerpts
from orchestrator.review.page_context import context, start_of_page, subject_of
from waves.language.searching import Phrase

pages = Blueprint("search", __name__)

_HITS_A_PAGE = 30


def phrase_to_find(run_id: str, text: bool = True) -> Phrase:
    """The request's, with the index ready for it. Without `text`, it is to find terms."""
    phrase = Phrase(request.args.get("q", ""))
    if phrase.grams:
        with context().store.reading() as session:
            translation = subject_of(session, run_id).translation
        update_index(context().store, translation.id, text)
    return phrase


@pages.get("/runs/<run_id>/search")
def search(run_id: str) -> str:
    phrase = phrase_to_find(run_id)
    with context().store.reading() as session:
        subject = subject_of(session, run_id)
        found = hits(session, subject.opened(session), phrase, *start_of_page(session, subject))
        shown = [
            (hit, *excerpts(hit.source, hit.translation, phrase.pattern, phrase.pattern))
            for hit in islice(found, _HITS_A_PAGE + 1)
        ]
    following = shown.pop()[0] if len(shown) > _HITS_A_PAGE else None
    return render_template(
        "search.html", subject=subject, q=phrase.text, hits=shown, following=following
    )

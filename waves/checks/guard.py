"""Decides whether an edit has lost something that the source has, or has doubled it.

Where the source does not have what an edit takes away, the edit is a correction, and stands. So a
«не» is kept only if the source shows a negation for it, and Russian has many that a source says
otherwise. Where the source denies something and the edit leaves no negative word, it is undone even
if it is a true antonym: «не большая» to «маленькая».
"""

from collections import Counter
from collections.abc import Sequence

from config.languages import Language, Pair
from config.words.negation import has_negation_words
from config.words.numbers import has_number_words, number_words
from waves.checks.excerpts import quoted
from waves.checks.lost_names import terms_in
from waves.checks.lost_negation import Negation, negations, negatives
from waves.checks.lost_numbers import invented, missing, numbers
from waves.checks.omissions import gaps
from waves.checks.shared_words import meanings
from waves.glossary.bank import Term
from waves.glossary.regendered import regendered
from waves.glossary.short_forms import is_shortened
from waves.glossary.term_forms import runs, words
from waves.language.marks import marks, plain
from waves.language.sentences import pieces
from waves.language.sizes import expected_length
from waves.language.stems import stems
from waves.language.word_patterns import pattern

# In characters of Russian: a loss of less is a word or two, which style may cut.
_NOTICEABLE = 15
# Keeping less of the text than this needs a reason, however the sentences align.
_MOST_OF_IT = 0.67
# Several passes together must keep this much of the draft. A shorter cut is a word or an ending.
_MOST_OF_THE_DRAFT, _CUT = 0.75, 8
# At this multiple of the expected length, a text may hold an invention.
_LONG = 1.2
# So many words do not come twice in a paragraph by chance.
_PHRASE = 4


def harm(source: str, before: str, after: str, terms: Sequence[Term], pair: Pair) -> str | None:
    """Why the edit must be undone, as the end of a sentence that begins "The edit …"."""
    wanted = Counter(marks(source))
    if lost := (Counter(marks(before)) & wanted) - Counter(marks(after)):
        return f"drops the markup {next(iter(lost))}"
    source, before, after = plain(source), plain(before), plain(after)
    if before == after:
        return None
    return (
        _lost_number(source, before, after, pair)
        or _lost_term(source, before, after, terms, pair)
        or _lost_text(source, before, after, pair)
        or _changed_negation(source, before, after, pair)
        or _said_twice(source, before, after, pair)
    )


def worn_down(source: str, draft: str, before: str, after: str, pair: Pair) -> str | None:
    """Like `harm`, for a cut that is one too many after those that the draft has had already."""
    source, draft, before, after = map(plain, (source, draft, before, after))
    if min(len(draft) - len(before), len(before) - len(after)) < _CUT * pair.target.length:
        return None
    if len(after) < _MOST_OF_THE_DRAFT * len(draft):
        return f"drops, with earlier edits, {1 - len(after) / len(draft):.0%} of the draft"
    return _lost_text(source, draft, after, pair)


def _lost_number(source: str, before: str, after: str, pair: Pair) -> str | None:
    had = [each for each in numbers(before, pair.target) if each.counts]
    dropped = missing(
        [each for each in had if each.in_digits or each.value > 1], after, pair.target
    )
    if dropped and has_number_words(pair.source.code):
        literal = pattern(number_words(pair.source.code).figurative).sub(
            "…", source, concurrent=False
        )
        unsupported = missing(dropped, literal, pair.source)
        dropped = [each for each in dropped if each not in unsupported]
    elif missing(numbers(after, pair.target), before, pair.target):
        # The source's number words cannot be read, so another number in its place may be right.
        stated = {each.value for each in numbers(source, pair.source)}
        dropped = [each for each in dropped if each.value in stated]
    if dropped:
        return f"drops the number {quoted(dropped[0].text)}"
    if (added := invented(source, after, pair)) and missing([added], before, pair.target):
        return f"adds the number {quoted(added.text)}, which the source lacks"
    return None


def _lost_term(
    source: str, before: str, after: str, terms: Sequence[Term], pair: Pair
) -> str | None:
    for term in terms_in(source, terms):
        if _is_dropped(term, before, after, pair.target):
            return f"drops the term “{term.target}”"
    return None


def _is_dropped(term: Term, before: str, after: str, language: Language) -> bool:
    """A repeated name may become a pronoun, so long as one mention stays, in either gender.

    The bank's gender is not asked: the editor, who has the source, may know better.
    """
    if runs(term, after, language):
        return False
    had, has = (len(regendered(term, text, language)) for text in (before, after))
    if not (has <= had if runs(term, before, language) else had and not has):
        return False
    # A name is not clumsy for having two words, and the editor has no cause to cut it.
    cut = not term.is_chosen and not all(word.name for word in words(term, language))
    return not (cut and is_shortened(term, after, language))


def _lost_text(source: str, before: str, after: str, pair: Pair) -> str | None:
    lost = len(before) - len(after)
    noticeable = _NOTICEABLE * pair.target.length
    if lost < noticeable:
        return None
    expected = expected_length(source, pair)
    had = meanings(source, pair.source) & meanings(before, pair.target)
    gone = (had & ~meanings(after, pair.target)).bit_count()
    # What was too long, and keeps all that it shared with the source, has only lost an invention.
    if len(after) + noticeable >= 0.85 * expected and len(before) > _LONG * expected and gone <= 1:
        return None
    usual = min(max(len(before) / expected, 1.0), 2.0) if expected else 1.0
    found = gaps([source], [after], pair, usual)
    if found and len(found) > len(gaps([source], [before], pair, usual)):
        return f"leaves nothing for {quoted(found[0].text)}"
    if len(after) < _MOST_OF_IT * len(before):
        return f"drops {lost / len(before):.0%} of the text"
    return None


def _changed_negation(source: str, before: str, after: str, pair: Pair) -> str | None:
    had, has = negations(before, pair.target), negations(after, pair.target)
    if len(had) == len(has):
        return None
    left = negatives(after, pair.target)
    change = left - negatives(before, pair.target)
    readable = has_negation_words(pair.source.code)
    if len(has) < len(had) and change < 0:
        due = negations(source, pair.source)
        flipped = _affirmed(had, has, before, after, pair.target)
        if flipped and (not readable or len(due) > len(has) or _is_denied(flipped, due, pair)):
            return f"drops the negation in {quoted(flipped.text)}"
        # An antonym may stand for «не» and its word, but code cannot tell one from a synonym.
        if due and not left and not _is_trimmed(source, before, after, pair):
            return f"drops the negation in {quoted(had[0].text)}"
    elif len(has) > len(had) and change > 0 and readable:
        flipped = _affirmed(has, had, after, before, pair.target)
        if flipped and negatives(source, pair.source) < len(has):
            return f"adds a negation that the source lacks: {quoted(flipped.text)}"
    return None


def _is_trimmed(source: str, before: str, after: str, pair: Pair) -> bool:
    """Whether whole sentences have gone, and what is left is still long enough for the source."""
    had, has = ({piece.strip() for piece in pieces(text)} for text in (before, after))
    spare = len(before) > _LONG * expected_length(source, pair)
    return spare and has < had and not gaps([source], [after], pair)


def _said_twice(source: str, before: str, after: str, pair: Pair) -> str | None:
    """Half of a move: the words are put in their new place, and still stand in the old."""
    if len(after) - len(before) < _NOTICEABLE * pair.target.length:
        return None
    had, has = (_phrases(text, pair.target) for text in (before, after))
    again = sum(count for phrase, count in (has - had).items() if phrase in had)
    added = has.total() - had.total()
    if (
        again
        and 2 * (again + _PHRASE - 1) > added
        and max(_phrases(source, pair.source).values(), default=0) < 2
    ):
        return "says again what the segment has already"
    return None


def _phrases(text: str, language: Language) -> Counter[tuple[str, ...]]:
    roots = stems(text, language)
    return Counter(zip(*(roots[start:] for start in range(_PHRASE)), strict=False))


def _is_denied(negation: Negation, in_source: list[Negation], pair: Pair) -> bool:
    """Whether the source denies the same word."""
    word = meanings(negation.word, pair.target)
    return any(word & meanings(each.word, pair.source) for each in in_source)


def _affirmed(
    more: list[Negation], fewer: list[Negation], denying: str, other: str, language: Language
) -> Negation | None:
    """A negation of one text whose word the other text keeps, without denying it."""
    undone = Counter(each.word for each in more) - Counter(each.word for each in fewer)
    gone = Counter(stems(denying, language)) - Counter(stems(other, language))
    kept = (n for n in more if n.word in undone and gone.keys().isdisjoint(stems(n.word, language)))
    return next(kept, None)

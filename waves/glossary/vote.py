"""W1.5: settles each name once, from what all the drafts reported."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from waves.glossary.bank import Term


def settle(sightings: Iterable[Term], settled: Mapping[str, Term]) -> list[Term]:
    """The entries to add or complete, given the sightings in reading order.

    A settled spelling never changes, since accepted text uses it. A settled entry can only gain
    the gender that it lacked.
    """
    by_source = defaultdict(list)
    for sighting in sightings:
        by_source[sighting.source].append(sighting)
    entries = []
    for source, seen in sorted(by_source.items()):
        gender = _gender(seen)
        if (known := settled.get(source)) is None:
            target = _commonest(term.target for term in seen)
            entries.append(Term(source, target, _commonest(term.kind for term in seen), gender))
        elif gender and not known.gender:
            entries.append(replace(known, gender=gender))
    return entries


def _commonest(values: Iterable[str]) -> str:
    """A tie goes to the first, so that names which echo each other come from the same draft."""
    return Counter(values).most_common(1)[0][0]


def _gender(seen: Iterable[Term]) -> str | None:
    """Drafts that could not tell abstain, so one late pronoun decides. A tie decides nothing."""
    counts = Counter(term.gender for term in seen)
    if counts["male"] == counts["female"]:
        return None
    return "male" if counts["male"] > counts["female"] else "female"

"""W1.5: settles each name once, from what all the drafts reported.

The weights and shares here, like the thresholds of mining and respelling, were set by judgement.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from config.languages import Language, Pair
from waves.glossary.bank import APPROVED, DISPUTED, DRAFT, Term
from waves.glossary.shared_spellings import SharedSpellings
from waves.glossary.term_forms import occurrences
from waves.language.folding import fold
from waves.language.sounds import TRANSCRIBED, likeness, sound
from waves.language.transcription.systems import system_named, through_english, transcribe

# What one draft's vote weighs. The system's own form beats twice its votes, but not three times.
_BY_THE_SYSTEM, _PLAIN, _THROUGH_ENGLISH = 5, 2, 1
# A part of a settled name outweighs any number of drafts, and one that a person approved more so.
_SETTLED = {DRAFT: 10**9, DISPUTED: 10**9, APPROVED: 10**15}
# A vote is close when the runner-up has this share of the winner's weight: 2 to 3, but not 1 to 2.
_CLOSE = 0.6
# Genders conflict when the rarer has this share of the commoner. One slip in five does not count.
_CONFLICT = 0.3
# The spellings kept for a term. A long tail only slows the search for them in the text.
_MOST_SPELLINGS = 12
# At this likeness to the system's spelling, another is only a careless form of it.
_MISSPELT = 0.8


def settle(
    sightings: Iterable[Term], settled: Mapping[str, Term], pair: Pair, system: str | None
) -> list[Term]:
    """The entries that are new or changed, given all the sightings in reading order.

    A settled spelling never changes, since accepted text uses it. A settled entry can only gain
    votes, and the gender that it lacked. Ties go to the earliest, so that names which echo each
    other come from the same draft.
    """
    by_source = defaultdict(list)
    for sighting in sightings:
        by_source[sighting.source].append(sighting)
    pooled = {source: _pooled(seen, pair.target) for source, seen in by_source.items()}
    new = {source: term for source, term in pooled.items() if source not in settled}
    weights = {source: _weights(term, system) for source, term in new.items()}
    shared = SharedSpellings(pair)
    for term in shared.related(settled.values(), new):
        shared.add(term, _SETTLED[term.status])
    for source, term in new.items():
        for spelling, weight in weights[source].items():
            shared.add(replace(term, target=spelling), weight)
    entries = [
        _grown(settled[source], term)
        if source in settled
        else _elected(term, weights[source], shared, system)
        for source, term in sorted(pooled.items())
    ]
    return [entry for entry in entries if entry != settled.get(entry.source)]


def harmonise(terms: Iterable[Term]) -> list[Term]:
    """The same rows, with one gender, kind and note for each entity. Approved facts stand."""
    terms = list(terms)
    entities = defaultdict(list)
    for term in terms:
        entities[term.entity or term.source].append(term)
    rows = {row.source: row for aliases in entities.values() for row in _as_one(aliases)}
    return [rows[term.source] for term in terms]


def _pooled(seen: Sequence[Term], language: Language) -> Term:
    """All the sightings of one source as a term, with no spelling chosen yet."""
    # Drafts that could not tell abstain, so one late pronoun decides.
    genders = Counter(term.gender for term in seen if term.gender)
    term = Term(
        seen[0].source,
        seen[0].target,
        kind=_winner(Counter(term.kind for term in seen)),
        gender=_gender(genders),
        note=next((term.note for term in seen if term.note), ""),
        status=DISPUTED if _is_close(genders, _CONFLICT) else DRAFT,
    )
    return replace(term, votes=_votes(term, Counter(each.target for each in seen), language))


def _votes(term: Term, counts: Counter[str], language: Language) -> tuple[tuple[str, int], ...]:
    """Spellings that differ only in case, capitals or ё count together."""
    alike = defaultdict(list)
    for spelling, _ in counts.most_common():
        alike[fold(spelling)].append(spelling)
    totals: Counter[str] = Counter()
    for spellings in alike.values():
        dotted = max(spellings, key=lambda spelling: spelling.lower().count("ё"))
        totals[dotted] = sum(counts[spelling] for spelling in spellings)
    votes = Counter(dict(totals.most_common(_MOST_SPELLINGS)))
    for form in list(votes) if language.code == "ru" else ():
        for base in votes:
            # One stray «Алис» does not make «Алиса» its genitive.
            if (
                base != form
                and 2 * votes[base] >= votes[form]
                and _is_form(form, base, term, language)
            ):
                votes[base] += votes.pop(form)
                break
    return tuple(votes.most_common())


def _is_form(form: str, base: str, term: Term, language: Language) -> bool:
    def declines(one: str, other: str) -> bool:
        return occurrences(replace(term, target=one), other, language) == [(0, len(other))]

    return declines(base, form) and not (declines(form, base) and len(form) < len(base))


def _weights(term: Term, system: str | None) -> Counter[str]:
    standard = transcribe(term.source, system) if system and term.kind == "person" else None
    if standard and _is_outspoken(standard, term, system or ""):
        standard = None
    weights: Counter[str] = Counter()
    # Of spellings with equal votes, the one that sounds most like the source goes first, and wins.
    for spelling, count in sorted(term.votes, key=lambda vote: -_fidelity(vote[0], term)):
        if standard and _letters(spelling) == _letters(standard):
            # Of «Ли Фань» and «Лифань», the system has one.
            weights[spelling] = count * _BY_THE_SYSTEM - (fold(spelling) != fold(standard))
        else:
            english = system and through_english(spelling, system, term.source)
            weights[spelling] = count * (_THROUGH_ENGLISH if english else _PLAIN)
    code = system_named(system).corrects
    if standard and code is not None and fold(standard) not in map(fold, weights):
        # The system has a vote of its own on a full name that the drafts only nearly got right.
        parts = [sound(word, code) for word in standard.split()]
        if len(parts) > 1 and any(parts == [sound(w, code) for w in s.split()] for s in weights):
            weights[standard] = _BY_THE_SYSTEM
    return weights


def _is_outspoken(standard: str, term: Term, system: str) -> bool:
    """Whether the system is overruled: a spelling that is no transcription by syllables, such as
    Стив for 史蒂夫 or a title, has as many votes as the system's own."""
    own = sum(count for spelling, count in term.votes if _letters(spelling) == _letters(standard))
    return any(
        count >= own
        and not system_named(system).is_syllabic(spelling)
        and not through_english(spelling, system, term.source)
        and likeness(spelling, standard) < _MISSPELT
        for spelling, count in term.votes
    )


def _fidelity(spelling: str, term: Term) -> float:
    score = likeness(spelling, term.source) if len(term.votes) > 1 else 0.0
    return score if score >= TRANSCRIBED else 0.0


def _letters(spelling: str) -> str:
    return "".join(filter(str.isalpha, fold(spelling)))


def _elected(
    term: Term, weights: Counter[str], shared: SharedSpellings, system: str | None
) -> Term:
    agreed: Counter[str] = Counter()
    origins: dict[str, str] = {}
    for spelling, weight in weights.most_common():
        form = shared.agreed(term.source, spelling)
        agreed[form] += weight
        origins.setdefault(form, spelling)
    target = _winner(agreed)
    # A close vote on a part of the name is its dispute only if its own drafts were divided.
    contests = [agreed, *(shared.contests(term.source, origins[target]) * (len(weights) > 1))]
    disputed = any(_is_close(each, _CLOSE) for each in contests) or (
        system and through_english(target, system, term.source)
    )
    return replace(term, target=target, status=DISPUTED if disputed else term.status)


def _grown(known: Term, seen: Term) -> Term:
    votes = Counter(dict(known.votes)) | Counter(dict(seen.votes))
    gender = known.gender or seen.gender
    return replace(known, gender=gender, votes=tuple(votes.most_common(_MOST_SPELLINGS)))


def _as_one(aliases: Sequence[Term]) -> list[Term]:
    if len(aliases) == 1:
        return list(aliases)
    genders: Counter[str] = Counter()
    kinds: Counter[str] = Counter()
    # The main alias goes first, to win ties.
    ordered = sorted(aliases, key=lambda t: (t.status != APPROVED, t.source != t.entity, t.source))
    for term in ordered:
        weight = _SETTLED[APPROVED] if term.status == APPROVED else sum(dict(term.votes).values())
        # "term" is also what a row has when nobody said what it is.
        kinds[term.kind] += 0 if term.kind == "term" else weight or 1
        if term.gender:
            genders[term.gender] += weight or 1
    kind, gender = _winner(kinds), _gender(genders)
    note = next((term.note for term in ordered if term.note), "")
    conflict = _is_close(genders, _CONFLICT)
    return [
        replace(
            term,
            kind=kind if term.kind == "term" else term.kind,
            gender=term.gender or gender,
            note=term.note or note,
        )
        if term.status == APPROVED
        else replace(
            term, kind=kind, gender=gender, note=note, status=DISPUTED if conflict else term.status
        )
        for term in aliases
    ]


def _winner(counts: Counter[str]) -> str:
    return counts.most_common(1)[0][0]


def _gender(counts: Counter[str]) -> str | None:
    """A tie decides nothing."""
    return _winner(counts) if counts and not _is_close(counts, 1) else None


def _is_close(counts: Counter[str], share: float) -> bool:
    top = [count for _, count in counts.most_common(2)]
    return len(top) == 2 and top[1] >= share * top[0]

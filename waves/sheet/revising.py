"""Turns decisions into rows of the bank and of the sheet, without unsettling what stands."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from config.recipe import Recipe
from waves.glossary.bank import APPROVED, Bank, Term
from waves.glossary.vote import settle
from waves.sheet.answers import Decision
from waves.sheet.facts import DECLINED, PROPOSED, START, About, Fact, Sheet, Spot
from waves.sheet.questions import Question

_CHANGING = (About.GENDER, About.ADDRESS)


def new_terms(
    decisions: Sequence[Decision],
    bank: Bank,
    recipe: Recipe,
    printed: Mapping[str, Term] | None = None,
) -> list[Term]:
    """A spelling that the bank has stays, and so does one that is `printed`. New ones go through
    the vote, for its transcription and its one spelling of a surname."""
    printed = printed or {}
    named: dict[str, Decision] = {}
    for decision in decisions:
        if decision["kind"]:
            named.setdefault(decision["subject"], decision)
    fresh = [
        Term(source, each["value"], each["kind"], note=each["note"])
        for source, each in named.items()
        if not bank.get(source)
    ]
    settled = {term.source: term for term in bank}
    unprinted = [term for term in fresh if term.source not in printed]
    voted = settle(unprinted, {**printed, **settled}, recipe.pair, recipe.transcription)
    terms = {term.source: term for term in voted}
    terms |= {t.source: _spelt(t, printed[t.source]) for t in fresh if t.source in printed}
    sources = {*terms, *settled}

    def main(source: str) -> str:
        seen = set()
        while source not in seen and source in named and named[source]["about"] == About.ALIAS:
            seen.add(source)
            source = other if (other := named[source]["other"]) in sources else source
        if known := settled.get(source):
            return known.entity or source
        # Aliases that only name each other go under the first of them.
        return min(seen) if source in seen else source

    for source, decision in named.items():
        if source in terms:
            terms[source] = replace(terms[source], entity=main(source))
        elif (known := settled[source]).status != APPROVED and not known.note and decision["note"]:
            terms[source] = replace(known, note=decision["note"])
    return list(terms.values())


def respelt_as_printed(bank: Bank, printed: Mapping[str, Term]) -> Iterator[Term]:
    """An earlier translator outranks the drafts' votes, but not the user."""
    for term in bank:
        if (own := printed.get(term.source)) and own.target != term.target and not term.is_chosen:
            yield _spelt(term, own)


def _spelt(term: Term, printed: Term) -> Term:
    return replace(term, target=printed.target, votes=printed.votes, status=printed.status)


def new_facts(
    decisions: Sequence[Decision], sheet: Sheet, unfinished: Spot | None
) -> Iterator[Fact]:
    """`unfinished` is where the text that is still to be translated begins: START in a new book.

    What contradicts the text before that holds from there, and is proposed for the rest.
    """
    # By key, what this round has decided so far. Decisions are taken in the story's order.
    decided: dict[object, Fact] = {}
    facts = (each for each in decisions if each["about"] not in (About.PERSON, About.TERM))
    for each in sorted(facts, key=lambda each: sheet.order(Spot(*each["since"]))):
        about, since = About(each["about"]), Spot(*each["since"])
        value = "" if about == About.ALIAS else each["value"]
        fact = Fact(about, each["subject"], value, each["other"], since, each["quote"])
        earlier = decided.get(sheet.key(fact))
        if earlier and (earlier.since == since or about not in _CHANGING):
            continue
        here = unfinished if since == START and unfinished else since
        held = earlier.value if earlier else _held(sheet, fact, here)
        if held not in (None, value) and since == START and each["turn"]:
            # What is proven only by a change says nothing against the chapters before it.
            fact = replace(fact, since=Spot(*each["turn"]))
        decided[sheet.key(fact)] = fact
        known = bool(earlier or sheet.timeline(about, fact.subject, fact.other))
        if held is None or about not in _CHANGING:
            yield from [fact] * (held is None)
        elif held == value:
            # So far only the bank may have said so.
            yield from [fact] * (not known)
        elif _is_approved(sheet, fact):
            yield replace(fact, status=PROPOSED)
        else:
            if not known:
                yield replace(fact, value=held, since=START, quote="")
            if fact.since != START or unfinished == START:
                yield fact
            else:
                yield replace(fact, status=PROPOSED)
                yield from [replace(fact, since=unfinished)] if unfinished else []


def declined(question: Question, decisions: Sequence[Decision]) -> Iterator[Fact]:
    """For the refrains and the parts of the style that an answer has passed over."""
    answered = {(each["about"], each["subject"]) for each in decisions}
    for entry in question["entries"]:
        about, subject = About(entry["about"]), entry["names"][0]
        if about in (About.REFRAIN, About.STYLE) and (about, subject) not in answered:
            yield Fact(about, subject, status=DECLINED)


def with_genders(sheet: Sheet, beings: set[str], overrule: bool = False) -> Iterator[Term]:
    """The bank's rows that change. It gives a gender only to those who have one throughout.

    A gender that a person has approved there stays, unless they `overrule` it.
    """
    for term in sheet.bank:
        timeline = sheet.timeline(About.GENDER, term.source)
        if timeline and sheet.being(term.source) in beings:
            values = {fact.value for fact in timeline}
            gender = values.pop() if len(values) == 1 and timeline[0].since == START else None
            if gender != term.gender and (
                overrule or not (term.gender and term.status == APPROVED)
            ):
                yield replace(term, gender=gender)


def _held(sheet: Sheet, fact: Fact, spot: Spot) -> str | None:
    if fact.about == About.GENDER:
        return sheet.gender(spot, fact.subject)
    standing = sheet.at(spot, fact.about, fact.subject, fact.other)
    return standing.value if standing else None


def _is_approved(sheet: Sheet, fact: Fact) -> bool:
    """Whether a person's word would give way to it."""
    term = sheet.bank.get(fact.subject)
    if fact.about == About.GENDER and term and term.gender and term.status == APPROVED:
        return True
    timeline = sheet.timeline(fact.about, fact.subject, fact.other)
    return fact.since == START and any(each.status == APPROVED for each in timeline)

"""Finds, by code, the recurring names that the drafts did not report.

A false entry makes paid repairs damage good text, so whatever is doubtful is left out.

A capitalised name in a draft is matched to its source by sound, or else by occurring in the same
segments. That misses lower-case terms, names of one character or in hiragana, and most translated
names whose drafts disagree. Korean names are matched by sound only. A mined entry has no gender.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache

from config.languages import Language, Pair
from waves.glossary.bank import Bank, Term
from waves.glossary.capitalised_names import Capitalised, names_in
from waves.glossary.source_matching import by_company, by_sound
from waves.glossary.term_forms import words
from waves.language.folding import fold
from waves.language.marks import plain
from waves.language.russian.declension import NOUN_SLOTS, nominatives
from waves.language.russian.dictionary import is_ordinary, is_proper, parses
from waves.language.russian.parts_of_speech import PAST_VERB
from waves.language.russian.prepositions import BEFORE_A_PLACE
from waves.language.scripts import count_letters, count_own
from waves.language.sounds import likeness, sound
from waves.language.stems import name_stem
from waves.language.transcription.systems import transcribe
from waves.language.words import tokens

# By segment, the names in its draft that stand for one piece of source.
Renderings = dict[int, list[Capitalised]]

# A name must be rendered in this many segments, and in this share of those that mention it.
# A word that is only sometimes a name falls short, as 高峰 does where it mostly means a peak.
_FEWEST, _LEAST_SHARE = 2, 0.6


def mine(pairs: Iterable[tuple[str, str]], known: Collection[str], pair: Pair) -> list[Term]:
    """Sightings, one for each segment that has such a name, from sources and their drafts."""
    texts = [(plain(source), plain(draft)) for source, draft in pairs]
    sources = [source for source, _ in texts]
    names = names_in([draft for _, draft in texts], pair.target, korean=pair.source.code == "ko")
    renderings = _renderings(sources, names, pair)
    renderings = {piece: each for piece, each in renderings.items() if len(each) >= _FEWEST}
    lowered = {piece.lower() for piece in renderings}
    # As persons, they match no plural.
    bank = Bank(Term(source, "", "person") for source in {*known, *renderings, *lowered})
    mentioned = defaultdict(list)
    for number, source in enumerate(sources):
        for term in bank.found_in(source):
            mentioned[term.source].append(number)
    sightings = []
    for piece, found in renderings.items():
        rendered = [found[n] for n in mentioned[piece] if n in found and piece not in known]
        uses = set(mentioned[piece])
        # "Company" is no name if the book has "company" too, and translates both.
        if rendered and pair.target.code == "ru" and is_ordinary(rendered[0][0].text):
            uses.update(mentioned[piece.lower()])
        if len(rendered) >= max(_FEWEST, _LEAST_SHARE * len(uses)):
            sightings += _sightings(piece, rendered, pair)
    return sightings


def _renderings(
    sources: Sequence[str], names: Sequence[list[Capitalised]], pair: Pair
) -> dict[str, Renderings]:
    renderings: dict[str, Renderings] = defaultdict(lambda: defaultdict(list))
    unpaired: dict[str, Renderings] = defaultdict(lambda: defaultdict(list))
    stems = cache(lambda text: " ".join(name_stem(word, pair.target) for word in text.split()))
    for number, (source, found) in enumerate(zip(sources, names, strict=True)):
        paired = {
            text: list(by_sound(text, source, pair.source.code))
            for text in dict.fromkeys(name.text for name in found)
        }
        for name in found:
            for piece, text in paired[name.text]:
                if name.text.endswith(text) or not _is_title(text, pair.target):
                    renderings[piece][number].append(Capitalised(text, name.before, name.after))
            if not paired[name.text]:
                unpaired[stems(name.text)][number].append(name)
    source_names = None
    if pair.source.space:
        source_names = [{name.text for name in each} for each in names_in(sources, pair.source)]
    places = {key: list(each) for key, each in unpaired.items()}
    for key, piece in by_company(places, sources, source_names).items():
        if not _is_cut_short([name for each in unpaired[key].values() for name in each], pair):
            renderings[piece] = unpaired[key] | renderings.get(piece, {})
    return renderings


def _is_title(word: str, language: Language) -> bool:
    """«Капитан» has its capital only from the name that follows."""
    known = parses(word.lower()) if language.code == "ru" and len(word) > 4 else ()
    return any("anim" in reading.tag and not is_proper(reading) for reading in known)


def _is_cut_short(names: Sequence[Capitalised], pair: Pair) -> bool:
    """Whether one word mostly follows it, as «король» does «Ледяной». A verb does not count."""
    following = Counter(
        name_stem(name.after.rstrip(".,!?:;»"), pair.target)
        for name in names
        if len(name.after) > 3 and not PAST_VERB.search(name.after)
    )
    return pair.target.code == "ru" and 2 * max(following.values(), default=0) > len(names)


def _sightings(source: str, rendered: Sequence[list[Capitalised]], pair: Pair) -> list[Term]:
    names = [name for each in rendered for name in each]
    kind = _kind(names, pair)
    forms = Counter(name.text for name in names)
    bases = _dictionary_forms(Term(source, "", kind), forms, pair)
    spellings = (bases.get(each[0].text, "") for each in rendered)
    return [Term(source, each, kind) for each in spellings if _is_whole(each, source, pair.target)]


def _is_whole(spelling: str, source: str, language: Language) -> bool:
    """False for letters left as in the source, and for «Король» as all there is of "Ice King"."""
    part = " " in source and " " not in spelling and language.code == "ru" and is_ordinary(spelling)
    return 0 < count_own(spelling, language) == count_letters(spelling) and not part


def _kind(names: Sequence[Capitalised], pair: Pair) -> str:
    """By the Russian words around it: one goes into a place, and a person does things."""
    if pair.target.code != "ru":
        return "term"
    if 3 * sum(bool(BEFORE_A_PLACE.fullmatch(name.before)) for name in names) >= len(names):
        return "place"
    acts = sum(bool(PAST_VERB.search(n.before) or PAST_VERB.search(n.after)) for n in names)
    first, *rest = names[0].text.split()
    full_name = rest and pair.source.code in ("zh", "ko") and len(sound(first)) <= 4
    return "person" if 4 * acts >= len(names) or full_name else "term"


def _dictionary_forms(term: Term, forms: Mapping[str, int], pair: Pair) -> dict[str, str]:
    """The nominative of each form. Of the possible ones, that which accounts for most forms."""
    if pair.target.code != "ru":
        return {form: form for form in forms}
    guesses = dict.fromkeys(guess for form in forms for guess in _guesses(form))
    covered = {guess: _covered(term, guess, forms, pair.target) for guess in guesses}
    spelt = transcribe(term.source, pair.source.transcriptions.get("ru", ""))
    original = spelt or term.source

    def merit(guess: str) -> tuple[int, bool, float, bool, int]:
        is_word = any(r.tag.case == "nomn" for r in parses(guess.rpartition(" ")[2].lower()))
        standard = fold(guess).replace(" ", "") == fold(original).replace(" ", "")
        fit = max(likeness(guess, each) for each in (original, original.removesuffix("s")))
        return (
            len(covered[guess]),
            standard or is_word,
            fit * (fit > 0.5),
            guess in forms,
            -len(guess),
        )

    bases: dict[str, str] = {}
    for guess in sorted(guesses, key=merit, reverse=True):
        # «Заката» alone is the tail of «секта Заката», not a name of its own.
        attested = guess in forms or len(covered[guess]) > 1 or not is_ordinary(guess.split()[-1])
        if attested and _is_nominative(guess, term.source):
            bases = dict.fromkeys(covered[guess], guess) | bases
    return bases


def _guesses(form: str) -> list[str]:
    """The form itself, and with its last word, or all its words, put back into the nominative."""
    *lead, last = form.split()
    leads = [lead, [min(nominatives(word), key=len) for word in lead]]
    return [" ".join([*each, guess]) for each in leads for guess in nominatives(last)]


def _covered(term: Term, guess: str, forms: Iterable[str], language: Language) -> list[str]:
    """The forms that are cases of the guess. An adjective made from it proves nothing."""
    parts = words(Term(term.source, guess, term.kind), language)
    return [
        form
        for form in forms
        if len(tokens(form)) == len(parts)
        and all(
            any(slot < NOUN_SLOTS for slot in word.slots.get(token.folded, ()))
            for token, word in zip(tokens(form), parts, strict=True)
        )
    ]


def _is_nominative(guess: str, source: str) -> bool:
    """False if its first word is a common one in another case. Short words say too little."""
    first = guess.split()[0].lower()
    tags = [each.tag for each in parses(first) if each.tag.POS in ("NOUN", "ADJF")]
    if not tags or not is_ordinary(first) or len(first) <= 4:
        return True
    # «Компании» is likelier a case of the singular, unless the source is an English plural.
    singular = any(tag.number == "sing" for tag in tags) and not source.endswith("s")
    return any(tag.case == "nomn" and (tag.number == "sing" or not singular) for tag in tags)

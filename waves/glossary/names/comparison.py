"""Whether two names can be one person's.

Nicknames unrelated to the name are not found, nor are misspelt consonants.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from waves.language.personal_names.parts import PET, Name, Role, Word

# Without a model's word, a link stands from PROBABLE up.
# LIKELY: a name that fits only one person, as «В. Нижинский» or 沉舟 does.
# PROBABLE: «Борис Николаевич» and «Борис Ельцин», with no other Boris; Steve Jobs and Стив Джобс.
# POSSIBLE: another spelling of a short name; 陆夫人 or Mrs Bennet, who may be a relative.
# AMBIGUOUS: a name that fits several people about equally.
CERTAIN, LIKELY, PROBABLE, POSSIBLE, AMBIGUOUS = 1.0, 0.95, 0.9, 0.7, 0.5


@dataclass(frozen=True)
class Match:
    # Zero when the names have nothing in common, and nothing against them either.
    confidence: float
    reason: str
    genders: frozenset[str]
    # Holds only if nobody else in the text has the first word of the shorter name.
    tentative: bool = False


def compare(short: Name, full: Name) -> Match | None:
    """None if one person cannot have both names."""
    match = _compare(short, full)
    for pet, other in ((short.pet, full), (full.pet, short)):
        if not match and pet and not other.pet and (as_pet := _compare(pet, other)):
            by_surname = pet.words[0].shared(other.words[0])
            confidence = min(as_pet.confidence, PROBABLE if by_surname else POSSIBLE)
            match = Match(confidence, "a pet name", as_pet.genders, True) if confidence else None
    return match


def _compare(a: Name, b: Name) -> Match | None:
    genders = a.genders & b.genders
    if not genders or (a.mark and b.mark and a.mark != b.mark):
        return None
    same, alike, rest_a, rest_b = _align(a, b)
    for x, y in same:
        genders &= {gender for gender, _ in x.shared(y)}
    pairs = [(x, y) for x, y in same + alike if {x.role, y.role} != {Role.PARTICLE}]
    crossed = [x for x, y in pairs if x.role != y.role and Role.ANY not in (x.role, y.role)]
    if not genders or (rest_a & rest_b) - {Role.ANY} or (crossed and rest_a and rest_b):
        return Match(0, "", genders) if genders and a.foreign != b.foreign else None
    lone = min(len(a.words), len(b.words)) == 1
    if not pairs or (crossed and lone):
        return Match(0, "", genders)
    if alike:
        long = all(len(x.sound) >= 5 for x, _ in alike) and bool(same)
        sure = not lone and (long or a.foreign != b.foreign)
        return Match(PROBABLE if sure else POSSIBLE, "another spelling", genders)
    if rest_a and rest_b:
        return Match(PROBABLE, "a shared name, and nothing against it", genders, tentative=True)
    match = Match(LIKELY, "a part of the fuller name" if rest_a or rest_b else "one name", genders)
    bare_surnames = len(a.words) == len(b.words) == 1 and _only_surnames(*pairs[0])
    if a.vague or b.vague or bare_surnames:
        return replace(match, confidence=POSSIBLE, reason="one surname, but perhaps a relative")
    if len(crossed) == len(pairs) and not (rest_a or rest_b):
        return replace(match, confidence=POSSIBLE, reason="the same words in another order")
    return match


def _only_surnames(x: Word, y: Word) -> bool:
    """王医生 with 王老师 or 小王, and Mr Darcy with Colonel Darcy; but not with plain Darcy."""
    titled = [word.role == Role.SURNAME for word in (x, y)]
    pet = any(lemma.startswith(PET) for _, lemma in x.keys | y.keys)
    return all(titled) or (any(titled) and pet)


_Pairs = list[tuple[Word, Word]]


def _align(a: Name, b: Name) -> tuple[_Pairs, _Pairs, set[Role], set[Role]]:
    """The words that are the same, those that sound alike, and the roles of each name's others."""
    left, right = list(a.words), list(b.words)

    def take(fits: Callable[[Word, Word], object]) -> _Pairs:
        pairs = []
        for x in left[:]:
            if (y := next((y for y in right if fits(x, y)), None)) is not None:
                pairs.append((x, y))
                left.remove(x)
                right.remove(y)
        return pairs

    def sound_alike(x: Word, y: Word) -> bool:
        fewest = 1 if a.foreign != b.foreign else 4 if Role.ANY in (x.role, y.role) else 3
        in_place = x.role == y.role or Role.ANY in (x.role, y.role)
        return in_place and len(x.sound) >= fewest and x.sound == y.sound

    same = take(Word.shared)
    alike = take(sound_alike)
    take(lambda x, y: x.role == y.role and (x.abbreviates(y) or y.abbreviates(x)))
    rest_a, rest_b = ({word.role for word in rest} - {Role.PARTICLE} for rest in (left, right))
    return same, alike, rest_a, rest_b

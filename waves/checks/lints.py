"""The lints of a Russian scene."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType

from waves.language.russian import typography
from waves.language.russian.quotation_marks import unpaired
from waves.language.russian.verb_agreement import tense_flips, wrong_genders

# Many books are set with en dashes, and good prose changes tense on purpose.
OPTIONAL = ("en_dash", "tense")
DEFAULT = (typography.RULES | {"unpaired_quote", "gender"}) - set(OPTIONAL)


@dataclass(frozen=True)
class Finding:
    # Which paragraph, and below, where in it.
    index: int
    rule: str
    detail: str
    fixable: bool
    offset: int = 0


def lint(
    paragraphs: Sequence[str],
    genders: Mapping[str, str] = MappingProxyType({}),
    rules: Collection[str] = DEFAULT,
) -> list[Finding]:
    """`genders` says "male" or "female" for a Russian name."""
    found = [
        each for each in _findings(paragraphs, genders, "tense" in rules) if each.rule in rules
    ]
    return sorted(found, key=lambda finding: (finding.index, finding.offset))


def _findings(
    paragraphs: Sequence[str], genders: Mapping[str, str], tense: bool
) -> Iterator[Finding]:
    for index, paragraph in enumerate(paragraphs):
        for slip in typography.slips(paragraph):
            yield Finding(index, slip.rule, slip.detail, slip.fixable, slip.offset)
        for clause, gender in wrong_genders(paragraph, genders):
            detail = f"in «{clause.text}» the subject is {gender}, and the verb is not"
            yield Finding(index, "gender", detail, False, clause.offset)
    for index, offset in unpaired(paragraphs):
        yield Finding(index, "unpaired_quote", "a quotation mark has no partner", False, offset)
    for index, clause in tense_flips(paragraphs, genders) if tense else ():
        detail = f"«{clause.text}» is not in the tense of its scene"
        yield Finding(index, "tense", detail, False, clause.offset)

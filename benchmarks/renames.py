"""Whether a renamed person gets the right form or a flag: python -m benchmarks.renames"""

from collections import Counter, defaultdict
from itertools import product
from pathlib import Path

from config.languages import Pair, language
from waves.glossary.bank import APPROVED, Bank, Term
from waves.glossary.misses import misses
from waves.glossary.respelling import respell
from waves.language.folding import fold

RIGHT, FLAGGED, WRONG = "right", "flagged", "wrong"
# By the index of the case.
SENTENCES = (
    (0, "Вот и {}."),
    (1, "Это меч {}."),
    (1, "Письмо для {}."),
    (2, "Все верят {}."),
    (2, "Все идут к {}."),
    (3, "Все видят {}."),
    (3, "Это песня про {}."),
    (4, "Все гордятся {}."),
    (4, "Все стоят перед {}."),
    (5, "Все молчат при {}."),
)
# The name before the change: a source's language, its form there, and its translation.
FORMER = {
    "male": [("zh", "李凡", "Ли Фан:ь,я,ю,я,ем,е"), ("en", "Edgar", "Эдгар:,а,у,а,ом,е")],
    "female": [("zh", "苏青", "Су Цин"), ("en", "Matilda", "Матильд:а,ы,е,у,ой,е")],
}
PRONOUNS = {"zh": "他", "en": "him"}


def forms(entry, case):
    """The accepted forms of a name, as the table writes it."""
    choices = []
    for word in entry.split():
        stem, _, endings = word.partition(":")
        choices.append([stem + end for end in (endings or ",,,,,").split(",")[case].split("/")])
    return [" ".join(words).replace(" - ", "-") for words in product(*choices)]


def names():
    """Each entry, with its type and gender."""
    for line in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            kind, gender = line.strip("[]").split(", ")
        elif line and not line.startswith("#"):
            yield kind, gender, line


def outcomes(gender, entry):
    """What code alone makes of each sentence, with the name in its source and with a pronoun."""
    for code, source, old in FORMER[gender]:
        target, former = forms(entry, 0)[0], tuple(forms(old, 0))
        bank = Bank([Term(source, target, "person", gender, status=APPROVED, former=former)])
        pair = Pair(language(code), language("ru"))
        for said, (case, sentence) in product((PRONOUNS[code], source), SENTENCES):
            draft = sentence.format(forms(old, case)[0])
            text = respell(said, draft, bank, pair)
            right = [fold(sentence.format(form)) for form in forms(entry, case)]
            if fold(text).replace(" ко ", " к ") in right:
                yield RIGHT, text
            else:
                # A wrong form that code has written is wrong, whether it is flagged or not.
                left = text == draft and misses(said, text, bank, pair, lenient=False)
                yield FLAGGED if left else WRONG, text


if __name__ == "__main__":
    counts = defaultdict(Counter)
    for kind, gender, entry in names():
        found = list(outcomes(gender, entry))
        for each in (kind, "all"):
            counts[each].update(["names", *(outcome for outcome, _ in found)])
        if wrong := sorted({text for outcome, text in found if outcome == WRONG}):
            print(forms(entry, 0)[0], wrong)
    for kind in sorted(counts, key=lambda kind: kind == "all"):
        print(kind, *(f"{counts[kind][name]} {name}" for name in ("names", RIGHT, FLAGGED, WRONG)))

"""Does to a parallel text what a translator does: joins, splits and leaves out paragraphs."""

import random

from tests.support.recorded_drafts import recorded_drafts
from waves.language.sentences import pieces

NOTES = (
    "Прим. пер.: здесь игра слов, которую не передать.",
    "Спасибо всем, кто поддерживает перевод! Следующая глава выйдет в пятницу.",
    "Переводчик: Сова. Редактор: Ёж.",
)


def recorded_chapters():
    """The two serials of the benchmarks: each chapter's paragraphs with their translations."""
    chapters = []
    for sources, reply in recorded_drafts():
        texts = [line.partition("] ")[2] for line in reply if line.startswith("[")]
        if len(sources) > 1:
            chapters.append(list(zip(sources, texts, strict=True)))
    return chapters


def reworked(texts, rng: random.Random, changed=0.2, left_out=0.03, added=0.0):
    """The new paragraphs, each with the set of the old ones that it has text of.

    A share `changed` of the old ones is joined or split, half each. A join counts for two.
    """
    count, changes = len(texts), round(len(texts) * changed)
    free = set(range(count))

    def take(candidates, size):
        places = [at for at in candidates if free.issuperset(range(at, at + size))]
        chosen = [rng.choice(places)] if places else []
        free.difference_update(at + n for at in chosen for n in range(size))
        return chosen

    def times(share):
        return range(int(share + rng.random()))

    joins = [at for _ in times(changes / 4) for at in take(range(count), 2)]
    long = [at for at in range(count) if len(pieces(texts[at])) > 1]
    splits = [at for _ in times(changes / 2) for at in take(long, 1)]
    gone = [at for _ in times(count * left_out) for at in take(range(count), 1)]
    result = []
    for at, text in enumerate(texts):
        if at in splits:
            cut = len("".join(pieces(text)[: rng.randrange(1, len(pieces(text)))]))
            result += [(text[:cut].strip(), {at}), (text[cut:].strip(), {at})]
        elif at - 1 in joins:
            result[-1] = f"{result[-1][0]} {text}", {at - 1, at}
        elif at not in gone:
            result.append((text, {at}))
        if at not in joins and rng.random() < added:
            result.append((rng.choice(NOTES), set()))
    return result


def rightly_aligned(paragraphs, links):
    """How many source paragraphs are linked with all their text and with no other."""
    return sum(
        set(link.target) == {n for n, (_, origins) in enumerate(paragraphs) if at in origins}
        for link in links
        for at in link.source
    )

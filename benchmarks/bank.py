"""Consolidates made-up Chinese serials of growing size, and times each step in CPU seconds.

    python -m benchmarks.bank

The largest has 20,000 names in 3,000 chunks and about seven million characters. A fifth of the
mentions have «н» for «нь», and one name in ten is never reported. Each size gets a fresh process,
so that no cache is warm.
"""

import resource
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from random import Random

from tests.support.books import recipe
from waves.glossary.bank import Bank, Term
from waves.glossary.entities import candidates, link
from waves.glossary.mining import mine
from waves.glossary.misses import misses
from waves.glossary.respelling import respell
from waves.glossary.vote import harmonise, settle
from waves.language.transcription.systems import transcribe

PAIR = recipe().pair
SURNAMES = (
    "李王张刘陈杨赵黄周吴徐孙胡朱高林何郭马罗梁宋郑谢韩唐冯董萧程曹袁邓许傅沈彭苏卢蒋蔡贾丁魏薛叶"
)
GIVEN = (
    "凡青远舟晚晴铁山禾风满云天明月华文龙飞雪玉兰峰海涛星辰宇轩涵若瑶琴浩然志刚秀英芳婷俊杰思雨春秋"
)
FILLER = (
    "在雨里站了很久，望着远处的山，想起了十年前的那个晚上，却没有回答这个问题，只是慢慢喝完了碗里的茶，又把信放回桌上。",
    "долго стоял под дождём, глядя на далёкие горы, и вспоминал тот вечер десять лет назад. "
    "Ответа не было. Он лишь медленно допил чай и положил письмо обратно на стол.",
)
SEGMENTS_IN_A_CHUNK = 40


def serial(names, chunks):
    """The right spellings, the sources with their drafts, and what the drafts reported."""
    random = Random(names)
    right = {}
    while len(right) < names:
        surname = random.choice(SURNAMES)
        if random.random() < 0.01:
            right[f"{surname}师兄"] = f"брат {transcribe(surname, 'palladius')}"
        else:
            name = surname + "".join(random.sample(GIVEN, 2))
            right[name] = transcribe(name, "palladius")
    sources = list(right)
    unreported = set(sources[::10])
    pairs, sightings = [], []
    for chunk in range(chunks):
        cast = sources[chunk * names // chunks :][:14] + sources[:6]
        reported = {}
        for source in cast * (SEGMENTS_IN_A_CHUNK // len(cast)):
            drifted = Random(f"{chunk} {source}").random() < 0.2
            target = right[source].replace("нь", "н") if drifted else right[source]
            pairs.append((source + FILLER[0], f"{target} {FILLER[1]}"))
            if source not in unreported:
                reported[source] = Term(source, target, "person", random.choice(["male", None]))
        sightings += reported.values()
    return right, pairs, sightings


def measure(names, chunks):
    right, pairs, sightings = serial(names, chunks)
    times = {}

    def timed(step, function, *arguments):
        start = time.process_time()
        result = function(*arguments)
        times[step] = time.process_time() - start
        return result

    def linked(terms):
        sure = [each for each in candidates(terms, PAIR) if each.confidence >= 0.9]
        entities = link(terms, sure, PAIR)
        return harmonise(replace(term, entity=entities[term.source]) for term in terms)

    def enforced(bank):
        return [misses(s, respell(s, draft, bank, PAIR), bank, PAIR) for s, draft in pairs[::20]]

    sightings += timed("mine", mine, pairs, {term.source for term in sightings}, PAIR)
    terms = timed("vote", settle, sightings, {}, PAIR, "palladius")
    terms = timed("link", linked, terms)
    total = sum(times.values())
    steps = ", ".join(f"{step} {seconds:.1f}" for step, seconds in times.items())
    left = timed("enforce", enforced, Bank(terms))
    print(f"{names} names, {chunks} chunks, {sum(len(s) for s, _ in pairs)} characters: {steps}")
    print(f"  {len(terms)} entries, {sum(right.get(t.source) == t.target for t in terms)} right")
    print(f"  enforcing: {1000 * times['enforce'] / len(left):.1f} ms a segment")
    print(f"  peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")
    return total


def main():
    totals = []
    for names, chunks in [(5_000, 750), (10_000, 1_500), (20_000, 3_000)]:
        with ProcessPoolExecutor(1) as fresh:
            totals.append(fresh.submit(measure, names, chunks).result())
        print(f"  consolidating: {totals[-1]:.1f} s, {totals[-1] / totals[0]:.2f} times the first")


if __name__ == "__main__":
    main()

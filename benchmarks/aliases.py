"""How the time to link aliases grows with the bank: python -m benchmarks.aliases"""

import time
from random import Random

from config.languages import Pair, language
from config.words.people import listed
from waves.glossary.bank import Term
from waves.glossary.entities import candidates, link
from waves.glossary.names.links import standing

PAIR = Pair(language("zh"), language("ru"))


def seconds(size):
    """For people with a full name and a given name each, and surnames with titles."""
    random, sources = Random(size), set()
    surnames = sorted(listed("zh", "surnames"))
    while len(sources) < size:
        surname = random.choice(surnames)
        given = "".join(chr(0x5000 + random.randrange(2000)) for _ in range(2))
        sources |= {surname + given, given, random.choice(["小" + surname, surname + "师兄"])}
    terms = [Term(source, source, "person") for source in sources]
    start = time.process_time()
    links = candidates(terms, PAIR)
    link(terms, standing(links, [None] * len(links)), PAIR)
    return time.process_time() - start


if __name__ == "__main__":
    small, large = seconds(5_000), seconds(20_000)
    print(f"5,000 aliases: {small:.1f} CPU-s; 20,000: {large:.1f}; ratio {large / small:.1f}")

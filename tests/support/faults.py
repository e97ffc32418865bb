"""What goes wrong in a run, and when, as a seed chooses it."""

from dataclasses import dataclass
from itertools import product
from random import Random

# The server sees these passes' requests. The vote and the export make none, and are seen in SQL.
PASSES = ("read", "settle", "draft", "names", "fidelity", "style", "terms", "seam", "reflow")
POINTS = (*PASSES, "vote", "export")
KILLS = ("worker", "redis", "command", "all")
OUTAGES = ("postgres", "disk")
# Before the first byte of the reply, half-way through it, and after its last.
MOMENTS = ("asked", "streaming", "answered")
# Any run of seeds as long as this has every fault at every point.
_PAIRS = Random(0).sample(pairs := list(product(KILLS + OUTAGES, POINTS)), len(pairs))


@dataclass(frozen=True)
class Strike:
    fault: str
    point: str
    # How far through the pass's requests.
    share: float = 0
    moment: str = "asked"
    # The length of an outage. A long one outlasts the leases.
    seconds: float = 1

    def __str__(self):
        length = f" for {self.seconds:g} s" * (self.fault in OUTAGES)
        return f"{self.fault} at {self.point}{f' ({self.moment})' * (self.point in PASSES)}{length}"


@dataclass(frozen=True)
class Plan:
    seed: int
    strikes: tuple[Strike, ...] = ()
    # Redis and the worker are not the command's own, and outlive it.
    shared: bool = False
    # Every message is delivered twice.
    echo: bool = False
    # One call in five fails or breaks off.
    flaky: bool = False
    # The first budget, as a share of the clean run's bill. It is raised once the run stops at it.
    cap: float | None = None

    @classmethod
    def of(cls, seed):
        random = Random(seed)
        chosen = [_PAIRS[seed % len(_PAIRS)]]
        if random.random() < 0.5:
            chosen.append((random.choice(KILLS), random.choice(POINTS)))
        strikes = tuple(
            Strike(*pair, random.random(), random.choice(MOMENTS), random.choice((1, 9)))
            for pair in chosen
        )
        shared, echo, flaky, tight = (random.random() < odds for odds in (0.4, 0.5, 0.5, 0.3))
        return cls(seed, strikes, shared, echo, flaky, random.uniform(0.3, 1) if tight else None)

    def has(self, fault):
        return any(strike.fault == fault for strike in self.strikes)

    def __str__(self):
        rest = [name for name in ("shared", "echo", "flaky", "cap") if getattr(self, name)]
        return f"seed {self.seed}: {', '.join([*map(str, self.strikes), *rest])}"

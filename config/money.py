"""Money as integers. An amount is a number of nano-dollars."""

from dataclasses import dataclass
from decimal import Decimal, InvalidOperation

from pydantic import BaseModel

from config.errors import InputError

DOLLAR = 10**9
DEFAULT_CALL_BUDGET = DOLLAR
# Lua counts in doubles, which hold integers exactly up to about nine million dollars.
MOST_DOLLARS = 10**6


def amount(dollars: str | float | Decimal) -> int:
    try:
        value = Decimal(str(dollars).strip().removeprefix("$"))
        if 0 <= value <= MOST_DOLLARS:
            return int(value * DOLLAR)
    except InvalidOperation:
        pass
    raise InputError(f"{dollars!r} is not an amount in dollars from 0 to {MOST_DOLLARS}, like 2.50")


def usd(nanos: int) -> float:
    return nanos / DOLLAR


def show(nanos: int) -> str:
    return f"${usd(nanos):,.2f}" if nanos == 0 or nanos >= DOLLAR else f"${usd(nanos):.4f}"


@dataclass(frozen=True)
class Usage:
    """Tokens of a call. `cached` and `written` are parts of `input`; `output` includes thinking."""

    input: int = 0
    cached: int = 0
    written: int = 0
    output: int = 0
    # What the provider says that it charged, if it says.
    charged: int | None = None


class Price(BaseModel, frozen=True):
    """Nano-dollars per million tokens."""

    input: int = 0
    cached: int = 0
    written: int = 0
    output: int = 0
    # Outside the provider's peak hours. A price that the user gave holds at all hours.
    off_peak_percent: int = 100

    @classmethod
    def parse(cls, text: str) -> "Price":
        parts = text.split(",")
        if len(parts) != 3:
            raise InputError(
                f"--price {text!r} is not IN,CACHED,OUT in dollars per million tokens, "
                "like 0.30,0.03,1.20"
            )
        fresh, cached, output = map(amount, parts)
        return cls(input=fresh, cached=cached, written=fresh, output=output)

    @property
    def free(self) -> bool:
        return not (self.input or self.cached or self.written or self.output)

    def scaled(self, percent: int) -> "Price":
        rates = self.model_dump(exclude={"off_peak_percent"})
        return Price(**{name: -(-rate * percent // 100) for name, rate in rates.items()})

    def cost(self, usage: Usage) -> int:
        if usage.charged is not None:
            return usage.charged
        fresh = max(usage.input - usage.cached - usage.written, 0)
        return _per_million(
            fresh * self.input
            + usage.cached * self.cached
            + usage.written * self.written
            + usage.output * self.output
        )

    def worst_case(self, body_bytes: int, output_limit: int) -> int:
        """No tokenizer makes more tokens than bytes, so the body's size bounds the input."""
        dearest = max(self.input, self.cached, self.written)
        return _per_million(body_bytes * dearest + output_limit * self.output)


def _per_million(total: int) -> int:
    return -(-total // 10**6)

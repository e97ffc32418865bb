"""The numbers that a clock has, in figures and in words."""

from waves.language.numerals import number_value, word_pattern

_UNITS, _SMALL, _TENS = (word_pattern(*span, "cardinal") for span in ((1, 9), (1, 19), (20, 50)))
SPELLED = rf"(?:{_TENS}(?:[ -]{_UNITS})?|{_SMALL})"
NUMBER = rf"(?:\d{{1,2}}(?!\d)|{SPELLED})"


def number(text: str) -> int:
    """Of what one of the patterns has matched."""
    value = number_value(text)
    assert value is not None
    return value

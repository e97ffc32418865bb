"""Names for a file of each chapter: 0301, or v02-0001 once the count has started again."""

from collections.abc import Iterator, Sequence

from orchestrator.books.numbers import Numbered

_DIGITS = 4


def file_stems(book: Sequence[Numbered]) -> Iterator[str]:
    """They sort in reading order. Later chapters change no earlier name, so each day's files can
    go into one folder. A chapter with no number, or a used one, is named after the last."""
    digits = max([_DIGITS, *(len(str(each.number or 0)) for each in book)])
    series, volume, number, extra = 1, None, 0, -1
    seen = set()
    for each in book:
        again = (each.volume, each.number) in seen or (volume is None and each.number == 0)
        seen.add((each.volume, each.number))
        if each.number is None or again:
            extra += 1
        else:
            if each.number <= number:
                series = max(each.volume, series + 1)
            volume, number, extra = each.volume, each.number, 0
        yield f"v{series:02}-" * (series > 1) + f"{number:0{digits}}" + f"_{extra:02}" * (extra > 0)

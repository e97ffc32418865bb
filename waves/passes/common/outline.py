"""The passes in their order, with what it takes to show a run's progress without loading them.

A test holds this to what the passes themselves declare.
"""

from typing import NamedTuple


class Entry(NamedTuple):
    # That of a file in the folder above, with a `PASS` in it.
    name: str
    wave: str
    whole_book: bool = False


OUTLINE = (
    Entry("read", "W0.5"),
    Entry("settle", "W0.5", whole_book=True),
    Entry("draft", "W1"),
    Entry("names", "W1.5", whole_book=True),
    Entry("spot", "W1.6"),
    Entry("footnotes", "W1.6", whole_book=True),
    Entry("fidelity", "W2"),
    Entry("style", "W2"),
    Entry("terms", "W2"),
    Entry("seam", "W2.5"),
    Entry("reflow", "W3"),
)
DRAFTING = "draft"

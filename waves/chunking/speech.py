"""Tells where a paragraph has direct speech."""

import re
from enum import Flag, auto

_OPENS = re.compile(r"""[“‘«„「『﹁﹃"']|[—–―-]{1,2}\s|[—―][¿¡\w](?<![\u3040-\u9fff])""")
# An apostrophe is no quote, and neither are the quotes around one word.
_HOLDS = re.compile(r"""[:：,，]\s*[“‘«„「『﹁﹃"']|[。．！？.!?…,—][”」』﹂﹄"’']|[!?…]»|」と""")
# At a paragraph's end, an opening quote is a mistyped closing one.
_CLOSERS = tuple("”’»」』﹂﹄\"'“「")
# The characters that "he turned to her and said" can take.
_LEAD_IN = 30


class Speech(Flag):
    NONE = 0
    HOLDS = auto()
    # It begins with speech, or with the few words that introduce it.
    OPENS = auto()
    CLOSES = auto()


def speech_in(text: str) -> Speech:
    opens = _OPENS.match(text) is not None
    first = None if opens else _HOLDS.search(text)
    if not opens and first is None:
        return Speech.NONE
    speech = Speech.HOLDS
    if first is None or first.start() <= _LEAD_IN:
        speech |= Speech.OPENS
    if text.endswith(_CLOSERS) or _HOLDS.search(text, max(len(text) - _LEAD_IN, 0)):
        speech |= Speech.CLOSES
    # Speech behind a dash has no closing mark.
    return speech | Speech.CLOSES if text[0] in "—–―-" and opens else speech


def inside_quotes(text: str, before: bool) -> bool:
    """Whether a quotation is open at the end of the text. The last mark decides, since books
    leave many unbalanced."""
    opened, closed = (max(map(text.rfind, marks)) for marks in ("“«「﹁", "”»」﹂"))
    if opened == closed:
        return before != bool(text.count('"') % 2)
    return opened > closed

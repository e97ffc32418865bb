"""Which words of a Russian paragraph are the narrator's own. What is in doubt is not."""

import re
from collections.abc import Iterator

from waves.language.marks import plain
from waves.language.russian.verb_agreement import tags

# Stands where somebody else's words were.
_CUT = " ¦ "
_QUOTED = re.compile(
    r"«[^«»]*»|„[^„“”]*[“”]|“[^“”]*”|\"[^\"]*\"|‘[^‘’]*’|\[[^\[\]]*\]|<[^<>]*>"
    r"|【[^【】]*】|〖[^〖〗]*〗|〔[^〔〕]*〕|「[^「」]*」|『[^『』]*』|《[^《》]*》|〈[^〈〉]*〉"
)
# A quotation may have begun in an earlier paragraph, or go on in the next.
_HALF_QUOTED = re.compile(r"\A.*[»”\]】」』]|[«„“\"\[【「『].*", re.DOTALL)
_AFTER_A_COLON = re.compile(r":\s+[А-ЯЁ].*")
_LEADING_DASH = re.compile(r"\s*[—–-]")
_TURN = re.compile(r"(?<=[,.!?…:;¦])(\s*[—–]\s*|\s+-\s+)")
_FIRST_WORDS = re.compile(r"[^,.!?…:;—–¦]*")
# A speech tag has its verb among so many words: «с тихим вздохом ответил я».
_TAG_REACH = 4


def narration(paragraph: str) -> str:
    """The text without direct speech, quotations and bracketed messages."""
    text, count = plain(paragraph), 1
    while count:
        text, count = _QUOTED.subn(_CUT, text)
    lines = _HALF_QUOTED.sub(_CUT, text).split("\n")
    return _CUT.join(_AFTER_A_COLON.sub("", part) for line in lines for part in _told(line))


def _told(line: str) -> Iterator[str]:
    dash = _LEADING_DASH.match(line)
    spoken = in_dialogue = dash is not None
    parts = _TURN.split(line[dash.end() if dash else 0 :])[::2]
    for before, part in zip(["", *parts], parts, strict=False):
        if before and spoken:
            spoken = not _is_tag(before, part)
        elif before:
            spoken = in_dialogue or (before.rstrip()[-1:] in ".!?…:" and not part[:1].islower())
            in_dialogue = spoken
        if not spoken:
            yield part


def _is_tag(speech: str, part: str) -> bool:
    """Whether a dash ends the speech. A speaker has dashes too: «Не веришь, — я сам видел»."""
    if part[:1].isupper():
        return speech.rstrip()[-1:] in ".!?…"
    for word in _FIRST_WORDS.findall(part)[0].split()[:_TAG_REACH]:
        if tags(word)[0].POS == "VERB":
            return True
        if word == "я":
            break
    return False

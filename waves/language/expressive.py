"""Writing that is not made of words: faces drawn with letters, and sounds drawn out."""

import re
from functools import lru_cache

import regex

# The letters of Chinese and Japanese that serve as eyes, mouths and hands.
_FEATURE = "[凸艹艸皿益囧冏口彡灬罒乂人ノツシっつヘへェエロヮワーｦ-ﾟ]"
_FACE = regex.compile(
    rf"""
      [ㄱ-ㆎ]+ | 囧+ | [ー一丨]{{3,}}
      # In brackets: some feature or symbol, and no two other letters side by side.
    | {_FEATURE}{{0,3}}[ ]?[(（]
      (?=[^()（）]*?(?:{_FEATURE}|[\p{{S}}_・･‸；;]))
      (?:{_FEATURE}|[^\p{{L}}()（）]|\p{{L}}(?!(?!{_FEATURE})\p{{L}})){{1,14}}+
      [)）][^\p{{L}}\p{{P}}]{{0,2}}{_FEATURE}{{0,3}}
    """,
    regex.VERBOSE,
)
# Every face has one of these, and they are far quicker to look for.
_SIGN_OF_FACE = re.compile(
    "[ㄱ-ㆎ囧(（ー一丨](?:(?<=[ㄱ-ㆎ囧])|(?<=[(（])(?![A-Za-zА-я]{2})|[ー一丨]{2})"
)
_LONGEST_SOUND, _REPEATS = 4, 4
_DRAWN_OUT = re.compile(rf"(\D{{1,{_LONGEST_SOUND}}}?)\1{{{_REPEATS},}}")


def without_faces(text: str) -> str:
    """Such as ㅠㅠ and 凸(艹皿艹 ), which are the same in every language."""
    return _FACE.sub("", text, concurrent=False) if _SIGN_OF_FACE.search(text) else text


@lru_cache(maxsize=1 << 13)
def shortened(text: str) -> str:
    """With every scream and row of dots cut to a few repeats, as a translator may cut it."""
    return _DRAWN_OUT.sub(r"\1\1\1", text) if _may_be_drawn_out(text) else text


def _may_be_drawn_out(text: str) -> bool:
    """The pattern is slow, and hardly any text has a match. Where a text repeats itself, it is
    equal to a copy that is shifted by the length of the repeated part."""
    low_bytes = text.encode("utf-32-le", "surrogatepass")[::4]
    number = int.from_bytes(low_bytes)
    return any(
        bytes(size * _REPEATS) in (number ^ number >> 8 * size).to_bytes(len(text))
        for size in range(1, _LONGEST_SOUND + 1)
    )

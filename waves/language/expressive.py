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
_DRAWN_OUT = re.compile(r"(\D{1,4}?)\1{4,}")


def without_faces(text: str) -> str:
    """Such as ㅠㅠ and 凸(艹皿艹 ), which are the same in every language."""
    return _FACE.sub("", text, concurrent=False)


@lru_cache(maxsize=1024)
def shortened(text: str) -> str:
    """With every scream and row of dots cut to a few repeats, as a translator may cut it."""
    return _DRAWN_OUT.sub(r"\1\1\1", text)

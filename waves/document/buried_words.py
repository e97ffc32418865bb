"""Brings into a paragraph's text the words that its markup would keep from the translator."""

from collections.abc import Sequence
from dataclasses import replace

import regex

from waves.document.inline import Content, Role, Span, anchored, spans, text_of, tidy
from waves.document.structure import Passage, Style
from waves.language.scripts import count_cjk, count_letters

# What programs have and speech has not: x = 1, f(x), a.b, --flag, camelCase, or one bare word.
_PROGRAM = regex.compile(
    r"[=_{}\\/|$@#`]|\w[(\[]|[a-zA-Z]\.[a-zA-Z]{2}|(?<!\S)--?[a-z]|\b[a-z]+[A-Z]|^[a-z0-9-]+$|;$"
)
# The alt text of an ornamental capital: O, “O, [O], Letter O.
_INITIAL = regex.compile(
    r"(?:(?P<words>\w[\w ]{2,30}):? )?\[?(?P<letter>[“‘\"'«]?\p{Lu})[“”\"'\].]?"
)
# A character that the fonts lack is drawn, with itself as its alt text. These are icons instead.
_DRAWN = regex.compile(r"(?![图圖図注註])\p{Han}")


def uncover(passages: Sequence[Passage]) -> list[str]:
    """Changes the passages. Returns warnings about the words that are still out of reach."""
    above: Content = ()
    code: list[str] = []
    headless: list[str] = []
    for passage in passages:
        pictures = [span for span in spans(above) if span.role is Role.IMAGE]
        marked_up = pictures or any(spans(passage.content))
        if marked_up and passage.words and passage.style is not Style.CODE:
            passage.reword(_opened(passage.content))
            passage.reword(_with_initial(passage.content, pictures[-1] if pictures else None))
            opening = next((part for part in _leaves(passage.content) if _shows(part)), None)
            if _is_picture(opening) and passage.words[0].islower():
                headless.append(passage.words)
        kept = (s for s in spans(passage.content) if s.role is Role.CODE and s.opaque)
        code += filter(count_letters, (text_of(span.content).strip() for span in kept))
        above = () if passage.words else passage.content
    return [
        f"{what}: {len(texts)}, such as “{texts[0][:60]}”."
        for what, texts in (
            ("pieces of hidden text that are left out", [t for p in passages for t in p.hidden]),
            ("pieces of code that stay untranslated", code),
            ("paragraphs whose first letter may be a picture", headless),
        )
        if texts
    ]


def _opened(content: Content) -> Content:
    """With phrases in the typewriter face to be translated, and drawn characters typed."""
    parts: list[str | Span] = []
    for part in content:
        if isinstance(part, str):
            parts.append(part)
        elif part.role is Role.IMAGE:
            drawn = _DRAWN.fullmatch(alt := text_of(part.content)) and count_cjk(text_of(content))
            parts += [*anchored(part.anchor), alt] if drawn else [part]
        elif part.role is Role.CODE and part.opaque:
            text = text_of(part.content).strip()
            parts.append(
                replace(part, opaque=not count_letters(text) or bool(_PROGRAM.search(text)))
            )
        elif (inner := _opened(part.content)) != part.content:
            parts.append(replace(part, content=inner, opaque=False))
        else:
            parts.append(part)
    return content if tuple(parts) == content else tidy(parts)


def _with_initial(content: Content, above: Span | None) -> Content:
    """The picture stands first in the paragraph, or alone `above` it."""
    opening = next(filter(_shows, _leaves(content)), None)
    picture = opening if isinstance(opening, Span) and _is_picture(opening) else above
    match = _INITIAL.fullmatch(text_of(picture.content).strip()) if picture else None
    if match is None:
        return content
    letter, text = match["letter"], text_of(content).lstrip()
    # The text may have the letter too, for those who cannot see the picture.
    typed = text.lstrip("“‘\"'«").startswith(letter[-1])
    sure = text[0].islower() or not (match["words"] or picture is above or text[1:2].islower())
    if picture is above:
        return tidy((letter, *content)) if sure and not typed else content
    if typed and not match["words"]:
        return tidy(_replaced(content, picture, ""))
    return tidy(_replaced(content, picture, letter)) if sure and not typed else content


def _replaced(content: Content, picture: object, letter: str) -> Content:
    """A wrapper that held only the picture goes with it."""
    parts: list[str | Span] = []
    for part in content:
        if isinstance(part, str) or not any(each is picture for each in spans((part,))):
            parts.append(part)
        elif part.opaque:
            parts += [*(a for span in spans((part,)) for a in anchored(span.anchor)), letter]
        else:
            parts.append(replace(part, content=_replaced(part.content, picture, letter)))
    return tuple(parts)


def _leaves(content: Content) -> list[str | Span]:
    return [
        leaf
        for part in content
        for leaf in (
            [part] if isinstance(part, str) or _is_picture(part) else _leaves(part.content)
        )
    ]


def _shows(leaf: str | Span) -> bool:
    return isinstance(leaf, Span) or bool(leaf.strip())


def _is_picture(part: str | Span | None) -> bool:
    return isinstance(part, Span) and part.role is Role.IMAGE

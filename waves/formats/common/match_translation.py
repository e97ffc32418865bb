"""Finds the place of each translated paragraph in the file that it came from.

A run may hold only some chapters, and may have been cut by a release that read the file a little
differently, so paragraphs are matched by their text and order.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

import regex

from waves.book import Kind
from waves.chapters.what_to_translate import OFF_PAGE, Part, headings, text
from waves.document.inline import Content, Role, Span, is_original, spans, text_of
from waves.document.placeholders import Encoded, restore, restore_paragraphs
from waves.document.structure import Passage, Style, Translation, label_key
from waves.formats.common.note_marks import mark_notes
from waves.language.marks import marks, plain
from waves.language.scripts import count_letters
from waves.layout import Block

PARTIAL = "[PARTIAL: text that is not in this run's chapters is left in the original.]"
_VERTICAL_FORM = regex.compile(r"[\ufe10-\ufe19\ufe30-\ufe44\ufe47\ufe48]")


def place(
    parts: Sequence[Part],
    chapters: Sequence[Sequence[Block]],
    translation: Translation,
    bilingual: bool,
    left_out: Iterable[str] = (),
) -> None:
    """Fills in the translation. Text that has no place follows the text before it.

    A line that is `left_out` goes from the translated chapters that have no text for it. A chapter
    of only such lines goes whole.
    """
    spare = set(map(_key, left_out))
    sent = [passage for part in parts for passage in part.sent]
    paragraphs = translation.paragraphs
    last: Passage | None = None
    homeless: list[Content] = []
    for blocks, found in zip(chapters, positions(parts, chapters, spare), strict=True):
        indexes = iter(found)
        for block in blocks:
            places = [sent[i] for _ in block.source if (i := next(indexes)) is not None]
            if len(block.source) > 1:
                places = [passage for passage in places if passage.style not in OFF_PAGE]
            if not places:
                lines = [*block.source * bilingual, *block.target]
                strays = [restore(Encoded(""), plain(line)) for line in lines]
                (paragraphs[last] if last else homeless).extend(strays)
            elif places[0].style is Style.LABEL:
                label = restore(Encoded(""), " ".join(block.target))
                translation.labels[label_key(places[0].words)] = text_of(label)
            elif places[0].style is not Style.RULE:
                _set_as_verse(block, places, last)
                paragraphs |= _spread(block, places, bilingual)
                mark_notes(block.notes, places, translation)
                if block.verbatim:
                    _close_up([last, *places] if last else places, paragraphs)
                last = places[-1]
                paragraphs[places[0]][:0], homeless = homeless, []
    if homeless:
        first = next(passage for part in parts for passage in part.passages if passage.encoded.text)
        paragraphs[first] = [*homeless, first.content]
    _repeat_labels([passage for part in parts for passage in part.passages], set(sent), translation)
    for part in parts:
        _leave_out(part, spare, translation)


def _leave_out(part: Part, spare: Collection[str], translation: Translation) -> None:
    paragraphs, labels = translation.paragraphs, translation.labels
    first = next((each for each in part.on_page if each in paragraphs), None)
    if not first and part.on_page and all(_key(text(each)) in spare for each in part.on_page):
        translation.left_out.update(part.passages)
    if first or not translation.left_out.isdisjoint(part.on_page):
        for passage in part.on_page:
            if passage not in paragraphs and _key(text(passage)) in spare:
                # Its pictures and anchors stay.
                bare = restore(replace(passage.encoded, marked={}), "")
                paragraphs[passage] = [bare] * _shows(bare)
                if passage.style is Style.HEADING and first and first.key in labels:
                    # The contents may name the chapter by the heading's double.
                    labels.setdefault(passage.key, labels[first.key])


def lacking(parts: Sequence[Part], chapters: Sequence[Sequence[Block]]) -> set[str]:
    """The file's lines that none of the chapters has."""
    held = {_key(line) for blocks in chapters for block in blocks for line in block.source}
    return {_key(text(passage)) for part in parts for passage in part.on_page} - held


def _set_as_verse(block: Block, places: list[Passage], above: Passage | None) -> None:
    """The chunker knows verse where the file does not say so."""
    for passage in places if block.kind is Kind.VERSE else ():
        if passage.style is Style.TEXT:
            goes_on = above and above.style is Style.VERSE and not passage.gap
            passage.style, passage.group = (
                Style.VERSE,
                above.group if above and goes_on else (passage,),
            )


def is_partial(parts: Sequence[Part], translation: Translation) -> bool:
    return any(each not in translation.paragraphs for part in parts for each in part.on_page)


def _key(source: str) -> str:
    return "".join(plain(source).split())


def positions(
    parts: Sequence[Part], chapters: Sequence[Sequence[Block]], spare: Collection[str]
) -> Iterator[Sequence[int | None]]:
    """For each source paragraph of each chapter, its index among all that the file sends."""
    keys: list[str] = []
    # By a part's lines but for the spare ones, which one chapter may have and the next may lack.
    whole: defaultdict[tuple[str, ...], list[range]] = defaultdict(list)
    for part in parts:
        its_keys = tuple(_key(text(passage)) for passage in part.sent)
        needed = tuple(key for key in its_keys if key not in spare)
        whole[needed].append(range(len(keys), len(keys) + len(its_keys)))
        keys += its_keys
    counts = Counter(keys)
    unique = {key: index for index, key in enumerate(keys) if counts[key] == 1}
    taken: set[int] = set()
    cursor = 0
    for blocks in chapters:
        wanted = tuple(_key(source) for block in blocks for source in block.source)
        found: list[int | None] = [None] * len(wanted)
        alike = whole.get(tuple(key for key in wanted if key not in spare), ())
        fits = (_in_order(wanted, keys, stretch) for stretch in alike)
        if free := [each for each in fits if each and taken.isdisjoint(each)]:
            found[:] = next((each for each in free if each[0] >= cursor), free[0])
        elif sure := sorted(unique[key] for key in wanted if key in unique):
            middle = sure[len(sure) // 2]
            window = range(
                max(middle - 2 * len(wanted), 0), min(middle + 2 * len(wanted), len(keys))
            )
            near = [index for index in window if index not in taken]
            matcher = SequenceMatcher(None, wanted, [keys[index] for index in near])
            for first, second, size in matcher.get_matching_blocks():
                found[first : first + size] = near[second : second + size]
        taken.update(placed := [index for index in found if index is not None])
        cursor = max(placed, default=cursor)
        yield found


def _in_order(wanted: Sequence[str], keys: Sequence[str], stretch: range) -> list[int]:
    """Where each of the wanted keys is in the stretch, or nothing unless all of them are."""
    rest = iter(stretch)
    found = [next((index for index in rest if keys[index] == key), -1) for key in wanted]
    return [] if -1 in found else found


def _spread(block: Block, places: list[Passage], bilingual: bool) -> dict[Passage, list[Content]]:
    """One paragraph for each place while they last, and the rest in the last place."""
    targets = list(block.target)
    if marks(" ".join(block.source)) != marks(" ".join(map(text, places))):
        targets = [plain(target) for target in targets]
    originals: list[Content] = []
    if bilingual and block.source != block.target:
        bare = [_bare(passage.content) for passage in places]
        shown = bare if len(places) == len(block.source) else [(plain(s),) for s in block.source]
        originals = [(Span(Role.ORIGINAL, content),) for content in shown]
    spread = {}
    for index, passage in enumerate(places):
        if block.verbatim:
            own = [] if index else targets
        else:
            own = targets[index:] if passage is places[-1] else targets[index : index + 1]
            own = [" ".join(own)] if passage.encoded.marked else own
        restored = restore_paragraphs(passage.encoded, own)
        spread[passage] = [*originals * (index == 0), *filter(_shows, restored)]
    return spread


def _close_up(places: Sequence[Passage], paragraphs: dict[Passage, list[Content]]) -> None:
    """The notes and anchors of a paragraph that has lost its words go to the one above."""
    above: list[Content] = []
    for passage in places:
        own = paragraphs[passage]
        left = own[-1] if own else ()
        worded = any(isinstance(p, str) or not p.opaque for p in left)
        if above and left and not worded and all(s.role is not Role.IMAGE for s in spans(left)):
            above[-1] += own.pop()
        above = own or above


def _shows(content: Content) -> bool:
    return any(p.strip() if isinstance(p, str) else p.role is not Role.INDENT for p in content)


def _bare(content: Content) -> Content:
    """The words and their emphasis: links, pictures and anchors belong to the translation."""
    kept: list[str | Span] = []
    for part in content:
        if isinstance(part, str):
            kept.append(_VERTICAL_FORM.sub(_horizontal, part, concurrent=False))
        elif part.role in (Role.LINE_BREAK, Role.INDENT):
            kept.append(part)
        elif part.opaque:
            kept += [text_of(part.content)] if part.role in (Role.CODE, Role.OTHER) else []
        elif part.role is Role.LINK:
            kept += _bare(part.content)
        else:
            kept.append(replace(part, content=_bare(part.content)))
    return tuple(kept)


def _horizontal(match: regex.Match[str]) -> str:
    return unicodedata.normalize("NFKC", match[0])


def _repeat_labels(passages: list[Passage], sent: set[Passage], translation: Translation) -> None:
    """Gives the contents the words of the headings, and pictures their alt text."""
    paragraphs = translation.paragraphs
    for key, lines in headings(passages):
        if key and all(line in paragraphs for line in lines):
            shown = (each for line in lines for each in paragraphs[line] if not is_original(each))
            label = " ".join(" ".join(text_of(_bare(each)) for each in shown).split())
            translation.labels.setdefault(key, label)
    for passage in passages:
        echoes = passage not in sent and count_letters(passage.encoded.text)
        if echoes and (echo := translation.labels.get(passage.key)):
            paragraphs[passage] = [restore(passage.encoded, echo)]
        if any(span.role is Role.IMAGE for span in spans(passage.content)):
            contents = paragraphs.get(passage, [passage.content])
            relabelled = [_with_alt(content, translation) for content in contents]
            if relabelled != contents:
                paragraphs[passage] = relabelled


def _with_alt(content: Content, translation: Translation) -> Content:
    return tuple(
        part
        if isinstance(part, str)
        else replace(part, content=tuple(translation.label(str(alt)) for alt in part.content))
        if part.role is Role.IMAGE
        else replace(part, content=_with_alt(part.content, translation))
        for part in content
    )

"""Gives speech in «ёлочки» its own paragraph and a dash, after Rosenthal's rules.

It changes no word. A quotation that may be anything but speech stays as it is.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from config.languages import Language
from waves.language.marks import plain
from waves.language.russian.dictionary import parses
from waves.language.sentences import sentences

# Stands between paragraphs, in what is given and in what comes back.
BREAK = "\u2029"

_STOPS = (".", "!", "?", "…")
_CLOSER = {"«": "»", "„": "“"}
_WORD = re.compile(r"[а-яё]+")
# Speech with a dash has no closing mark, so a quotation after it may be a part of it.
_DASHED = re.compile(r"\A\s*[—–―-]|:\s+[—–]\s+[^«\s]")
# What follows a quotation that no sentence runs through: the author's words, or a new sentence.
_AFTER = re.compile(r"(?P<mark>[,.…]?)\s+[—–]\s+(?=\w)|(?P<stop>[.…]?)(?:\s*\Z|\s+(?=[«А-ЯЁA-Z]))")
# How the author's words end when the speech goes on.
_RESUMES = re.compile(r"[,.:!?…](?P<dash>\s+[—–])?\s+(?=«)")
_AUTHOR_INSIDE = re.compile(r"[,!?…]\s[—–]\s([а-яё][^—–]*)")

# Dictionary forms of the words that say what a quotation is.
_ALOUD = re.compile(
    r"сказать|(?:про|за|вы|при)?говорить|(?:пере)?спросить|спрашивать|ответить|отвечать"
    r"|произнести|(?:про|вы)?молвить|(?:про|за)?(?:шептать|кричать|бормотать|ворчать|рычать"
    r"|шипеть|орать|вопить|хрипеть|бурчать|лепетать)|шепнуть|(?:вс|вы)?крикнуть|воскликнуть"
    r"|буркнуть|рявкнуть|процедить|выпалить|окликнуть|позвать|отозваться|откликнуться|добавить"
    r"|продолжить|возразить|заявить|объявить|повторить|перебить|объяснить|пояснить|уточнить"
    r"|предложить|попросить|приказать|велеть|поинтересоваться|осведомиться|вслух|голос"
)
_SILENT = re.compile(
    # Thought.
    r"(?:по|за|при)?думать(?:ся)?|размышлять|гадать|недоумевать|решить|понять|сообразить"
    r"|догадаться|осенить|(?:про)?мелькнуть|пронестись|мысль"
    # Writing.
    r"|(?:на|при|за|под|до)?писать|(?:про|пере)?читать|прочесть|гласить|значиться|кисть"
    r"|выгравировать|начертать|нацарапать|высветиться|проступить|всплыть"
    r"|надпись|подпись|приписка|запись|записка|письмо|послание|сообщение|уведомление|объявление"
    r"|вывеска|табличка|экран|строка|строчка|иероглиф|знак|буква|текст|стих|заголовок|название"
    r"|называться|прозвище"
    # What was said at another time.
    r"|(?:вс|при|за)?помнить(?:ся)?|вспоминать(?:ся)?|говаривать|говориться|учить|пословица"
    r"|поговорка|присказка|девиз|правило|фраза|слово"
)
# These outweigh any verb of speaking.
_NOT_SPOKEN_NOW = re.compile(
    r"\b(?:мысленно|про себя|в (?:уме|душе|мыслях|голове|сознании)|сам[аи]? себ[ея]"
    r"|(?:сказал|спросил|твердил|говорил)[аи]? себ[ея]|говорят|бывало|когда-то|однажды|обычно"
    r"|(?:всегда|часто|недаром|не зря) \w+л[аи]?|(?:хотел\w*|чуть не|едва не|чуть было не)"
    r" (?:было )?(?:сказа|спроси|крикну|ответи)\w+|(?:словно|будто|как бы) (?:говор|спрашива)\w+"
    r"|(?:выбит|вышит|вырезан|высечен|выведен)[аоы]?)\b"
)


@dataclass(frozen=True)
class _Turn:
    """One speaker's paragraph, and the stretch of the text that it replaces."""

    start: int
    end: int
    text: str
    # Whether the author's words lead into it with a verb of speaking, or are tied to it by a dash.
    attributed: bool


def with_dashes(text: str, speeches: int, opens: bool, russian: Language) -> str:
    """A paragraph as one or more, with `BREAK` between them.

    Its source has this many `speeches`, and `opens` with one or does not.
    """
    quotations = _quotations(text) if speeches and "«" in text else None
    if not quotations or _DASHED.search(plain(text)):
        return text
    paragraph = _Paragraph(text, quotations, russian)
    turns = list(paragraph.turns())
    if not turns or len(turns) > speeches:
        return text
    # Drafts open speech with a dash, so one that opens with a quote may have had its reason.
    if turns[0].start == 0 and not (opens and any(turn.attributed for turn in turns)):
        return text
    # Speech that could not be set is not left in quotes beside speech with a dash.
    if opens and 0 in quotations and turns[0].start and not paragraph.opens_silently():
        return text
    parts, at = [], 0
    for turn in turns:
        parts += [text[at : turn.start].strip(), turn.text.replace(BREAK, " ")]
        at = turn.end
    parts.append(text[at:].strip())
    # What is left for narration must not read as speech.
    return text if any(map(_DASHED.match, parts[::2])) else BREAK.join(filter(None, parts))


def _quotations(text: str) -> dict[int, int] | None:
    """Where each outermost «quotation» starts and ends. None if the marks do not pair."""
    found = {}
    unclosed: list[int] = []
    for mark in re.finditer("[«»„“]", text):
        if mark[0] in _CLOSER:
            unclosed.append(mark.start())
        elif not unclosed or _CLOSER[text[start := unclosed.pop()]] != mark[0]:
            return None
        elif not unclosed and mark[0] == "»":
            found[start] = mark.end()
    return None if unclosed else found


class _Paragraph:
    def __init__(self, text: str, quotations: dict[int, int], russian: Language) -> None:
        self._text, self._ends, self._russian = text, quotations, russian
        letters = list(text)
        for start, end in quotations.items():
            letters[start + 1 : end - 1] = "X" * (end - start - 2)
        # The author's words alone, at the same offsets.
        self._told = "".join(letters)

    def turns(self) -> Iterator[_Turn]:
        at = 0
        for start in self._ends:
            if start >= at and (turn := self._turn(at, start)):
                yield turn
                at = turn.end

    def opens_silently(self) -> bool:
        return _aloud(sentences(self._told, self._russian)[0]) is False

    def _turn(self, since: int, start: int) -> _Turn | None:
        """The turn that a quotation begins, if it is speech. The last turn ended at `since`."""
        before, lead = self._told[:start], self._told[since:start].strip()
        if any(before.count(a) > before.count(b) for a, b in ("()", "[]", "【】")):
            return None
        if lead and not plain(lead).endswith((":", *_STOPS)):
            return None
        introduced = lead.endswith(":")
        first = next(filter(str.isalnum, plain(self._body(start))), "")
        after = _AFTER.match(self._told, self._ends[start])
        if first.islower() or not after or not self._body(start):
            return None
        remark = self._remark(after)
        # «Что делать?» — роман. «Меч» — так звали его.
        is_set_off = after["mark"] or _is_finished(self._body(start))
        if remark and not introduced and not (is_set_off and _has_verb(remark)):
            return None

        lead_in = sentences(lead, self._russian)[-1] if lead else ""
        inside = _AUTHOR_INSIDE.search(self._body(start))
        ahead = _aloud(lead_in, backwards=True)
        behind = [_aloud(remark), _aloud(inside[1]) if inside else None]
        if False in behind or (ahead is False and (introduced or True not in behind)):
            return None
        return _Turn(start, *self._set(start, after), bool(ahead or remark or any(behind)))

    def _set(self, start: int, after: re.Match[str]) -> tuple[int, str]:
        """A turn's end and text: the speech, the author's words, and what more the speaker says."""
        parts, at = [], start
        while True:
            remark = self._remark(after)
            parts.append(_closed(self._body(at), after["mark"] or after["stop"], remark))
            end = after.end() + len(remark)
            resumed = self._resumed(after.end(), end) if remark else None
            if not resumed:
                parts += [self._text[after.end() : end].strip()] if remark else []
                return end, "— " + " — ".join(parts)
            pause, following = resumed
            parts.append(self._text[after.end() : pause.start() + 1])
            at, after = pause.end(), following

    def _remark(self, after: re.Match[str]) -> str:
        """The author's words that a dash ties to the speech: one sentence."""
        if after["mark"] is None:
            return ""
        return sentences(self._told[after.end() :], self._russian)[0]

    def _resumed(self, start: int, end: int) -> tuple[re.Match[str], re.Match[str]] | None:
        """If speech goes on after the author's words: how they end, and what follows it."""
        for pause in _RESUMES.finditer(self._told, start):
            if pause.start() >= end:
                break
            closes = self._ends.get(pause.end())
            after = _AFTER.match(self._told, closes) if closes else None
            if not after or _aloud(self._told[start : pause.start()], backwards=True) is False:
                continue
            inside = _AUTHOR_INSIDE.search(self._body(pause.end()))
            # With an author's remark of its own, it may be someone else's.
            is_new = (after["mark"] is not None or inside) and pause[0].startswith(_STOPS)
            if pause["dash"] or not is_new:
                return pause, after
        return None

    def _body(self, start: int) -> str:
        return self._text[start + 1 : self._ends[start] - 1].strip()


def _is_finished(speech: str) -> bool:
    return plain(speech).endswith((*_STOPS, "—"))


def _closed(speech: str, mark: str | None, remark: str) -> str:
    """Speech without its quotes, and with the mark that stood outside them."""
    if "«" not in speech:
        speech = _promoted(speech)
    goes_on = remark[:1].islower()
    if goes_on and re.search(r"\w\.\Z", speech):
        return speech[:-1] + ","
    if _is_finished(speech) or (not remark and speech.endswith(("!»", "?»", "…»"))):
        return speech
    return speech.removesuffix(",") + (mark or ("," if goes_on else "."))


def _promoted(speech: str) -> str:
    """The outermost „лапки“ become «ёлочки»."""
    letters, depth = list(speech), 0
    for mark in re.finditer("[„“]", speech):
        depth -= mark[0] == "“"
        if not depth:
            letters[mark.start()] = "«" if mark[0] == "„" else "»"
        depth += mark[0] == "„"
    return "".join(letters)


def _aloud(words: str, backwards: bool = False) -> bool | None:
    """Whether the author's words say that a quotation is spoken. The nearest that tells decides."""
    words = plain(words).lower()
    if _NOT_SPOKEN_NOW.search(words):
        return False
    found = _WORD.findall(words)
    for word in reversed(found) if backwards else found:
        forms = [parse.normal_form for parse in parses(word)]
        # Before a quotation, «отец говорил» is a memory.
        if _any(_SILENT, forms) or (backwards and word.startswith("говорил")):
            return False
        if _any(_ALOUD, forms):
            return True
    return None


def _any(pattern: re.Pattern[str], forms: Iterable[str]) -> bool:
    return any(map(pattern.fullmatch, forms))


def _has_verb(words: str) -> bool:
    return any(p.tag.POS == "VERB" for word in _WORD.findall(words.lower()) for p in parses(word))

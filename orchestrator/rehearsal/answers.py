"""Plays the model: reads a request as a model would, and answers in the form that it asks for."""

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

import regex

from config.errors import InputError
from config.languages import Pair, language
from orchestrator.rehearsal import judging, pseudo, reading
from orchestrator.rehearsal.recognising import Sections, pass_of, read_sections
from prompts import wire
from waves.passes.common import reply_forms
from waves.passes.common.contract import ChunkPass
from waves.passes.order import DRAFTING

_Edit = tuple[int, str, str]
Message = tuple[str, str]

# Goes into every made-up draft, so that it cannot pass for a translation wherever it ends up.
TAG = "(rehearsal)"
_LANGUAGE_TAG = regex.compile(r"\b(from|into) [^\n]*?\(([a-z]{2,3}(?:-\w+)*)\)")
_GLOSSARY_LINE = regex.compile(r"- (.+?) = (.+?) \((?:person|place|group|object|term)\b.*\)")
_SENTENCE = re.compile(r"[^\s.。][^.。]*[.。]")
_WORD = regex.compile(r"(\p{L}+)")
_NO_EDITS = "NO EDITS"
_MOST_REPORTED = 8
_DRIFT_PERCENT, _EDIT_PERCENT = 25, 50


@dataclass(frozen=True)
class Answer:
    text: str
    # The pass that the request belongs to.
    kind: str
    replayed: bool
    pair: Pair


def conversation_key(messages: Sequence[Message]) -> str:
    return hashlib.sha256(json.dumps(messages, ensure_ascii=False).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Actor:
    # Translations by their source segment.
    memory: Mapping[str, str] = field(default_factory=dict)
    # Whole replies by conversation key.
    recordings: Mapping[str, str] = field(default_factory=dict)

    def answer(self, messages: Sequence[Message]) -> Answer:
        request = next((text for role, text in messages if role == "user"), "")
        pair = _pair(messages[0][1], request)
        sections = read_sections(request)
        trial = judging.kind_of(sections)
        each = None if trial else pass_of(sections)
        kind = trial or (each.name if each else DRAFTING)
        if self.recordings and (recorded := self.recordings.get(conversation_key(messages))):
            return Answer(recorded, kind, True, pair)
        if trial:
            text = judging.answer(trial, sections)
        elif each is None:
            last = request.rpartition("\n\n")[2]
            text = self.memory.get(last) or f"{TAG} {pseudo.translate(last, pair, {})}"
        elif each.reply_form is reply_forms.TRANSLATION:
            text = self._draft(sections, pair)
        elif each.reply_form is reply_forms.NOTES and not self.memory:
            text = "\n".join(reading.notes(list(_numbered(sections[wire.CHAPTER]).values())))
        elif each.reply_form is reply_forms.DECISIONS:
            text = "\n".join(reading.decisions(sections[wire.ENTRIES], pair)) or "NONE"
        elif each.reply_form is reply_forms.HARD_WORDS and not self.memory:
            text = reading.hard_words(list(_numbered(sections[wire.CHAPTER]).values()))
        elif each.reply_form is reply_forms.FOOTNOTE:
            text = f"NOTE | | {TAG} {reading.footnote(sections[wire.WORDS][0], pair)}"
        elif each.reply_form is reply_forms.PARAGRAPHS:
            text = self._plan(request)
        elif each.reply_form is reply_forms.EDITS and isinstance(each, ChunkPass):
            edits = self._edits(sections, pair, each)
            if _NO_EDITS not in messages[0][1]:
                text = _rewritten(sections, edits)
            else:
                listed = (f"[{n}] {kind}\nFIND: {old}\nREPLACE: {new}" for n, old, new in edits)
                text = "\n".join(listed) if len(messages) <= 2 else ""
        else:
            text = each.reply_form.idle(sections[each.reply_form.section])
        return Answer(text or _NO_EDITS, kind, False, pair)

    def _draft(self, sections: Sections, pair: Pair) -> str:
        sources = _numbered(sections[wire.SOURCE])
        made_up = [number for number, text in sources.items() if text not in self.memory]
        passage = "\n".join(sources[number] for number in made_up)
        settled = _glossary(sections)
        found = pseudo.names_in(passage)
        names = {
            name: pseudo.spellings(name, pair.target)[pseudo.chance(name, passage) < _DRIFT_PERCENT]
            for name in found
            if name not in settled
        }
        texts = {
            number: self.memory.get(text) or pseudo.translate(text, pair, names | settled)
            for number, text in sources.items()
        }
        if made_up:
            longest = max(made_up, key=lambda number: len(texts[number]))
            texts[longest] = f"{TAG} {texts[longest]}"
        lines = [f"[{number}] {text}" for number, text in texts.items()]
        # Like a model, it reports only some, and leaves the rest to be mined.
        reported = [name for name, count in found.most_common(_MOST_REPORTED) if count > 1]
        for name, form in ((name, names[name]) for name in reported if name in names):
            shown = pseudo.chance(passage, name, "shown") < 30
            lines += [f"{name} | {form} | person | {pseudo.gender(name) if shown else 'unknown'}"]
        lines.insert(len(texts), "# TERMS")
        return "\n".join(lines)

    def _edits(self, sections: Sections, pair: Pair, each: ChunkPass) -> list[_Edit]:
        sources = _numbered(sections[wire.SOURCE])
        texts = {
            number: text
            for number, text in _numbered(sections[wire.TRANSLATION]).items()
            if sources.get(number) not in self.memory
        }
        edits = []
        if each.follows:
            settled = _glossary(sections)
            rivals = {
                rival: form
                for name, form in settled.items()
                for rival in pseudo.spellings(name, pair.target)
                if rival != form
            }
            for number, text in texts.items():
                edits += [(number, *edit) for edit in _respellings(text, rivals)]
        elif texts and pseudo.chance(each.name, *texts.values()) < _EDIT_PERCENT:
            number = max(texts, key=lambda number: len(texts[number]))
            words = regex.findall(r"\b\p{Ll}{6,8}\b", texts[number].replace(TAG, ""))
            unique = [word for word in words if texts[number].count(word) == 1]
            edits += [(number, word, pseudo.word(word, pair.target, 3)) for word in unique[:1]]
        return edits

    def _plan(self, request: str) -> str:
        """Joins about half of the lines to the one before, unless they may be from the memory."""
        starts: list[int] = []
        count = 0
        for paragraph in request.rpartition(wire.TASK)[0].split("\n\n"):
            pieces = _numbered(paragraph.split("\n"))
            if text := next(iter(pieces.values()), ""):
                kept = not starts or pseudo.chance(text) < _EDIT_PERCENT or bool(self.memory)
                starts += [count + 1] * kept
                count += len(pieces)
        return ", ".join(
            f"{a}-{b - 1}" if b > a + 1 else str(a) for a, b in pairwise([*starts, count + 1])
        )


def _rewritten(sections: Sections, edits: Sequence[_Edit]) -> str:
    texts = _numbered(sections[wire.TRANSLATION])
    for number, old, new in edits:
        texts[number] = texts[number].replace(old, new)
    return "\n".join(wire.numbered(texts.values()))


def _respellings(text: str, rivals: Mapping[str, str]) -> list[tuple[str, str]]:
    """An edit for each sentence that misspells a name."""
    edits = []
    rivals = {rival: form for rival, form in rivals.items() if rival in text}
    for sentence in _SENTENCE.findall(text) if rivals else []:
        if not any(map(sentence.__contains__, rivals)):
            continue
        # Gaps and words in turn.
        parts = _WORD.split(sentence, concurrent=False)
        mended = "".join(map(rivals.get, parts, parts))
        if mended != sentence and text.count(sentence) == 1:
            edits.append((sentence, mended))
    return edits


def _pair(instructions: str, request: str) -> Pair:
    """The languages that the prompt names, else a guess at the source and Russian."""
    named = _languages(instructions)
    guess = "zh" if pseudo.HAN.search(request) else "en"
    try:
        return Pair(language(named.get("from", guess)), language(named.get("into", "ru")))
    except InputError:
        return Pair(language(guess), language("ru"))


@lru_cache(maxsize=64)
def _languages(instructions: str) -> dict[str, str]:
    return dict(reversed(_LANGUAGE_TAG.findall(instructions)))


def _numbered(lines: Sequence[str]) -> dict[int, str]:
    return dict(filter(None, map(wire.read_numbered, lines)))


def _glossary(sections: Sections) -> dict[str, str]:
    matches = map(_GLOSSARY_LINE.fullmatch, sections.get(wire.GLOSSARY, []))
    return {match[1]: match[2] for match in matches if match}

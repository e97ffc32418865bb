"""Plays the model for other translators, in their own reply formats.

Their text is the rehearsal server's pseudo-translation, so it is as long as Wavebook's. Whatever
else they ask for is kept short, and their names never drift: a doubt goes in their favour.
"""

import json
import re

from config.languages import Pair, language
from orchestrator.rehearsal import pseudo
from orchestrator.rehearsal.answers import Answer

PAIR = Pair(language("en"), language("ru"))
_MARKUP = re.compile(r"(</?\w+>|⟦\S+?⟧|\[\^\d+\]|\n| \| )")
# A table is one block of several lines.
_LINES = r".+(?:\n(?!\[\[\[).+)*"
_BLOCK = re.compile(rf"^\[\[\[([PVT]) ([\w.]*\d)\]\]\]\n({_LINES})", re.MULTILINE)
_COMPARED = re.compile(rf"^### (\w+\.[\w.]+)\n\n.+\n\n{_LINES}\n\n.+\n\n({_LINES})", re.MULTILINE)
_STYLE = re.compile(r"^((\w+)\|.*?)  ×\d+", re.MULTILINE)
_ITEM = re.compile(r"^(\d+)\. (.+)", re.MULTILINE)


def translated(text):
    names = {name: _spelling(name) for name in pseudo.names_in(text)}
    parts = _MARKUP.split(text)
    parts[::2] = [pseudo.translate(part, PAIR, names) for part in parts[::2]]
    return "".join(parts)


def _spelling(name):
    return pseudo.spellings(name, PAIR.target)[0]


def _prose(seed, sentences):
    return " ".join(
        " ".join(pseudo.word(f"{seed} {n} {w}", PAIR.target, 3) for w in range(12)) + "."
        for n in range(sentences)
    )


class _Rival:
    def __init__(self):
        self._given = set()

    def answer(self, messages):
        kind, text = self.reply(messages)
        # Replies follow from the work asked for, so the same one twice means that it was rejected.
        again = text in self._given
        self._given.add(text)
        return Answer(text, f"{kind} again" if again else kind, False, PAIR)


class Booktrans(_Rival):
    """Each pass is known by the markers that its request asks for."""

    def reply(self, messages):
        request = messages[-1][1]
        if "[[[SCOUT N]]]" in request:
            return "scout", f"[[[SCOUT 1]]]\n{_reference(request)}\n[[[/SCOUT 1]]]"
        if "[[[DIGEST N]]]" in request:
            return "digest", f"[[[DIGEST 1]]]\n{_prose(request, 24)}\n[[[/DIGEST 1]]]"
        if "[[[VERDICT" in request:
            return "verify", _verdict(_COMPARED.findall(request))
        if blocks := _BLOCK.findall(request):
            return ("draft", _draft(blocks)) if "[[[META]]]" in request else ("edit", _edit(blocks))
        if styles := _STYLE.findall(request):
            kinds = dict.fromkeys(["h1", "h2", "h3"], "title")
            return "structure", "\n".join(f"{key} = {kinds.get(tag, 'p')}" for key, tag in styles)
        headings = _ITEM.findall(request.rpartition("\n\n")[2])
        return "headings", "\n".join(f"{number}. {translated(text)}" for number, text in headings)


def _reference(request):
    # Its instructions are in Russian, so the English lines are the book.
    book = "\n".join(line for line in request.split("\n") if not re.search("[а-я]", line))
    rows = [
        f"| {name} | {_spelling(name)} | | {_prose(name, 1)} |"
        for name, count in pseudo.names_in(book).most_common(20)
        if count > 1
    ]
    sections = ["## VOICES", _prose(request, 3), "## CHARACTERS", *rows]
    return "\n".join([*sections, "## RISK", "INJECTED: false"])


def _draft(blocks):
    lines = [f"[[[{mark} {key}]]]\n{translated(text)}" for mark, key, text in blocks]
    return "\n".join([*lines, "[[[META]]]", "SUMMARY:", _prose(blocks[0], 3), "TERMS:", "нет"])


def _reworded(text):
    return re.sub(r"\b[а-я]{6,8}\b", lambda old: pseudo.word(old[0], PAIR.target, 3), text, count=1)


def _edit(blocks):
    """One word a chunk. Wavebook's chunks are half the size, and every second one gets one.

    It is in the last long paragraph: booktrans takes an untouched tail for a reply cut short.
    """
    mark, key, text = max(reversed(blocks), key=lambda block: len(block[2]) > 100)
    return f"[[[{mark} {key}]]]\n{_reworded(text)}\n[[[NOTES]]]\nнет"


def _verdict(pairs):
    """Mends a word in every second chunk."""
    key, text = pairs[len(pairs) // 2]
    if pseudo.chance(text) >= 50:
        return f"[[[VERDICT {key} dismiss]]]\n{_prose(key, 1)}"
    mended = f"[[[P {key}]]]\n{_reworded(text)}\n[[[/P {key}]]]"
    return f"[[[VERDICT {key} translation]]]\n{_prose(key, 1)}\n{mended}"


class BbookMaker(_Rival):
    """The reply's schema, where there is one, comes as the first message."""

    def reply(self, messages):
        request = messages[-1][1]
        if messages[0][0] != "schema":
            return "probe", "PONG"
        ((field, shape),) = json.loads(messages[0][1])["schema"]["properties"].items()
        if "enum" in shape:
            return "probe", json.dumps({field: shape["enum"][0]})
        quoted = request[request.index("`") + 1 : request.rindex("`")]
        if shape["type"] == "string":
            value = translated(quoted)
        else:
            value = [
                {"id": each["id"], "russian_translation": translated(each["text"])}
                for each in json.loads(quoted)["paragraphs"]
            ]
        return "draft", json.dumps({field: value}, ensure_ascii=False)

"""Takes a book through all the code that reads its text, and times each step in CPU seconds.

    python -m benchmarks.text BOOK [CHAPTERS [MEMORY.jsonl]]

It is one process, with no broker, database or HTTP. The rehearsal's actor writes the replies, from
the memory of real translations if one is given. The last line is a digest of all that was found.
"""

import gc
import sys
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from orchestrator.files.inputs import Reading, read_book
from orchestrator.rehearsal.answers import Actor
from orchestrator.rehearsal.memory import read_memory
from tests.support.books import recipe
from waves.book import digest
from waves.checks.audit import audit
from waves.chunking.packing import cut_chapter
from waves.glossary.bank import Bank
from waves.glossary.entities import candidates, link
from waves.glossary.mining import mine
from waves.glossary.vote import harmonise, settle
from waves.language.detect import detect_language
from waves.language.russian.dictionary import analyzer
from waves.language.transcription.systems import transcribe
from waves.passes.common.mending import typeset
from waves.passes.common.scopes import Covered
from waves.passes.common.work import Work
from waves.passes.order import PASSES


class Translation:
    def __init__(self, sources, actor):
        self.recipe, self.actor = recipe(source=detect_language(sources).tag), actor
        self.chapters = [
            cut_chapter(str(number), source, self.recipe.pair, self.recipe.knobs.chunker)
            for number, source in enumerate(sources)
        ]
        self.texts = {chapter.key: {} for chapter in self.chapters}
        self.bank, self.sightings, self.times = Bank(), [], Counter()

    def timed(self, step, function, *arguments):
        start = time.process_time()
        result = function(*arguments)
        self.times[step] += time.process_time() - start
        return result

    def load_dictionaries(self):
        """A run has this done while the drafts are out, so that mining does not wait for it."""
        analyzer()
        transcribe("一", self.recipe.transcription or "")

    def run(self, each, chapter):
        texts = self.texts[chapter.key]
        drafted = {s.key: n for n, chunk in enumerate(chapter.chunks) for s in chunk.segments}
        for scope in each.scopes(self.recipe, chapter, Covered({}, drafted)):
            shown = texts if each.needs_drafts else {}
            work = Work(self.recipe, chapter, scope.start, scope.end, self.bank, shown, shown)
            texts |= self.timed(f"{each.name}: prepare", each.prepare, work)
            if prompt := self.timed(f"{each.name}: request", each.request, work):
                messages = [("system", prompt.system), ("user", prompt.user)]
                reply = self.timed("actor", self.actor.answer, messages).text
                verdict = self.timed(f"{each.name}: judge", each.judge, work, [reply])
                texts |= verdict.texts
                texts |= self.timed("typography", typeset, work, verdict.texts)
                self.sightings += verdict.terms

    def consolidate(self):
        pair, seen = self.recipe.pair, self.sightings
        drafts = [(s.text, self.texts[c.key][s.key]) for c in self.chapters for s in c.segments]
        seen += self.timed("bank: mine", mine, drafts, {term.source for term in seen}, pair)
        terms = self.timed("bank: settle", settle, seen, {}, pair, self.recipe.transcription)
        sure = [e for e in self.timed("bank: link", candidates, terms, pair) if e.confidence >= 0.9]
        entities = self.timed("bank: link", link, terms, sure, pair)
        self.bank = Bank(harmonise(replace(term, entity=entities[term.source]) for term in terms))

    def flags(self):
        for chapter in self.chapters:
            self.run(PASSES["draft"], chapter)
        self.consolidate()
        for chapter in self.chapters:
            for name in ("fidelity", "style", "terms", "seam"):
                self.run(PASSES[name], chapter)
            texts = self.texts[chapter.key]
            yield from self.timed("audit", audit, chapter, texts, self.bank, self.recipe.pair)


def main(book, chapters=None, memory=None):
    sources = read_book(Path(book), Reading()).chapters[: chapters and int(chapters)]
    translation = Translation(sources, Actor(read_memory(Path(memory)) if memory else {}))
    translation.timed("dictionaries", translation.load_dictionaries)
    # As in a worker.
    gc.freeze()
    gc.set_threshold(50_000)
    flags = list(translation.flags())
    texts = [text for each in translation.texts.values() for text in each.values()]
    actor = translation.times.pop("actor")
    for step, seconds in translation.times.items():
        if seconds >= 0.005:
            print(f"{step:20}{seconds:7.2f}")
    print(f"{'in all':20}{translation.times.total():7.2f}, and the actor {actor:.2f}")
    print(f"{len(texts)} segments, {sum(map(len, texts))} characters of translation")
    print(dict(Counter(flag.name for flag in flags)), digest(*texts, *map(str, flags)))


if __name__ == "__main__":
    main(*sys.argv[1:])

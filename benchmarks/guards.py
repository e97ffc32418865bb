"""How often the guards of `book add` doubt a real chapter, and let a wrong file pass.

    python -m benchmarks.guards BOOK...

Each book is stored chapter by chapter, and the guards see its next chapter and other books' ones.
No model is called, so there is no glossary to help them.
"""

import os
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

from config.languages import Pair, language
from orchestrator.files.inputs import Reading, read_book
from orchestrator.planning.guards import Arrival, Guard
from orchestrator.planning.options import Options
from tests.support.planned_book import store_text
from waves.chapters.numbering import Numbering
from waves.language.detect import detect_language
from workers.store.books import find_book
from workers.store.db import Store

# A web novel's chapter is about so long, in Chinese characters.
LENGTH = 3000
MOST_CHAPTERS = 40


def chapters_of(path):
    story = [each for each in read_book(path, Reading()).chapters if not each.paratext]
    source = detect_language(story)
    most = LENGTH * source.length / language("zh").length
    chapters = []
    for chapter in story[:MOST_CHAPTERS]:
        chapters.append(texts := [])
        for text in chapter.paragraphs:
            texts += [text] * (sum(map(len, texts)) < most)
    return source, list(filter(None, chapters))


def cases(books, name, count):
    """The name of each case, whether it is real, and what arrives."""

    def arrival(texts, number):
        return Arrival("", texts, Numbering(None, number), paratext=False, is_new=True)

    source, chapters = books[name]
    following = arrival(chapters[count], count + 1)
    yield "the next chapter", True, following
    yield "the same with no number", True, replace(following, numbering=Numbering())
    for other, (its_source, theirs) in books.items():
        texts = theirs[count % len(theirs)]
        if its_source != source:
            yield "another language, with the next number", False, arrival(texts, count + 1)
        elif other != name:
            yield "another novel, as chapter 1", False, arrival(texts, 1)
            yield "another novel, with the next number", False, arrival(texts, count + 1)


def main(paths):
    books = {f"{path.parent.name}-{path.stem}": chapters_of(path) for path in paths}
    seen, wrong = Counter(), Counter()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        store = Store(f"sqlite:///{folder}/store.db")
        for name, (source, chapters) in books.items():
            pair = Pair(source, language("de"))
            options = Options.parse({"path": "-", "to": "de", "book": name})
            for count, texts in enumerate(chapters[:-1], 1):
                text = "\n\n".join([f"Chapter {count}", *texts])
                store_text(store, name, text, to="de", anyway=True, chapter_pattern=r"Chapter \d+")
                with store.reading() as session:
                    guard = Guard(session, find_book(session, name), options, pair)
                    for case, real, arrived in cases(books, name, count):
                        doubted = guard.doubt("", [arrived], written=False, related=False)
                        seen[case, source.code] += 1
                        wrong[case, source.code] += bool(doubted) == real
                        if doubted and real:
                            print(f"doubted: {case}, {name}, {count + 1}", file=sys.stderr)
    for case, code in sorted(seen):
        print(f"{case:40} {code}  {wrong[case, code]} wrong of {seen[case, code]}")


if __name__ == "__main__":
    main([Path(each).resolve() for each in sys.argv[1:]])

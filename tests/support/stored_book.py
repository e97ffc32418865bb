"""A book of any length, written straight into the store as a run has it just before it ends."""

from sqlalchemy import insert

from tests.support.books import chinese_chapter, recipe
from waves.book import digest
from workers.store import tables

PARAGRAPHS = 60
JOBS = {"draft": 3, "fidelity": 3, "style": 3, "terms": 1, "seam": 2}
TEXT = "Он долго стоял под дождём, а потом толкнул тяжёлую дверь и молча вошёл в тёмную лавку."


def chapter_rows(n, sources):
    keys = [digest(str(n), str(index)) for index in range(PARAGRAPHS)]
    chapter = {"translation_id": 1, "chapter_key": str(n)}
    chunk = {
        "kinds": {},
        "scenes": [],
        "continuing": [],
        "est_out": 1,
        "boundary": "B3",
        "flags": [],
    }
    chunks = [{**chunk, "key": keys[i], "segments": keys[i : i + 20]} for i in (0, 20, 40)]
    cut = {"digest": "", "title": f"第{n + 1}章", "paratext": False, "line_per_sentence": False}
    yield tables.Cut, [{**chapter, **cut, "id": n + 1, "chunks": chunks}]
    place = {"run_id": "run", "position": n}
    yield tables.RunChapter, [{**place, "number": n + 1, "cut_id": n + 1, "done": True}]
    identity = {"book_id": 1, "key": str(n), "title": cut["title"], "prints": keys}
    yield tables.Chapter, [{**identity, "rank": n, "number": n + 1}]
    yield tables.BookChapter, [{**chapter, **place, "file_run_id": "run"}]
    yield tables.Flag, [{**place, "index": i, "name": "term", "detail": TEXT} for i in range(5)]
    segments = zip(keys, sources, strict=True)
    yield (
        tables.Segment,
        [{"book_id": 1, "chapter_key": str(n), "key": k, "text": text} for k, text in segments],
    )

    job = {**chapter, **place, "chunk": 0, "segments": keys[:20], "missing": [], "notes": []}
    job |= {"bank_version": 0, "label": "", "sample": 0, "state": "done", "published_at": 0}
    job["result"] = {}
    names = [name for name, count in JOBS.items() for _ in range(count)]
    first = n * len(names) + 1
    yield tables.Job, [{**job, "id": i, "pass_name": name} for i, name in enumerate(names, first)]
    texts = [(key, "draft", TEXT) for key in keys]
    texts += [(key, "style", TEXT.replace("молча", "тихо")) for key in keys[::4]]
    revision = {**chapter, "job_id": first, "created_at": 0}
    yield (
        tables.Revision,
        [{**revision, "segment_key": k, "author": by, "text": text} for k, by, text in texts],
    )

    def term(number):
        source, disputed = f"林{number}", number % 10 == 0
        return {
            "translation_id": 1,
            "source": source,
            "entity": source,
            "kind": "person",
            "target": f"Линь {number}",
            "votes": [[f"Линь {number}", 2], ["Лин", 1]],
            "status": "disputed" if disputed else "draft",
            "rank": -int(disputed),
            "mentions": 3,
            "evidence": keys[number % 10 :: 20],
            "former": [],
        }

    yield tables.Term, [term(number) for number in range(10 * n, 10 * n + 10)]

    fact = {**chapter, "segment": 3, "quote": sources[3][:20], "weight": 1, "status": "settled"}
    said = [("person", "", ""), ("gender", "", "male"), ("address", "林0", "formal")]
    facts = [(f"林{who}", *each) for who in range(10 * n, 10 * n + 3) for each in said]
    facts += [(f"林{10 * n}", "narrator", "", ""), (f"【{n}】", "refrain", "", TEXT)]
    columns = ("subject", "about", "other", "value")
    yield tables.Fact, [{**fact, **dict(zip(columns, each, strict=True))} for each in facts]


def store_book(store, chapters):
    run = {"id": "run", "translation_id": 1, "number": 1, "edition_id": 1, "reading": {}}
    run |= {"recipe": recipe().model_dump(mode="json"), "planned": JOBS, "chunks": 3 * chapters}
    run |= {"state": "running", "private": True, "call_budget": 0, "concurrency": 1, "output": ""}
    sources = chinese_chapter(0, PARAGRAPHS)
    with store.writing() as session:
        for row in (
            tables.Book(id=1, name="Book"),
            tables.Edition(id=1, book_id=1, digest="", file_name="book.txt", size=0),
            tables.Translation(id=1, book_id=1, language="ru", rehearsal=True),
            tables.Run(**run, created_at=0, resumed_at=0),
        ):
            session.add(row)
            session.flush()
        for n in range(chapters):
            for table, rows in chapter_rows(n, sources):
                session.execute(insert(table), rows)


def pages(chapters):
    run, middle = "/runs/run", chapters // 2
    return {
        "books": "/",
        "book": "/books/1",
        "run, at work": run,
        "add chapters": "/books/1/add",
        "a run's models": f"{run}/models",
        "chapters": f"{run}/chapters?first={middle - 10}",
        "a chapter by its number": f"{run}/chapters?go={middle}",
        "copy a chapter": f"{run}/chapters/{middle}/copy",
        "delete, the question": "/books/1/delete",
        "reader": f"{run}/chapters/{middle}",
        "reader, with changes": f"{run}/chapters/{middle}?changes=1",
        "reader, editing": f"{run}/chapters/{middle}?edit=4",
        "reader, joining": f"{run}/chapters/{middle}?breaks=4",
        "reader, a hit": f"{run}/chapters/{middle}?q=дождем",
        "next flag": f"{run}/flags?after={middle}",
        "a quotation's paragraph": f"{run}/segments/{digest(str(middle), '7')}",
        "glossary": f"{run}/glossary",
        "glossary, a late page": f"{run}/glossary?rank=0&id={8 * chapters}",
        "glossary, no such term": f"{run}/glossary?q=меч",
        "story sheet": f"{run}/sheet",
        "story sheet, a late page": f"{run}/sheet?rank=0&id={8 * chapters}",
        "story sheet, narrators": f"{run}/sheet?kind=narrator",
        "story sheet, ты and вы": f"{run}/sheet?kind=address&first={chapters}",
        "search, a common word": f"{run}/search?q=дождем",
        "search, no such word": f"{run}/search?q=меч",
        "search, no such letters": f"{run}/search?q=щу",
        "search, no such character": f"{run}/search?q=鼎",
        "search, no such phrase": f"{run}/search?q=молча стоял под дождём",
        "report": f"{run}/report",
        "report, a late page": f"{run}/report?position={middle}&index=2",
        "replace, no such word": f"{run}/replace?find=меч&replacement=клинок",
    }

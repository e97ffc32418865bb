"""What `wavebook chunk` prints."""

from collections.abc import Sequence

from config.languages import Language
from orchestrator.cli.printing import count, print_json, table
from waves.book import Chapter, paragraphs


def chunks(source: Language, chapters: Sequence[Chapter], as_json: bool) -> None:
    if as_json:
        listing = [
            {
                "title": chapter.title,
                "paratext": chapter.paratext,
                "chunks": [
                    {
                        "id": chunk.key,
                        "text": "\n".join(
                            paragraphs(((s, s.text) for s in chunk.segments), source.space)
                        ),
                        "est_out": chunk.est_out,
                        "boundary": chunk.boundary,
                        "flags": chunk.flags,
                    }
                    for chunk in chapter.chunks
                ],
            }
            for chapter in chapters
        ]
        return print_json({"language": source.tag, "chapters": listing})
    rows: list[Sequence[object]] = [("chapter", "title", "predicted output tokens of each chunk")]
    number = 0
    for chapter in chapters:
        number += not chapter.paratext
        sizes = " ".join(str(chunk.est_out) + "!" * bool(chunk.flags) for chunk in chapter.chunks)
        rows.append(("front" if chapter.paratext else number, chapter.title[:30], sizes))
    table(rows)
    total = sum(len(chapter.chunks) for chapter in chapters)
    print(f"{source.name}: {count(number, 'chapter')}, {count(total, 'chunk')}")
    return None

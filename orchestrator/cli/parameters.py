"""The arguments and options that commands share. planning/options.py checks their values."""

from typing import Annotated, Any

import typer


def _option(metavar: str, text: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=text, show_default=False)


Book = Annotated[
    str,
    typer.Argument(metavar="BOOK", help="A book in TXT, EPUB, FB2, DOCX, PDF… or a folder."),
]
Run = Annotated[str, typer.Argument(metavar="RUN", help="A run's id, a task's, or a book's name.")]
Name = Annotated[str, typer.Argument(metavar="NAME", help="A book's name.")]
Json = Annotated[bool, typer.Option("--json", help="Print only JSON on standard output.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Agree to the estimate without a question.")]
Anyway = Annotated[
    bool, typer.Option("--anyway", help="Take a file that does not look like this book's source.")
]

To = Annotated[str | None, _option("LANG", "The target language: ru, Russian or русский.")]
Which = Annotated[str | None, _option("LANG", "Which translation, if the book has several.")]
From = Annotated[str | None, _option("LANG", "The book's language. Default: detected.", "--from")]
Output = Annotated[str | None, _option("FILE", "Where to write the book.", "--output", "-o")]
Model = Annotated[
    str | None,
    _option("MODEL", "PROVIDER:NAME such as deepseek:deepseek-flash, local or rehearsal."),
]
EditorModel = Annotated[str | None, _option("MODEL", "The model that edits. Default: --model.")]
BaseUrl = Annotated[str | None, _option("URL", "The server's address, usually ending in /v1.")]
Price = Annotated[str | None, _option("IN,CACHED,OUT", "Dollars per million tokens.")]
Budget = Annotated[str | None, _option("USD", "The run's total, earlier spending included.")]
DailyBudget = Annotated[str | None, _option("USD", "The total of all books in a UTC day.")]
CallBudget = Annotated[str | None, _option("USD", "The most that one call may cost. Default: 1.")]
Concurrency = Annotated[int | None, _option("N", "Calls at once. Default: the most allowed.")]
Chapters = Annotated[str | None, _option("RANGE", "Only these chapters, such as 1-20 or 5,9-.")]
Brief = Annotated[str | None, _option("FILE", "Your instructions on tone, address and names.")]
Redo = Annotated[
    str | None, _option("changed|none", "After a change of settings: redo affected work, or not.")
]
BookName = Annotated[str | None, _option("NAME", "A serial's identity. Default: the file's stem.")]
Encoding = Annotated[str | None, _option("NAME", "The book's encoding. Default: detected.")]
Config = Annotated[str | None, _option("FILE", "A YAML file of pipeline knobs.")]
ChapterPattern = Annotated[
    str | None, _option("REGEX", "What a chapter's heading looks like. Default: detected.")
]
KeepLine = Annotated[
    list[str] | None, _option("TEXT", "Put back the left-out lines with this text. Remembered.")
]
Bilingual = Annotated[
    bool | None, typer.Option("--bilingual/--no-bilingual", help="Put the source beside the text.")
]
OffPeak = Annotated[
    bool | None, typer.Option("--off-peak/--no-off-peak", help="Send calls only in cheap hours.")
]
Batch = Annotated[
    bool | None, typer.Option("--batch/--no-batch", help="Use OpenAI's Batch API, at half price.")
]
Signoff = Annotated[
    bool | None, typer.Option("--signoff/--no-signoff", help="Stop for your approval of the sheet.")
]
Glossary = Annotated[str | None, _option("FILE", "Your own terms, which always win.")]
FallbackModel = Annotated[str | None, _option("MODEL", "Drafts what --model will not or cannot.")]
At = Annotated[str | None, _option("TIME", "When to start, such as 'tomorrow 3:00 UTC' or 'now'.")]


def given(context: typer.Context, *others: str) -> dict[str, Any]:
    """A command's parameters by name, without --json and the named others."""
    return {name: value for name, value in context.params.items() if name not in ("json", *others)}

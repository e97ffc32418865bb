"""`wavebook book replace`."""

from typing import TYPE_CHECKING, Annotated

import typer

from config.errors import InputError
from config.plurals import count
from orchestrator.cli import parameters
from orchestrator.cli.printing import remark, table

if TYPE_CHECKING:
    from orchestrator.books.shelf import OpenBook
    from waves.replacing import Rule
    from workers.store.db import Store


def replace(
    name: parameters.Name,
    find: Annotated[str | None, typer.Argument(metavar="FIND", help="Plain text.")] = None,
    replacement: Annotated[str | None, typer.Argument(metavar="REPLACEMENT")] = None,
    always: Annotated[bool, typer.Option("--always", help="Also in later chapters.")] = False,
    whole_words: Annotated[
        bool, typer.Option("--whole-words", help="Not inside longer words.")
    ] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Undo the last replacement.")] = False,
    rules: Annotated[bool, typer.Option("--rules", help="List the --always rules.")] = False,
    remove_rule: Annotated[
        int | None, typer.Option(metavar="ID", help="Stop applying a rule.")
    ] = None,
    to: parameters.Which = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Replace without a question.")] = False,
) -> int:
    """Find and replace in the whole book. It is free, and can be undone."""
    from orchestrator.books import replacements, standing_rules
    from orchestrator.books.shelf import open_book
    from workers.store.db import open_store

    asked = [replacement is not None, undo, rules, remove_rule is not None]
    if sum(asked) != 1 or (find is None) != (replacement is None):
        raise InputError("give FIND and REPLACEMENT, or one of --undo, --rules and --remove-rule")
    store = open_store()
    with store.reading() as session:
        book = open_book(session, name, to)
        standing = standing_rules.rules(session, book.translation.id)
    if find is not None and replacement is not None:
        rule = replacements.checked_rule(find, replacement, whole_words)
        _replace(store, book, rule, always and rule not in standing.values(), yes)
    elif remove_rule is not None:
        with store.writing() as session:
            rule = standing_rules.remove_rule(session, book.translation.id, remove_rule)
        remark(f"Removed the rule {_named(rule)}. The text that it has changed stays.")
    elif undo:
        return _undo(store, book, yes)
    elif standing:
        table([(key, _named(rule)) for key, rule in standing.items()])
    else:
        remark("The book has no rules: make one with --always.")
    return 0


def _replace(store: "Store", book: "OpenBook", rule: "Rule", always: bool, yes: bool) -> None:
    from orchestrator.books import replacements
    from orchestrator.cli import show_fixes
    from orchestrator.cli.asking import agrees

    with store.reading() as session:
        found = replacements.preview(session, book, rule)
        terms = replacements.terms_touched(session, book, rule)
        show_fixes.matches(show_fixes.Places(session, book), rule, found)
    if terms:
        remark(
            f"The glossary has this text in its spelling of {', '.join(terms[:5])}. To change a "
            "name in all its forms and for good, use `wavebook glossary set`."
        )
    if not (found or always):
        return
    if not (yes or agrees("Replace them?" if found else "Keep it as a rule?", abort=False)):
        remark("Nothing was changed. To replace, add --yes.")
        return
    rule_id = replacements.replace(store, book, rule, found, always)
    later = f", and as rule {rule_id} in later chapters" * always
    remark(f"Replaced in {count(len(found), 'paragraph')}{later}. --undo puts it back.")


def _undo(store: "Store", book: "OpenBook", yes: bool) -> int:
    from orchestrator.books import replacements
    from orchestrator.cli import show_fixes
    from orchestrator.cli.asking import agrees
    from orchestrator.cli.exit_statuses import WHOLE, WITH_GAPS

    with store.reading() as session:
        found = replacements.preview_undo(session, book)
        show_fixes.undoing(show_fixes.Places(session, book), found)
    paragraphs = count(len(found.restored), "paragraph")
    if not (yes or agrees(f"Undo {_named(found.rule)} in {paragraphs}?", abort=False)):
        remark(f"Nothing was changed. To undo {_named(found.rule)} in {paragraphs}, add --yes.")
        return WHOLE
    replacements.undo(store, book, found)
    remark(f"Undid {_named(found.rule)} in {paragraphs}.")
    return WITH_GAPS if found.kept else WHOLE


def _named(rule: "Rule") -> str:
    return f"“{rule.find}” → “{rule.replacement}”" + " (whole words)" * rule.whole_words

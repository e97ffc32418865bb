"""The checks and the lints alone."""

from typing import Annotated

import typer

from orchestrator.cli import parameters

Pairs = Annotated[str, typer.Argument(metavar="FILE", help='JSON Lines of "src" and "dst".')]
Source = Annotated[str, typer.Option("--from", metavar="LANG", help="The language of src.")]
Target = Annotated[str, typer.Option("--to", metavar="LANG", help="The language of dst.")]
Text = Annotated[str, typer.Argument(metavar="FILE", help="Russian plain text.")]
Fixed = Annotated[
    str | None, typer.Option("--output", "-o", metavar="FILE", help="Write the fixed text here.")
]
Enable = Annotated[
    list[str] | None,
    typer.Option(metavar="RULE", help="Turn on a rule that is off: en_dash or tense."),
]


def check(path: Pairs, from_: Source, to: Target, json: parameters.Json = False) -> None:
    """Flag translations that seem to have lost or gained something."""
    from pathlib import Path

    from config.languages import Pair, language
    from config.plurals import count
    from orchestrator.cli.check_files import read_pairs
    from orchestrator.cli.printing import print_json, remark
    from waves.checks.flags import check_pair

    pair = Pair(language(from_), language(to))
    rows = read_pairs(Path(path))
    flagged = 0
    for line, (source, translation) in rows.items():
        found = check_pair(source, translation, pair)
        flagged += bool(found)
        if json:
            print_json({"flags": list(dict.fromkeys(flag.name for flag in found))})
        else:
            for flag in found:
                print(f"{line}: {flag.name}: {flag.detail}")
    remark(f"{flagged:,} of {count(len(rows), 'pair')} flagged")


def lint(
    path: Text,
    output: Fixed = None,
    enable: Enable = None,
    encoding: parameters.Encoding = None,
    json: parameters.Json = False,
) -> None:
    """Find slips of punctuation and agreement in a Russian text, and fix the mechanical ones."""
    from pathlib import Path

    from config.errors import InputError
    from config.plurals import count
    from orchestrator.cli.check_files import read_russian, write_text
    from orchestrator.cli.printing import print_json, remark
    from waves.checks.file_linting import Manuscript
    from waves.checks.lints import DEFAULT, OPTIONAL
    from waves.formats.common.extensions import check_ending

    check_ending(output or "", (".txt", ".md"), (".markdown", *Path(path.lower()).suffixes[-1:]))
    rules = DEFAULT.union(enable or ())
    if unknown := sorted(rules - DEFAULT - set(OPTIONAL)):
        raise InputError(f"unknown rule {unknown[0]!r}: --enable takes {' or '.join(OPTIONAL)}")
    manuscript = Manuscript(read_russian(Path(path), encoding))
    found = manuscript.findings(rules)
    if output:
        write_text(Path(output), manuscript.fixed(rules))
    if json:
        rows = [
            {"line": line, "rule": each.rule, "detail": each.detail, "fixable": each.fixable}
            for line, each in found
        ]
        print_json({"findings": rows})
    else:
        for line, each in found:
            print(f"{line}: {each.rule}: {each.detail}")
    fixable = sum(each.fixable for _, each in found)
    remedy = f"fixed in {output}" if output else "can be fixed with --output"
    remark(count(len(found), "finding") + (f"; {fixable:,} {remedy}" if fixable else ""))


COMMANDS = (check, lint)

"""The name grouper alone."""

from typing import Annotated

import typer

from orchestrator.cli import flags


def names(
    path: Annotated[
        str, typer.Argument(metavar="FILE", help='JSON Lines of "text" and "mentions".')
    ],
    model: flags.Model = None,
    base_url: flags.BaseUrl = None,
    price: flags.Price = None,
    budget: flags.Budget = None,
    json: flags.Json = False,
) -> None:
    """Group the mentions of people in Russian texts. With --model, it confirms each pair."""
    from contextlib import ExitStack
    from dataclasses import asdict
    from pathlib import Path

    from config.errors import InputError
    from orchestrator.cli.printing import count, print_json, remark
    from orchestrator.names import Referee, read_documents
    from waves.glossary.names.mentions import Document

    if model is None and (base_url, price, budget) != (None, None, None):
        raise InputError("--base-url, --price and --budget need --model")
    records = read_documents(Path(path))
    with ExitStack() as stack:
        referee = Referee()
        if model is not None:
            from orchestrator.consult import consult

            referee = Referee(stack.enter_context(consult(model, base_url, price, budget)))
        for number, record in enumerate(records, 1):
            groups = referee.groups(Document(record.text, record.spans))
            if json:
                print_json({"groups": [asdict(group) for group in groups]})
                continue
            print(f"Document {number}: {count(len(groups), 'name')}")
            for group in groups:
                forms = (record.text[slice(*record.spans[item])] for item in group.mentions)
                seen = " ".join(", ".join(dict.fromkeys(forms)).split())
                print(f"  {group.name} ({len(group.mentions)}): {seen}")
    if referee.unanswered:
        remark(
            f"warning: {referee.trouble}, so rules decided {count(referee.unanswered, 'pair')}: "
            "those at confidence 0.9 or more stand"
        )


COMMANDS = (names,)

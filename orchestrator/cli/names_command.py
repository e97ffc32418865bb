"""The name grouper alone."""

from typing import Annotated

import typer

from orchestrator.cli import parameters


def names(
    path: Annotated[
        str, typer.Argument(metavar="FILE", help='JSON Lines of "text" and "mentions".')
    ],
    model: parameters.Model = None,
    base_url: parameters.BaseUrl = None,
    price: parameters.Price = None,
    budget: parameters.Budget = None,
    json: parameters.Json = False,
) -> None:
    """Group the mentions of people in Russian texts. With --model, it confirms each pair."""
    from contextlib import ExitStack
    from dataclasses import asdict
    from pathlib import Path

    from config.errors import InputError
    from config.plurals import count
    from orchestrator.cli.name_documents import PairSettler, read_documents
    from orchestrator.cli.printing import print_json, remark
    from waves.glossary.names.text_mentions import Document

    if model is None and (base_url, price, budget) != (None, None, None):
        raise InputError("--base-url, --price and --budget need --model")
    records = read_documents(Path(path))
    with ExitStack() as stack:
        settler = PairSettler()
        if model is not None:
            from orchestrator.embedded.direct_calls import model_asker

            settler = PairSettler(stack.enter_context(model_asker(model, base_url, price, budget)))
        for number, record in enumerate(records, 1):
            groups = settler.groups(Document(record.text, record.spans))
            if json:
                print_json({"groups": [asdict(group) for group in groups]})
                continue
            print(f"Document {number}: {count(len(groups), 'name')}")
            for group in groups:
                forms = (record.text[slice(*record.spans[item])] for item in group.mentions)
                seen = " ".join(", ".join(dict.fromkeys(forms)).split())
                print(f"  {group.name} ({len(group.mentions)}): {seen}")
    if settler.unanswered:
        remark(
            f"warning: {settler.trouble}, so rules decided {count(settler.unanswered, 'pair')}: "
            "those at confidence 0.9 or more stand"
        )


COMMANDS = (names,)

"""`wavebook setup`."""

from typing import Annotated

import typer

from orchestrator.cli import parameters

Proxy = Annotated[
    str | None, typer.Option(metavar="URL", help="Such as socks5://127.0.0.1:1080, or none.")
]
KeyStdin = Annotated[
    bool,
    typer.Option("--key-stdin", help="Read the key from standard input. Default: its variable."),
]


def setup(
    context: typer.Context,
    model: parameters.Model = None,
    base_url: parameters.BaseUrl = None,
    price: parameters.Price = None,
    to: parameters.To = None,
    proxy: Proxy = None,
    key_stdin: KeyStdin = False,
) -> None:
    """Save your model, language, key and proxy, and try them with one tiny call.

    In a terminal it asks for what the options leave out.
    """
    from config.settings import save_values, saved_file
    from orchestrator.cli.setup_questions import Questions
    from orchestrator.cli.setup_trial import try_model

    questions = Questions(parameters.given(context, "key_stdin"), key_stdin)
    chosen = questions.ask_all()
    save_values(questions.values)
    print(f"Saved in {saved_file()}, which only you can read: {', '.join(questions.values)}.")
    for found in questions.outranked():
        print(f"But {found} wins over what is saved.")
    if chosen:
        try_model(chosen)


COMMANDS = (setup,)

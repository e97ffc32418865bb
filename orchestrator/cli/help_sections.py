"""The list of commands in `wavebook --help`: what a translator needs most comes first."""

from typing import Any

from typer.core import TyperGroup

SECTIONS = {
    "Every day": ("book", "translate", "estimate", "glossary", "sheet", "review"),
    "Getting started": ("setup", "demo"),
    "Runs": ("runs", "status", "pause", "resume", "cancel", "rerun", "export", "report"),
    "Copies and servers": ("backup", "restore", "serve", "worker"),
}
THE_REST = "Side tools"


class SectionedGroup(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        placed = {name for names in SECTIONS.values() for name in names}
        rest = tuple(name for name in self.commands if name not in placed)
        widest = max(map(len, self.commands))
        room = formatter.width - widest - 6
        for title, names in (SECTIONS | {THE_REST: rest}).items():
            with formatter.section(title):
                formatter.write_dl(
                    [
                        (name.ljust(widest), self.commands[name].get_short_help_str(room))
                        for name in names
                        if name in self.commands
                    ]
                )

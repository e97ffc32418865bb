"""The time-zone resolver alone."""

from collections.abc import Sequence
from datetime import UTC, datetime, tzinfo
from typing import TYPE_CHECKING, Annotated

import typer

from orchestrator.cli import parameters

if TYPE_CHECKING:
    from orchestrator.timezones.choose_zone import Resolution

Text = Annotated[str, typer.Argument(metavar="TEXT", help="A message in Russian or English.")]
UserZone = Annotated[
    str | None, typer.Option(metavar="ZONE", help="Your zone. Default: this machine's.")
]
Now = Annotated[str | None, typer.Option(metavar="ISO", help="When it was written. Default: now.")]
Recent = Annotated[
    list[str] | None, typer.Option(metavar="TEXT", help="An earlier message. Repeat, oldest first.")
]
TeamZones = Annotated[
    list[str] | None, typer.Option(metavar="ZONE", help="A teammate's zone. Repeat for more.")
]
IncludeTeam = Annotated[
    bool, typer.Option("--include-team-timezones", help="Show the time in the team's zones too.")
]
Model = Annotated[
    str | None,
    typer.Option("--model", metavar="MODEL", help="Answers questions on zones. Default: rules."),
]
Budget = Annotated[str | None, typer.Option(metavar="USD", help="The most that it may cost.")]


def when(
    text: Text,
    user_tz: UserZone = None,
    now: Now = None,
    recent: Recent = None,
    team_tz: TeamZones = None,
    include_team_timezones: IncludeTeam = False,
    model: Model = None,
    base_url: parameters.BaseUrl = None,
    price: parameters.Price = None,
    budget: Budget = None,
    daily_budget: parameters.DailyBudget = None,
    json: parameters.Json = False,
) -> None:
    """Find the times in a message, and show them in your time zone."""
    from config.errors import InputError
    from orchestrator.timezones import local_zone
    from orchestrator.timezones.choose_zone import resolve
    from orchestrator.timezones.message import named_zone

    if include_team_timezones and not team_tz:
        raise InputError("--include-team-timezones needs the team's zones: give --team-tz ZONE")
    user_zone = named_zone(user_tz) if user_tz else local_zone()
    team = [named_zone(name) for name in team_tz or ()]

    def adviser(messages: Sequence[str], times: Sequence[str]) -> tuple[tzinfo, float] | None:
        from config.errors import WavebookError
        from orchestrator.cli.printing import remark
        from orchestrator.embedded.direct_calls import model_asker
        from orchestrator.timezones import model_question
        from workers.llm.reply import COMPLETE

        assert model
        with model_asker(
            model, base_url=base_url, price=price, budget=budget, daily_budget=daily_budget
        ) as ask:
            try:
                reply = ask(model_question.request(messages, times, user_zone, team))
            except WavebookError as error:
                remark(f"The model was not reached, so rules answer: {error}")
                return None
        found = model_question.judge(reply.text) if reply.finish == COMPLETE else None
        if not found:
            remark("The model named no zone, so rules answer.")
        return found

    moment = _written_at(now, user_zone)
    resolution = resolve(text, moment, user_zone, recent or (), adviser if model else None)
    _show(resolution, [user_zone, *team] if include_team_timezones else [user_zone], json)


def _written_at(text: str | None, user_zone: tzinfo) -> datetime:
    from config.errors import InputError

    try:
        moment = datetime.fromisoformat(text) if text else datetime.now(UTC)
    except ValueError:
        moment = None
    if moment is None or not 1970 <= moment.year < 3000:
        raise InputError(f"--now: «{text}» is not a time such as 2030-01-31T15:00+03:00")
    return moment if moment.tzinfo else moment.replace(tzinfo=user_zone)


def _show(resolution: "Resolution", zones: Sequence[tzinfo], as_json: bool) -> None:
    from orchestrator.cli.printing import print_json, table

    converted = {str(zone): [time.astimezone(zone) for time in resolution.times] for zone in zones}
    if as_json:
        print_json(
            {
                "trigger": resolution.trigger,
                "source_tz": resolution.source and str(resolution.source),
                "confidence": round(resolution.confidence, 2),
                "times": [time.isoformat(timespec="seconds") for time in resolution.times],
                "converted": {
                    zone: [time.isoformat(timespec="seconds") for time in times]
                    for zone, times in converted.items()
                },
                "notes": resolution.notes,
            }
        )
        return
    if resolution.times:
        table([[zone, *(f"{t:%a %Y-%m-%d %H:%M}" for t in ts)] for zone, ts in converted.items()])
    elif not resolution.notes:
        print("No time found.")
    source = resolution.source or "unknown"
    print(f"Source zone: {source} ({resolution.trigger}, confidence {resolution.confidence:.2f})")
    for note in resolution.notes:
        print(f"Note: {note}")


COMMANDS = (when,)

"""What the user wants left out of a book."""

from typing import Annotated

import regex
from pydantic import AfterValidator, BeforeValidator, Field

from config.knobs.section import Section


def _checked(pattern: str) -> str:
    try:
        compiled = regex.compile(pattern)
    except (regex.error, RecursionError) as error:
        raise ValueError(f"{pattern!r} is not a regular expression: {error}") from None
    if all(compiled.search(line) for line in ("a", "字")):
        raise ValueError(f"{pattern!r} would leave out any line")
    return pattern


class LeaveOut(Section):
    # The author's remarks at the start and the end of a chapter.
    notes: bool = False
    # The author's posts among the chapters.
    notices: bool = False
    # A paragraph in which one of these patterns is found.
    lines: Annotated[
        tuple[Annotated[str, Field(max_length=500), AfterValidator(_checked)], ...],
        BeforeValidator(lambda given: [given] if isinstance(given, str) else given or ()),
    ] = ()

    def over(self, remembered: "LeaveOut") -> "LeaveOut":
        """A rule holds until it is set again."""
        return remembered.model_copy(update=self.model_dump(exclude_unset=True))

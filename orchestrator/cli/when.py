"""The time-zone resolver alone."""

COMMANDS = ()

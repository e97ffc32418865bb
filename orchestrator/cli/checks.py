"""The checks and the lints alone."""

COMMANDS = ()

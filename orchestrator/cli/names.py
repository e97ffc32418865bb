"""The name grouper alone."""

COMMANDS = ()

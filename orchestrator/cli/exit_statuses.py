"""How a command that works on a book ends, if no error stops it."""

WHOLE, WITH_GAPS, STOPPED = 0, 3, 4

"""How a command can end."""

FOUND = 0
NOT_FOUND = 1
BAD_INPUT = 2
CUT_OFF = 3
BROKEN_PIPE = 141  # what a shell reports for a program that SIGPIPE ended

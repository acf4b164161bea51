"""The command line. Results go to standard output, progress and errors to standard error."""

COMMANDS = ("train", "encode", "compare", "advise", "extend", "shrink")
"""Each is the function `command` of the module of its name."""

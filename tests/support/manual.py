"""Finds, runs and rewrites the examples in a page of the manual. tests/test_docs.py describes their form."""

import contextlib
import difflib
import io
import re
import shlex
import sys
from pathlib import Path
from typing import NamedTuple

from tokstudio.cli.app import run as run_tokstudio

_BLOCK = re.compile(r'^```(?P<language>\w*)(?: title="(?P<name>.+)")?\n(?P<body>(?s:.*?))^```$', re.MULTILINE)
_COMMAND = re.compile(r"^\$ (?P<code>.*)\n(?P<output>(?:(?!\$ ).*\n)*)", re.MULTILINE)
_OMITTED_LINES = r"(?:(?!\[exit status).*\n)*"
# Bash and PowerShell 5.1 read these arguments alike.
_PORTABLE_COMMAND = re.compile(r'tokstudio( +(\w[\w./:#-]*|\.[\w./-]*|--?[a-z][a-z-]*|"[^"$`\\!“”]+"))*')


class Example(NamedTuple):
    kind: str
    """command, python or file."""
    code: str
    name: str = ""
    """Of a file."""
    output: str = ""
    output_start: int | None = None
    """Where the output is in the page, if it has a place there."""


def blocks_in(page):
    return list(_BLOCK.finditer(page))


def examples_in(page):
    blocks, examples = blocks_in(page), []
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        language, name, body = block.groups()
        if name:
            examples.append(Example("file", body, name))
        elif language == "console":
            for command in _COMMAND.finditer(page, *block.span("body")):
                examples.append(Example("command", command["code"], "", command["output"], command.start(2)))
        elif language == "python" and following and page.startswith("\n\n```text\n", block.end()):
            examples.append(Example("python", body, "", following["body"], following.start("body")))
        elif language == "python":
            examples.append(Example(language, body))
    return examples


def is_portable(command):
    return bool(_PORTABLE_COMMAND.fullmatch(command))


def run(example, names):
    """Runs an example in the current folder, and returns its output. `names` are Python's globals."""
    printed = io.StringIO()
    if example.kind == "file":
        Path(example.name).parent.mkdir(parents=True, exist_ok=True)
        Path(example.name).write_bytes(example.code.encode())
    elif example.kind == "python":
        with contextlib.redirect_stdout(printed):
            exec(example.code, names)
    else:
        with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
            if status := run_tokstudio(shlex.split(example.code)[1:]):
                print(f"[exit status {status}]")
    return "".join(line.rstrip() + "\n" for line in printed.getvalue().splitlines())


def matches(shown, printed):
    if sys.platform == "win32":
        shown, printed = (re.sub(r"\\+", "/", text) for text in (shown, printed))
    lines = [
        _OMITTED_LINES if line == "..." else ".*".join(map(re.escape, line.split("..."))) + "\n"
        for line in shown.splitlines()
    ]
    return bool(re.fullmatch("".join(lines), printed))


def updated(shown, printed):
    """The printed output, with the ellipses of the shown one where they still fit."""
    if matches(shown, printed):
        return shown
    old, new = shown.splitlines(keepends=True), []
    for line in printed.splitlines(keepends=True):
        new.append(next((each for each in old if each != "...\n" and matches(each, line)), line))
    result = []
    for _, old_start, old_end, start, end in difflib.SequenceMatcher(None, old, new, False).get_opcodes():
        before, lines = old[old_start:old_end], new[start:end]
        if "...\n" in before:
            head, tail = before.index("...\n"), before[::-1].index("...\n")
            lines[head : max(head, len(lines) - tail)] = ["...\n"]
        result += lines
    return "".join(result) if matches("".join(result), printed) else printed


def with_outputs(page, outputs):
    """The page with a new output for each of its examples."""
    for example, output in reversed(list(zip(examples_in(page), outputs, strict=True))):
        if (start := example.output_start) is not None:
            page = page[:start] + output + page[start + len(example.output) :]
    return page

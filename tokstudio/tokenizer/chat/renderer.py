"""The child process that renders chat templates, in the Jinja environment that transformers gives them.

It answers each line of JSON on standard input with one on standard output.
"""

import datetime
import faulthandler
import functools
import json
import re
import sys
from typing import Any, NoReturn

from jinja2 import Template, TemplateSyntaxError, nodes
from jinja2.ext import Extension, loopcontrols
from jinja2.parser import Parser
from jinja2.sandbox import ImmutableSandboxedEnvironment

_ORPHAN_SECONDS = 120


class _RefusalError(Exception):
    """The template called raise_exception."""


class _Generation(Extension):
    """`{% generation %}` marks the assistant's text for training. Here it only renders its body."""

    tags = {"generation"}  # noqa: RUF012

    def parse(self, parser: Parser) -> nodes.Node:
        line = next(parser.stream).lineno
        body = parser.parse_statements(("name:endgeneration",), drop_needle=True)
        return nodes.Scope(body, lineno=line)


def _refuse(message: object) -> NoReturn:
    raise _RefusalError(message)


def _to_json(
    value: object,
    ensure_ascii: bool = False,
    indent: int | None = None,
    separators: tuple[str, str] | None = None,
    sort_keys: bool = False,
) -> str:
    """Jinja's own filter would escape HTML and sort the keys."""
    return json.dumps(
        value, ensure_ascii=ensure_ascii, indent=indent, separators=separators, sort_keys=sort_keys
    )


def _strftime_now(format: str) -> str:
    """Field by field, as on Windows strftime refuses %-d, and characters outside the system's code page."""
    now = datetime.datetime.now()

    def field(found: re.Match[str]) -> str:
        text = now.strftime(f"%{found[2]}")
        return (text.lstrip("0 ") or "0") if found[1] else text

    return re.sub(r"%(-?)([_^#:0-9]*[EO]?[A-Za-z%])", field, format)


@functools.lru_cache(16)
def _compiled(source: str) -> Template:
    environment = ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=[_Generation, loopcontrols]
    )
    environment.filters["tojson"] = _to_json
    environment.globals["raise_exception"] = _refuse
    environment.globals["strftime_now"] = _strftime_now
    # The class itself would give a template the methods that change a dict.
    environment.globals["dict"] = lambda *pairs, **items: dict(*pairs, **items)
    return environment.from_string(source)


def _answer(source: str, variables: dict[str, Any], longest: int) -> tuple[str, str]:
    """The outcome, and the rendered text or the reason why there is none."""
    parts, length = [], 0
    try:
        for part in _compiled(source).generate(variables):
            if (length := length + len(part)) > longest:
                return "output", ""
            parts.append(part)
        return "text", "".join(parts)
    except MemoryError:
        return "memory", ""
    except _RefusalError as error:
        return "refusal", str(error)[:1000]
    except TemplateSyntaxError as error:
        return "syntax", f"{error.lineno}: {error.message}"[:1000]
    except Exception as error:  # A template is a program, and can raise anything.
        return "error", str(error)[:1000] or type(error).__name__


def main() -> None:
    for line in sys.stdin.buffer:
        # Ends an endless template even if the parent, which enforces the limits, was killed.
        faulthandler.dump_traceback_later(_ORPHAN_SECONDS, exit=True)
        answer = _answer(*json.loads(line))
        faulthandler.cancel_dump_traceback_later()
        sys.stdout.buffer.write(json.dumps(answer).encode() + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()

"""A call as the text of a Python program, or of a command for a POSIX shell or PowerShell."""

import re
import shlex
import sys
from collections.abc import Iterable, Iterator
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from tokstudio.formats import FORMATS
from tokstudio.project.calls.call import Call
from tokstudio.project.calls.completion_arguments import TEMPLATE_FILE, completion_code, completion_flags
from tokstudio.project.calls.corpus_arguments import Item, corpus_arguments, pasted_text
from tokstudio.trainers.options import LARGEST_COUNT
from tokstudio.trainers.parity_bpe.history import ParityHistory
from tokstudio.utils.atomic_files import write_files
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work

_LONGEST_LITERAL = 2000


class Syntax(Enum):
    PYTHON = "python"
    POSIX = "posix"
    POWERSHELL = "powershell"


SHELL = Syntax.POWERSHELL if sys.platform == "win32" else Syntax.POSIX


class WrittenCall(NamedTuple):
    text: str
    warnings: list[Message]


def needs_text_file(call: Call, syntax: Syntax) -> bool:
    """Whether the corpus has pasted text that the call itself cannot hold."""
    return len(pasted_text(call.corpus)) > (_LONGEST_LITERAL if syntax is Syntax.PYTHON else 0)


def writing_call(call: Call, syntax: Syntax, text_file: Path | None = None) -> Work[WrittenCall]:
    """Saves the pasted text as `text_file`. Raises if the syntax cannot say what the window did."""
    yield Progress(Stage.PREPARING)
    completed = call.completion.apply(call.result)
    if text_file:
        if text_file.resolve() in [file.path.resolve() for file in call.corpus.files]:
            raise TokstudioError(
                "{path} is part of the corpus. Choose another name for the output.", path=text_file
            )
        write_files({text_file: pasted_text(call.corpus)})
    items, reading, warnings = yield from corpus_arguments(call.corpus, text_file)
    keywords = call.keywords() | reading
    if isinstance(call.result.history, ParityHistory) and len(items) != len(call.result.history.languages):
        raise TokstudioError(
            "A call would name the files of a folder one by one, and each would be a language. Remove the "
            "folder from the corpus, and add it again."
        )
    if syntax is Syntax.PYTHON:
        return WrittenCall(_python(call, items, keywords), warnings)
    if call.pruned_from:
        warnings.append(
            Message(
                "This Unigram vocabulary was cut down from {size:,} pieces. The command trains straight to "
                "the smaller size, so some pieces may differ. For the same pieces, choose Train Again "
                "first, or use Copy as Python.",
                size=call.pruned_from,
            )
        )
    words = ["tokstudio", call.function, *([call.base] if call.base else []), *items]
    words += _flags(keywords | ({"pattern": call.pattern} if call.pattern else {}))
    completing = completion_flags(call.completion, call.result)
    if completing.get("chat_template") == TEMPLATE_FILE:
        warnings.append(
            Message(
                "The command reads the chat template from {name}. Copy your template there.",
                name=TEMPLATE_FILE,
            )
        )
    output = ["-o", call.output()]
    ending = [*_flags(completing), *output]
    is_model = completing or call.function == "convert" or completed.config.chat_template
    if is_model and not FORMATS["transformers"].why_not(completed.spec):
        ending[-2:] = ["--format", "transformers", "-o", "tokenizer"]
    commands = [words + ending]
    if call.function == "train" and completed.vocab_size != call.result.vocab_size:
        # train counts special tokens towards the size, which would change the vocabulary.
        commands = [words + output, ["tokstudio", "convert", call.output(), *ending]]
    return WrittenCall("\n".join(_quoted(each, syntax) for each in commands), warnings)


def command_line(words: Iterable[object], keywords: dict[str, object], syntax: Syntax) -> str:
    return _quoted(["tokstudio", *words, *_flags(keywords)], syntax)


def _quoted(words: Iterable[object], syntax: Syntax) -> str:
    quote = shlex.quote if syntax is Syntax.POSIX else powershell_quote
    return " ".join(quote(str(word)) for word in words)


def powershell_quote(word: str) -> str:
    """PowerShell also ends a string at a typographic quote."""
    if '"' in word:
        raise TokstudioError(
            "Windows PowerShell would drop the quotation mark in {word}. Use Copy as Python.", word=word
        )
    if re.fullmatch(r"--?[a-z][a-z-]*|[A-Za-z][\w.:\\/-]*|\d+", word):
        return word
    return "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", word) + "'"


def _flags(keywords: dict[str, object]) -> Iterator[str]:
    for name, value in keywords.items():
        flag = name.replace("_", "-")
        if isinstance(value, bool):
            yield f"--{flag}" if value else f"--no-{flag}"
        elif value == "":
            yield f"--{flag}="  # Windows PowerShell drops an empty argument.
        elif name == "dev" and isinstance(value, tuple):
            if not all(isinstance(text, Path) for text in value):
                raise TokstudioError("A command reads dev texts only from files. Use Copy as Python.")
            yield from (word for path in value for word in ("--dev", str(path)))
        elif isinstance(value, list) and name == "shares":
            yield from ("--shares", ",".join(map(str, value)))
        elif isinstance(value, list):
            yield from (word for weight in value for word in ("--weight", str(weight)))
        elif isinstance(value, tuple):
            if token := next((token for token in value if "," in token), None):
                raise TokstudioError(
                    "A command would split the special token {token} at its comma. Use Copy as Python.",
                    token=token,
                )
            yield from (f"--{flag}", ",".join(value))
        else:
            # Only a limit can differ from its default by being None, and a flag cannot say None.
            yield from (f"--{flag}", str(LARGEST_COUNT if value is None else value))


def _python(call: Call, items: list[Item], keywords: dict[str, object]) -> str:
    resizing = ""
    if call.pruned_from:
        keywords = keywords | {"vocab_size": call.pruned_from}
        resizing = f".at_size({call.result.vocab_size})"
    arguments = [_literal(items), *(f"{name}={_literal(value)}" for name, value in keywords.items())]
    if call.base:
        pattern = f", pattern={call.pattern!r}" if call.pattern else ""
        arguments.insert(0, f"tokstudio.load({_literal(call.base)}{pattern})")
    has_paths = _has_path([call.base, items, *keywords.values()])
    imports = "from pathlib import Path\n\n" * has_paths + "import tokstudio\n"
    lines = "".join(f"    {argument},\n" for argument in arguments)
    code = f"{imports}\ntokenizer = tokstudio.{call.function}(\n{lines}){resizing}\n"
    if call.function == "convert":
        code = f"{imports}\ntokenizer = {arguments[0]}\n"
    return code + completion_code(call.completion)


def _has_path(value: object) -> bool:
    return any(map(_has_path, value)) if isinstance(value, list | tuple) else isinstance(value, Path)


def _literal(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_literal, value))}]"
    return f"Path({str(value)!r})" if isinstance(value, Path) else repr(value)

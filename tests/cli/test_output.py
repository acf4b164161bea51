import json
import os
import re
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest

from tests.support.libraries import unverified
from tests.support.recipes import SPECIALS, Setup, trained
from tests.support.texts import PROSE, TRICKY
from tokstudio.cli import token_output
from tokstudio.cli.app import run

only_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and any byte in a name")


@pytest.fixture(autouse=True)
def model(tmp_path, monkeypatch):
    """Works in a folder with text.txt, and this model as huggingface.json."""
    monkeypatch.chdir(tmp_path)
    Path("text.txt").write_bytes(PROSE.encode())
    model = trained(Setup("byte-bpe").with_options(special_tokens=SPECIALS))
    unverified(model, "huggingface", tmp_path)
    return model


@pytest.fixture
def failure(pytestconfig):
    """Runs the program after some code of the test's, and gives its status and its messages."""

    def run_process(arguments, first="pass", **streams):
        code = f"import sys; from tokstudio.__main__ import main\n{first}\nsys.exit(main())"
        done = subprocess.run(
            [sys.executable, "-c", code, *arguments.split()],
            stderr=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": str(pytestconfig.rootpath), "PYTHONUNBUFFERED": ""},
            **streams,
        )
        return done.returncode, done.stderr.decode().strip()

    return run_process


@pytest.mark.parametrize("text", ["", "a" * 14, TRICKY], ids=len)
def test_tokens_printed_in_slices_are_those_of_the_whole_text(model, text, capsys, monkeypatch):
    monkeypatch.setattr(token_output, "_SLICE_TOKENS", 5)
    monkeypatch.setattr(token_output, "_BLOCK_BYTES", 7)
    tokens = model.encode(text, add_special=True)
    fields = {name: getattr(tokens, name) for name in ("ids", "pieces", "spans")}
    whole = json.dumps({"tokens": len(tokens), **fields, "byte_spans": tokens.byte_spans.tolist()})
    for as_json in (True, False):
        token_output.print_tokens(model.encode(text), model.spec.post_processor, as_json)
    assert capsys.readouterr().out.splitlines() == [whole, " ".join(map(str, tokens.ids))]


@pytest.mark.parametrize("as_json", [True, False])
def test_printing_takes_less_memory_than_the_tokens(model, as_json, monkeypatch):
    monkeypatch.setattr(token_output, "_SLICE_TOKENS", 200)
    monkeypatch.setattr(token_output, "_BLOCK_BYTES", 1000)
    monkeypatch.setattr(token_output, "write_raw", len)
    token_output.print_tokens(model.encode("a"), None, as_json)  # Imports what it needs.
    tokens = model.encode("鼹 z" * 8000)
    tracemalloc.start()
    try:
        token_output.print_tokens(tokens, model.spec.post_processor, as_json)
        assert tracemalloc.get_traced_memory()[1] < tokens.byte_spans.nbytes
    finally:
        tracemalloc.stop()


@only_linux
@pytest.mark.parametrize("arguments", ["--help", "encode huggingface.json text.txt"])
def test_a_full_disk_under_standard_output_is_named(failure, arguments):
    with Path("/dev/full").open("wb") as full:
        status, message = failure(arguments, stdout=full)
    assert (status, message) == (1, "tokstudio: Cannot write to standard output: No space left on device.")


def test_a_closed_pipe_is_named(failure):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        status, message = failure("--version", stdout=pipe)
    assert (status, message) == (1, "tokstudio: Cannot write to standard output: Broken pipe.")


@only_linux
def test_a_full_temporary_folder_is_named(failure):
    limit = (
        "import resource; sys.dont_write_bytecode = True; resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99))"
    )
    status, message = failure("train - -o out.json", limit, input=b"low " * 9000)
    assert (status, message.count("\n")) == (1, 0)
    assert "temporary folder" in message


def test_ctrl_c_during_the_imports_gives_one_line(failure):
    press = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "sys.addaudithook(lambda event, values: "
        "event == 'import' and values[0] == 'typer' and signal.raise_signal(signal.SIGINT))"
    )
    assert failure("--version", press) == (130, "tokstudio: Interrupted.")


@only_linux
@pytest.mark.parametrize(
    "arguments",
    [
        "compare -t NAME.json NAME.txt",
        "compare -t NAME.json NAME.txt --csv --report NAME.html",
        "compare -t NAME.json NAME.txt --json",
        "compare -t NAME.json NAME.txt --markdown",
        "encode NAME.json NAME.txt",
        "train NAME.txt --merges 5 -o NAME.tiktoken",
        "train NAME.txt --merges 5 --algorithm sentencepiece-bpe -o NAME.model",
        "shrink NAME.json NAME.txt --vocab-size 280 -o NAME2.json",
    ],
)
def test_a_latin_1_name_with_escape_codes_works_and_is_shown_as_text(arguments, capfd, monkeypatch):
    name = os.fsdecode(b"caf\xe9\x1b[2J\xc2\x9b")
    Path("huggingface.json").rename(f"{name}.json")
    Path("text.txt").rename(f"{name}.txt")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert run(arguments.replace("NAME", name).split()) == 0
    without_colours = re.sub(r"\x1b\[[\d;]*m", "", "".join(capfd.readouterr()))
    assert not {"\x1b", "\x9b"} & set(without_colours)


@pytest.mark.parametrize("arguments", ["encode a b NAME", "encode --NAME", "NAME", "train --merges NAME"])
def test_a_usage_error_shows_escape_codes_as_text(arguments, capsys):
    assert run(arguments.replace("NAME", "\x1b]0;title\a").split()) == 2
    assert "\x1b" not in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("chunk huggingface.json 中文.txt --max-tokens 9", 0),
        ("encode huggingface.json 中文.txt", 0),
        ("chunk huggingface.json empty.txt --max-tokens 9", 0),
        ("compare -t huggingface.json 中文.txt --per-file --csv", 0),
        ("count -t huggingface.json 中文.txt --csv --max-tokens 1", 1),
        ("audit huggingface.json --json", 0),
    ],
)
def test_the_output_file_gets_what_a_pipe_would(arguments, status, capsysbinary):
    Path("中文.txt").write_bytes("你好。\r\nlow lower\n".encode())
    Path("empty.txt").touch()
    assert run(arguments.split()) == status
    piped = capsysbinary.readouterr().out
    assert run([*arguments.split(), "-o", "结果"]) == status
    assert (Path("结果").read_bytes(), capsysbinary.readouterr().out) == (piped, b"")


@pytest.mark.parametrize(
    ("text", "output"), [("text.txt", "text.txt"), ("text.txt", "huggingface.json"), ("missing", "text.txt")]
)
def test_the_output_replaces_no_input_and_nothing_after_an_error(text, output):
    before = Path(output).read_bytes()
    assert run(["encode", "huggingface.json", text, "-o", output]) == 1
    assert Path(output).read_bytes() == before

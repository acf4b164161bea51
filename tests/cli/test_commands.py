import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import tokstudio
from tests.support.libraries import exported, is_only_for_a_table, unverified
from tests.support.recipes import SPECIALS, VARIATIONS, Setup, trained
from tests.support.texts import PROSE
from tokstudio.cli import inputs
from tokstudio.cli.app import run
from tokstudio.formats import FORMATS


@pytest.fixture(autouse=True)
def model(tmp_path, monkeypatch):
    """Works in a folder with corpus.txt, and this model as huggingface.json."""
    monkeypatch.chdir(tmp_path)
    Path("corpus.txt").write_bytes(PROSE.encode())
    model = trained(Setup("byte-bpe").with_options(special_tokens=SPECIALS))
    unverified(model, "huggingface", tmp_path)
    return model


def flags_of(setup):
    for name, value in setup.options:
        flag = name.replace("_", "-")
        if isinstance(value, bool):
            yield f"--{flag}" if value else f"--no-{flag}"
        else:
            yield f"--{flag}={','.join(value) if isinstance(value, tuple) else value}"


def in_a_process(*arguments, text=b""):
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "tokstudio", *arguments],
        input=text,
        capture_output=True,
        env={name: value for name, value in os.environ.items() if name not in displays},
    )


@pytest.mark.parametrize("setup", VARIATIONS, ids=str)
def test_every_option_is_a_flag_that_gives_the_same_file_as_its_keyword(setup, tmp_path, capsys):
    name = "table" if is_only_for_a_table(setup) else "huggingface"
    output = "out" + FORMATS[name].suffixes[0]
    arguments = [
        "train",
        "corpus.txt",
        "--algorithm",
        setup.algorithm,
        "--vocab-size",
        "400",
        "-o",
        output,
    ]
    assert run([*arguments, *flags_of(setup)]) == 0
    expected = unverified(setup.train(Path("corpus.txt"), 400), name, tmp_path)
    assert Path(output).read_bytes() == expected.read_bytes()
    printed = capsys.readouterr()
    assert printed.out == ""
    assert output in printed.err


@pytest.mark.parametrize("name", [name for name in FORMATS if FORMATS[name].suffixes and name != "tekken"])
def test_the_name_of_the_output_implies_its_format(name, tmp_path):
    algorithm = {"sentencepiece": "sentencepiece-bpe", "vocab-txt": "wordpiece"}.get(name, "byte-bpe")
    output = "out" + FORMATS[name].suffixes[0]
    assert run(["train", "corpus.txt", "--algorithm", algorithm, "--merges", "5", "-o", output]) == 0
    expected = exported(tokstudio.train(PROSE, algorithm=algorithm, merges=5), name, tmp_path)
    assert Path(output).read_bytes() == expected.read_bytes()


@pytest.mark.parametrize(("flags", "is_advised"), [([], True), (["--split", "gpt-4"], False)])
def test_training_points_to_multilingual_unless_a_split_was_chosen(flags, is_advised, capsys):
    Path("hindi.txt").write_text("हिन्दी भाषा " * 3, "utf-8")
    assert run(["train", "hindi.txt", "--merges", "5", "-o", "out.json", *flags]) == 0
    assert ("--split multilingual" in capsys.readouterr().err) == is_advised


def test_training_says_what_it_left_out_and_that_it_stopped_early(capsys):
    Path("folder").mkdir()
    Path("folder/a.txt").write_text("low lower")
    Path("folder/photo.png").write_bytes(b"\x89PNG")
    assert run(["train", "folder", "-o", "out.json"]) == 0
    assert re.search(r"(?s)Left out.*photo\.png.*Training stopped at 258", capsys.readouterr().err)


@pytest.mark.parametrize("corpus", ["corpus.txt", "."])
def test_a_file_of_the_corpus_is_never_overwritten(corpus, capsys):
    assert run(["train", corpus, "--format", "huggingface", "-o", "corpus.txt"]) == 1
    assert "part of the corpus" in capsys.readouterr().err
    assert Path("corpus.txt").read_bytes() == PROSE.encode()


def test_encode_prints_ids_when_it_is_not_on_a_terminal(model, capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")  # As many build servers do.
    assert run(["encode", "huggingface.json", "corpus.txt"]) == 0
    assert capsys.readouterr().out == " ".join(map(str, model.encode(PROSE).ids)) + "\n"


def test_encode_counts_standard_input_as_it_is(model, capsys, monkeypatch):
    text = "低[SEP]\r\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert run(["encode", "huggingface.json", "--json", "--special", "--add-special"]) == 0
    tokens = model.encode(text, special=True, add_special=True)
    assert json.loads(capsys.readouterr().out) == {
        "tokens": len(tokens),
        "ids": tokens.ids,
        "pieces": tokens.pieces,
        "spans": list(map(list, tokens.spans)),
        "byte_spans": tokens.byte_spans.tolist(),
    }


@pytest.mark.parametrize("terminal", ["xterm-256color", "xterm-16color"])
def test_a_terminal_shows_the_text_in_colour_and_never_runs_it(terminal, capsys, monkeypatch):
    for name in ("NO_COLOR", "COLORTERM"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", terminal)
    Path("text.txt").write_bytes("[b]略\x1b[2J\n".encode())
    assert run(["encode", "huggingface.json", "text.txt"]) == 0
    printed = capsys.readouterr().out
    plain = re.sub(r"\x1b\[[\d;]*m", "", printed)
    assert len(set(re.findall(r"\x1b\[30;([\d;]+)m", printed))) >= 4
    assert re.sub(r"×\d", "", plain) == "[b]略‹ESC›[2J↵\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("train absent.txt -o huggingface.json", "Cannot read absent.txt"),
        ("train corpus.txt --vocab-size 10 -o huggingface.json", "works is 256"),
        ("train corpus.txt --algorithm lzw -o huggingface.json", "Choose one of"),
        ("train corpus.txt --no-end-mark -o huggingface.json", "no option"),
        ("train corpus.txt --lowercase --format tiktoken -o huggingface.json", "cannot lower-case"),
        ("train corpus.txt --encoding klingon -o huggingface.json", "no encoding"),
        ("train corpus.txt -o out.xyz", "implies no format"),
        ("train corpus.txt -o absent/out.json", "Cannot write"),
        (f"train corpus.txt -o {'x' * 300}.json", "Cannot write"),
        ("encode corpus.txt corpus.txt", "neither"),
        ("encode huggingface.json absent.txt", "Cannot read absent.txt"),
    ],
    ids=lambda value: value[:60],
)
def test_bad_input_gets_a_message_and_changes_no_file(arguments, message, tmp_path, capsys):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert run(arguments.split()) == 1
    printed = capsys.readouterr()
    assert printed.out == ""
    assert message in printed.err.splitlines()[-1]
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_mistyped_command_is_a_usage_error(capsys):
    assert run(["trian"]) == 2
    assert "No such command" in capsys.readouterr().err


@pytest.mark.parametrize("arguments", ["train corpus.txt -o out.json", "encode huggingface.json"])
def test_a_command_needs_no_display_and_never_imports_qt(arguments):
    result = in_a_process(*arguments.split(), text=b"low")
    assert result.returncode == 0
    assert b"tokstudio.cli" in result.stderr
    assert not re.search(rb"PySide6|shiboken6|pyqtgraph", result.stderr)


@pytest.mark.skipif(sys.platform in ("win32", "darwin"), reason="there is always a display")
def test_without_a_display_the_window_points_to_the_command_line():
    result = in_a_process()
    assert result.returncode == 1
    assert b"tokstudio --help" in result.stderr


def test_compare_prints_what_the_api_returns(model, capfd):
    command = ["compare", "-t", "huggingface.json", "corpus.txt"]
    assert run([*command, "--json", "--report", "report.html"]) == 0
    assert json.loads(capfd.readouterr().out) == tokstudio.compare({"huggingface.json": model}, PROSE)
    assert "<table" in Path("report.html").read_text(encoding="utf-8")
    for flags, start in (([], "Tokenizer  "), (["--csv"], "name,tokens,"), (["--markdown"], "| Tokenizer |")):
        assert run([*command, *flags]) == 0
        assert capfd.readouterr().out.startswith(start)


def test_compare_counts_standard_input_as_it_is(model, capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"a\r\nb")))
    assert run(["compare", "-t", "huggingface.json", "--json", "--per-file", "-", "corpus.txt"]) == 0
    rows = json.loads(capsys.readouterr().out)
    assert [(row["path"], row["tokens"]) for row in rows] == [
        ("-", model.count("a\r\nb")),
        ("corpus.txt", model.count(PROSE)),
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("arguments", ["encode huggingface.json", "count -t huggingface.json"])
def test_a_byte_order_mark_from_powershell_is_not_counted(model, arguments, encoding, capsys, monkeypatch):
    text = "你好\r\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode(encoding))))
    assert run([*arguments.split(), "--json"]) == 0
    assert f'"tokens": {model.count(text)},' in capsys.readouterr().out


@pytest.mark.parametrize(("text", "is_warned"), [("Hi ??", True), ("你好??", False), ("Hi?", False)])
@pytest.mark.parametrize("arguments", ["encode huggingface.json", "count -t huggingface.json"])
def test_text_that_powershell_may_have_lost_gets_a_warning(arguments, text, is_warned, capsys, monkeypatch):
    monkeypatch.setattr(inputs, "_IS_WINDOWS", True)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert run(arguments.split()) == 0
    assert ("$OutputEncoding" in capsys.readouterr().err) == is_warned


def test_without_standard_streams_files_still_work(monkeypatch):
    for name in ("stdin", "stdout", "stderr"):  # As under pythonw.
        monkeypatch.setattr(sys, name, None)
    assert run(["encode", "huggingface.json", "corpus.txt", "-o", "ids.txt"]) == 0
    assert run(["encode", "huggingface.json", "-o", "ids.txt"]) == 1


def test_extend_and_shrink_take_a_tokenizer_by_its_path(model):
    assert tokstudio.extend("huggingface.json", "zyzzyva " * 9, 1).vocab_size == model.vocab_size + 1
    assert tokstudio.shrink(Path("huggingface.json"), PROSE, 280).vocab_size == 280


def test_advise_prints_what_the_api_returns(capfd):
    Path("long.txt").write_bytes(PROSE.encode() * 300)
    assert run(["advise", "long.txt", "--algorithm", "bpe", "--lowercase", "--json"]) == 0
    assert json.loads(capfd.readouterr().out) == tokstudio.advise(Path("long.txt"), "bpe", lowercase=True)
    assert run(["advise", "corpus.txt"]) == 1
    assert "too small" in capfd.readouterr().err


def test_extend_and_shrink_write_the_bases_format_and_the_table_of_ids(model, capsys):
    Path("more.txt").write_text("zyzzyva " * 50)
    assert run(["extend", "huggingface.json", "more.txt", "--add", "3", "-o", "more.json"]) == 0
    assert "down from" in capsys.readouterr().err
    assert len(json.loads(Path("more.new_ids.json").read_bytes())["new_ids"]) == 3
    assert run(["shrink", "more.json", "more.txt", "--vocab-size", "270", "-o", "less.json"]) == 0
    more, less = (tokstudio.load(name) for name in ("more.json", "less.json"))
    assert (more.vocab_size, less.vocab_size) == (model.vocab_size + 3, 270)
    assert less.encode(" zyzzyva").pieces == more.encode(" zyzzyva").pieces


def test_the_flags_for_reading_reach_the_counts():
    Path("a.jsonl").write_text('{"x": "one", "y": "two"}\n')
    Path("b.csv").write_text("word,count\nthree,2\n")
    flags = ["--algorithm", "word", "--field", "y", "--weight", "5", "--weight", "1"]
    assert run(["train", "a.jsonl", "b.csv", *flags, "-o", "out.csv"]) == 0
    rows = [line.split(",") for line in Path("out.csv").read_text("utf-8").splitlines()[2:]]
    assert [(row[1], row[3]) for row in rows] == [("two", "5"), ("three", "2")]


def test_an_adapted_export_has_the_format_of_its_name_and_is_verified_on_much_text(model, capsys):
    shrink = ["shrink", "huggingface.json", "corpus.txt", "--vocab-size", "280", "-o"]
    assert run([*shrink, "a.model", "--format", "sentencepiece"]) == 1
    assert "cannot be exported as sentencepiece" in capsys.readouterr().err and not Path("a.model").exists()
    assert run([*shrink, "a.tiktoken"]) == 0
    assert "Verified: tiktoken" in capsys.readouterr().err
    many = " ".join(f"z{a}{b}q" for a in "abcdefghijklmnopqrstuvwxyz" for b in "xyz") * 2
    counts = []
    for corpus in ("zyzzyva " * 9, many):
        Path("more.txt").write_text(corpus)
        assert run(["extend", "huggingface.json", "more.txt", "--add", "3", "-o", "b.json"]) == 0
        counts.append(int(re.findall(r"with ([\d,]+) tokens", capsys.readouterr().err)[-1].replace(",", "")))
    assert counts[1] > counts[0] + 200


def test_encode_with_a_field_gives_a_line_for_each_record(model, capsys):
    Path("data.jsonl").write_text('{"body": "low", "id": "1"}\n{"body": "\\u6211", "id": "2"}\n')
    assert run(["encode", "huggingface.json", "data.jsonl", "--field", "body"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        " ".join(map(str, model.encode(text).ids)) for text in ("low", "我")
    ]

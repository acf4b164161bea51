"""A copied command or program gives the panel's vocabulary."""

import dataclasses
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import tokstudio
from tokstudio.adapt.adaptation import AdaptationKind, AdaptationOptions
from tokstudio.adapt.plan import planning
from tokstudio.cli.app import run
from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.readers.count_tables import PastedCounts
from tokstudio.corpus.samples import SAMPLES
from tokstudio.corpus.sources import Utf8Text
from tokstudio.project.calls.call import call_of
from tokstudio.project.calls.writing import Syntax, needs_text_file, powershell_quote, writing_call
from tokstudio.project.corpus_state import find_files
from tokstudio.project.panel import AdaptedPanel, LoadedPanel, TrainingPanel
from tokstudio.tokenizer.completion import Completion
from tokstudio.trainers import ALGORITHMS
from tokstudio.trainers.training import Run
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import finish

ENGLISH, CHINESE = SAMPLES["english"].read()[:6000], SAMPLES["chinese"].read()[:3000]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "it's $HOME 语料").mkdir()
    (folder / "a.txt").write_bytes(ENGLISH[:3000].encode())
    (folder / "b.txt").write_bytes(ENGLISH[3000:].encode())
    return folder


def files_in(path, **settings):
    return [dataclasses.replace(file, **settings) for file in finish(find_files([path])).files]


def trained(name, corpus, size=420, **options):
    panel = TrainingPanel(name, 0, ALGORITHMS[name], ALGORITHMS[name].options(**options), size)
    history = finish(panel.recipe.learn(finish(panel.recipe.count(corpus))))
    panel.adopt(Run(corpus, panel.recipe, history, 0))
    return panel


def written(panel, syntax=Syntax.POSIX, others=()):
    call = call_of(panel, others)
    return finish(writing_call(call, syntax, Path("pasted.txt") if needs_text_file(call, syntax) else None))


def assert_python_repeats(panel, others=()):
    exec(written(panel, Syntax.PYTHON, others).text, names := {})
    assert names["tokenizer"].spec.vocabulary.pieces == panel.tokenizer.spec.vocabulary.pieces


def assert_repeats(panel, others=()):
    assert_python_repeats(panel, others)
    *words, output = shlex.split(written(panel, others=others).text)[1:]
    assert not run([*words, output])
    tokstudio.export(panel.tokenizer, shown := Path(f"shown-{output}"))
    assert Path(output).read_bytes() == shown.read_bytes()


@pytest.mark.parametrize("name", [name for name in ALGORITHMS if name != "unigram"])
def test_a_call_repeats_a_panel_that_was_made_smaller(name, folder):
    panel = trained(name, Corpus((Utf8Text(b"low 'lower'\r\n" * 9), *files_in(folder))), 480, lowercase=True)
    panel.size = 400
    panel.follow_size()
    assert_repeats(panel)


def test_python_repeats_a_unigram_that_was_made_smaller_and_a_command_warns(folder):
    panel = trained("unigram", Corpus(tuple(files_in(folder))), 480)
    assert written(panel).warnings == []
    panel.size = 400
    panel.follow_size()
    assert_python_repeats(panel)
    assert "cut down from 480" in str(written(panel).warnings[0])


@pytest.mark.parametrize("name", ["bpe", "wordpiece", "sentencepiece-bpe", "unigram"])
def test_a_call_leaves_out_the_characters_that_the_window_left_out(name):
    panel = trained(name, Corpus((Utf8Text(CHINESE.encode()),)), 600)
    assert panel.run.history.characters_left_out
    assert_repeats(panel)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("bpe", {"end_mark": False, "min_frequency": 3}),
        ("sentencepiece-bpe", {"max_piece_length": None}),
        ("unigram", {"textbook": True}),
        ("word", {"split": "dictionary"}),
        ("byte-bpe", {"split": "multilingual", "digits": "right", "whole_characters": True}),
    ],
)
def test_a_call_has_the_options(name, options):
    assert_repeats(trained(name, Corpus((Utf8Text(ENGLISH[:250].encode()),)), **options))


def test_a_call_has_the_weights_the_sample_and_the_kind_of_file(folder):
    text = Utf8Text(b"hug 10\npug 5\npun 12\nbun 4\nhugs 5\n", 3)
    panel = trained("byte-bpe", Corpus((text, *files_in(folder, weight=1.5)), True, sample=0.7))
    assert_repeats(panel)
    assert written(panel).warnings == []


def test_a_call_reads_a_pasted_table_as_word_counts():
    assert_repeats(trained("bpe", Corpus((PastedCounts(b"hug 10\npug 5\npun 12\nbun 4\nhugs 5\npug 9"),))))


def test_a_call_has_the_dev_files(folder):
    assert_repeats(trained("parity-bpe", Corpus((Utf8Text(ENGLISH[:250].encode()),)), dev=[folder / "a.txt"]))


@pytest.mark.parametrize(
    ("text_share", "folder_share", "temperature"), [(0.2, 0.8, None), (0.9, None, None), (None, None, 3.0)]
)
def test_a_call_has_the_shares_or_the_temperature(text_share, folder_share, temperature, folder):
    sources = (Utf8Text(CHINESE[:80].encode(), share=text_share), *files_in(folder, share=folder_share))
    assert_repeats(trained("byte-bpe", Corpus(sources, temperature=temperature)))


@pytest.mark.parametrize("kind", AdaptationKind)
@pytest.mark.parametrize("scripts", [(), ("Latin", "Han")])
def test_a_call_repeats_an_adaptation_of_a_loaded_model(kind, scripts, folder):
    tokstudio.export(tokstudio.train(ENGLISH[:2000], vocab_size=340), path := Path("base.json").absolute())
    original = LoadedPanel("base", 0, path)
    original.tokenizer = base = tokstudio.load(path)
    panel = AdaptedPanel("new", 1, kind, base, 380 if kind is AdaptationKind.EXTEND else 300)
    options = AdaptationOptions(scripts, drop_alphabet=bool(scripts) and kind is AdaptationKind.SHRINK)
    panel.plan = finish(planning(kind, base, Corpus(tuple(files_in(folder))), panel.size + 20, options))
    panel.tokenizer = finish(panel.plan.at_size(panel.size))
    assert_repeats(panel, [original])
    assert ("scripts" in call_of(panel, [original]).options) == bool(scripts)
    assert "not known" in str(call_of(panel, []).brief)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_a_shell_passes_every_character_on(folder):
    options = {"special_tokens": ("<|a b|>", '-"$x"', "<`!*>"), "split": r" ?\p{L}+|'s|\s+|."}
    panel = trained("byte-bpe", Corpus(tuple(files_in(folder))), **options)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    subprocess.run(["sh", "-c", written(panel).text], env=os.environ | {"PATH": path}, check=True)
    assert tokstudio.load("tokenizer.json").spec.vocabulary.pieces == panel.tokenizer.spec.vocabulary.pieces


def test_words_are_quoted_for_powershell():
    words = ["--split", r"C:\data\a.txt", "it's $x", "a’b", "<s>,</s>", "1kb"]
    quoted = ["--split", r"C:\data\a.txt", "'it''s $x'", "'a’’b'", "'<s>,</s>'", "'1kb'"]
    assert list(map(powershell_quote, words)) == quoted
    with pytest.raises(TokstudioError, match="Copy as Python"):
        powershell_quote('a"b')


def test_a_call_that_would_differ_is_refused_or_comes_with_a_warning(folder):
    first, second = files_in(folder)
    panel = trained("bpe", Corpus((first, second)), special_tokens=("<a,b>",))
    with pytest.raises(TokstudioError, match="comma"):
        written(panel)
    with pytest.raises(TokstudioError, match="part of the corpus"):
        finish(writing_call(call_of(panel, []), Syntax.PYTHON, first.path))
    second.path.write_bytes(b"plain words")
    second = files_in(folder, encoding="windows-1252")[1]
    with pytest.raises(TokstudioError, match="one encoding"):
        written(trained("bpe", Corpus((first, second))))
    first.path.write_text("other")
    assert "a.txt has changed" in str(written(panel, Syntax.PYTHON).warnings[0])


@pytest.mark.parametrize(
    "completion",
    [
        Completion(multiple_of=64).with_chatml(),
        dataclasses.replace(Completion().with_chatml(), roles={}),
        Completion({"bos_token": None, "pad_token": "<p>"}, None, False, "{{ 1 }}", 99, ("<p>", "<'q>"), 3),
    ],
)
def test_a_call_repeats_the_roles_the_template_and_the_added_tokens(completion, folder):
    panel = trained("byte-bpe", Corpus(tuple(files_in(folder))), special_tokens=("<s>", "</s>"))
    panel.completion = completion
    Path("chat_template.jinja").write_text("{{ 1 }}")
    for command in written(panel).text.splitlines():
        assert not run(shlex.split(command)[1:])
    exec(written(panel, Syntax.PYTHON).text, names := {})
    wanted = panel.completed.tokenizer
    for made in (tokstudio.load("tokenizer"), names["tokenizer"]):
        assert made.vocabulary.pieces == wanted.vocabulary.pieces
        assert dataclasses.replace(made.config, other_settings={}) == wanted.config


def test_a_loaded_tokenizer_is_repeated_by_converting_it():
    tokstudio.export(base := tokstudio.train([ENGLISH], merges=9), path := Path("base.json"))
    panel = LoadedPanel("base", 0, path)
    panel.tokenizer, panel.completion = tokstudio.load(path), Completion(reserved=3)
    assert not run(shlex.split(written(panel).text)[1:])
    exec(written(panel, Syntax.PYTHON).text, names := {})
    assert tokstudio.load("tokenizer").vocab_size == names["tokenizer"].vocab_size == base.vocab_size + 3

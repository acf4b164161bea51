import copy
import itertools
import json
import os
import subprocess
import sys

import pytest
import tokenizers

import tokstudio
from tests.support.libraries import LIBRARIES, accepting, exported, files_in, target
from tests.support.recipes import DEFAULTS, SPECIALS, Setup, trained
from tests.support.texts import TRICKY
from tokstudio import TokstudioError
from tokstudio.formats import FORMATS
from tokstudio.formats.exporting import exporting
from tokstudio.utils.progress import Stage, finish

EXPORT_EVERYTHING = """
import sys
from pathlib import Path

from tests.support.libraries import accepting, unverified
from tests.support.recipes import DEFAULTS, trained

for setup in DEFAULTS:
    (folder := Path(sys.argv[1], setup.algorithm)).mkdir(parents=True)
    for name in [*accepting(trained(setup)), "table"]:
        unverified(trained(setup), name, folder)
"""


def a_model_for(name):
    return next(trained(setup) for setup in DEFAULTS if name in accepting(trained(setup)))


def writing_instead(other, name):
    """The format, with the fault of writing another model."""
    faulty = copy.copy(FORMATS[name])
    faulty.write = lambda _, path: FORMATS[name].write(other.spec, path)
    return faulty


@pytest.mark.parametrize("setup", DEFAULTS, ids=str)
def test_the_snippet_runs_anywhere_and_gives_the_same_ids(setup, tmp_path, monkeypatch):
    model = trained(setup.with_options(special_tokens=SPECIALS))
    (folder := tmp_path / "it's 词表 {1}\\new").mkdir(parents=True)
    for name in accepting(model):
        monkeypatch.chdir(tmp_path)
        export = tokstudio.export(model, target(name, folder.relative_to(tmp_path)), name)
        assert export.verification.startswith("Verified")
        monkeypatch.chdir(folder)
        exec(export.snippet, names := {"text": TRICKY})
        assert names["ids"] == model.encode(TRICKY).ids


def test_the_same_corpus_and_options_give_the_same_bytes_in_another_process(tmp_path, pytestconfig):
    for setup in DEFAULTS:
        (folder := tmp_path / "here" / setup.algorithm).mkdir(parents=True)
        for name in [*accepting(trained(setup)), "table"]:
            exported(trained(setup), name, folder)
    subprocess.run(
        [sys.executable, "-c", EXPORT_EVERYTHING, tmp_path / "there"],
        cwd=pytestconfig.rootpath,
        env=os.environ | {"PYTHONHASHSEED": "1", "NUMBA_NUM_THREADS": "1", "RAYON_NUM_THREADS": "1"},
        check=True,
    )
    assert files_in(tmp_path / "there") == files_in(tmp_path / "here")


@pytest.mark.parametrize("name", LIBRARIES)
def test_an_export_that_gives_other_ids_leaves_the_old_files_as_they_were(name, tmp_path):
    model = a_model_for(name)
    path, before = exported(model, name, tmp_path), files_in(tmp_path)
    with pytest.raises(TokstudioError, match=r"Nothing was written: .* gives other ids"):
        finish(exporting(model, path, writing_instead(model.at_size(model.vocab_size - 20), name)))
    assert files_in(tmp_path) == before


def test_the_users_own_text_is_verified_too(tmp_path):
    model = tokstudio.load(exported(Setup("byte-bpe").train("zq zq", learned=1), "huggingface", tmp_path))
    faulty = writing_instead(Setup("byte-bpe").train("zq\n" * 3 + "qz\n" * 2, learned=2), "huggingface")
    assert finish(exporting(model, tmp_path / "unnoticed.json", faulty)).verification.startswith("Verified")
    with pytest.raises(TokstudioError, match="other ids for “qz”"):
        finish(exporting(model, tmp_path / "noticed.json", faulty, b"qz"))


def test_a_loaded_tokenizer_is_verified_on_its_own_pieces(tmp_path):
    model = tokstudio.load(exported(Setup("byte-bpe").train("zq zq", learned=1), "huggingface", tmp_path))
    faulty = writing_instead(Setup("byte-bpe").train("qz qz", learned=1), "huggingface")
    with pytest.raises(TokstudioError, match="other ids"):
        finish(exporting(model, tmp_path / "noticed.json", faulty))


def test_the_corpus_is_verified_too(tmp_path):
    model, other = (Setup("byte-bpe").train(corpus, learned=1) for corpus in ("zq zq", "qz qz"))
    with pytest.raises(TokstudioError, match=r"other ids for .*zq"):
        finish(exporting(model, tmp_path / "tokenizer.json", writing_instead(other, "huggingface")))


def test_a_cancelled_export_leaves_the_old_file_as_it_was(tmp_path):
    (path := tmp_path / "tokenizer.json").write_text("old")
    work = exporting(a_model_for("huggingface"), path, FORMATS["huggingface"])
    next(progress for progress in work if progress.stage is Stage.VERIFYING and progress.done)
    work.close()
    assert list(files_in(tmp_path).values()) == [b"old"]


def test_a_side_file_that_cannot_be_written_leaves_the_old_file_as_it_was(tmp_path):
    (tmp_path / "mine.tiktoken").write_text("old")
    (tmp_path / "mine.tiktoken.json").mkdir()
    with pytest.raises(TokstudioError, match=r"Cannot write .*mine\.tiktoken\.json"):
        tokstudio.export(a_model_for("tiktoken"), tmp_path / "mine.tiktoken")
    assert list(files_in(tmp_path).values()) == [b"old"]


@pytest.mark.parametrize("name", ["huggingface", "tiktoken", "gguf", "table"])
def test_a_folder_given_for_a_single_file_asks_for_a_file_name(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(TokstudioError, match=f"is a folder.*tokenizer{FORMATS[name].suffixes[0]}"):
        tokstudio.export(a_model_for("tiktoken"), ".", name, manifest=True)
    assert files_in(tmp_path) == {}


def test_the_snippet_reads_ranks_that_came_with_a_blank_line(tmp_path):
    path = exported(model := a_model_for("tiktoken"), "tiktoken", tmp_path)
    path.write_bytes(path.read_bytes() + b"\n")
    export = tokstudio.export(tokstudio.load(path), tmp_path / "again.tiktoken")
    exec(export.snippet, names := {"text": TRICKY})
    assert names["ids"] == model.encode(TRICKY).ids


def test_the_folder_for_transformers_has_the_tokenizer_and_the_roles_of_special_tokens(tmp_path):
    model = trained(Setup("bpe").with_options(special_tokens=("<unk>", "<s>", "</s>", "<pad>", "<tool>")))
    folder = exported(model, "transformers", tmp_path)
    assert (folder / "tokenizer.json").read_bytes() == exported(model, "huggingface", tmp_path).read_bytes()
    assert json.loads((folder / "special_tokens_map.json").read_bytes()) == {
        "unk_token": "<unk>",
        "bos_token": "<s>",
        "eos_token": "</s>",
        "pad_token": "<pad>",
        "additional_special_tokens": ["<tool>"],
    }


def test_the_snippet_gives_the_verified_ids_whatever_settings_the_file_stores(tmp_path, importable_tekken):
    model = trained(Setup("byte-bpe"))
    library = tokenizers.Tokenizer.from_file(str(exported(model, "huggingface", tmp_path)))
    library.enable_truncation(16)
    library.enable_padding(length=128)
    library.model.dropout = 0.5
    library.save(str(tmp_path / "stored.json"))
    loaded = tokstudio.load(tmp_path / "stored.json")
    for tokenizer, name in itertools.product(
        (loaded, tokstudio.shrink(loaded, [TRICKY], 300)), accepting(loaded)
    ):
        export = tokstudio.export(tokenizer, target(name, tmp_path), name)
        exec(export.snippet, names := {"text": TRICKY})
        assert names["ids"] == tokenizer.encode(TRICKY).ids
    assert json.loads(target("huggingface", tmp_path).read_bytes())["truncation"]["max_length"] == 16


def test_wordpiece_gives_token_type_ids_in_transformers_as_bert_does(real_tokenizer, tmp_path):
    from transformers import AutoTokenizer

    for tokenizer in (trained(Setup("wordpiece")), real_tokenizer("bert-base-uncased")):
        pair = AutoTokenizer.from_pretrained(exported(tokenizer, "transformers", tmp_path))("a a", "a")
        assert pair["token_type_ids"] == [0, 0, 0, 0, 1, 1]


def test_a_special_token_that_the_library_would_garble_is_named(tmp_path):
    model = Setup("byte-bpe").with_options(special_tokens=("<|réponse|>", "<|答|>", "<|end|>")).train("low")
    verification = tokstudio.export(model, tmp_path / "tokenizer.json").verification
    assert "<|réponse|> to itself" in verification and "答" not in verification
    assert "réponse" not in tokstudio.export(model, tmp_path / "mine.tiktoken").verification

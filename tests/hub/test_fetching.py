"""Downloads, by the real clients from a server on loopback."""

import errno
import hashlib
import importlib.util
import json
import subprocess
import threading
from pathlib import Path

import huggingface_hub
import pytest
import tiktoken.load
from tiktoken_ext.openai_public import ENCODING_CONSTRUCTORS

import tokstudio
from tests.support.libraries import unverified
from tests.support.recipes import Setup, trained
from tests.support.texts import PROSE
from tokstudio import TokstudioError
from tokstudio.hub import downloader
from tokstudio.hub.addresses import HubAddress
from tokstudio.hub.failures import cause_of
from tokstudio.hub.fetching import Mirror
from tokstudio.hub.loading import loading, title_of
from tokstudio.utils.processes import start_module
from tokstudio.utils.progress import Stage, finish


@pytest.fixture
def model():
    return trained(Setup("byte-bpe"))


@pytest.fixture
def files(hub, model, tmp_path):
    """Those of the repository owner/model."""
    content = unverified(model, "huggingface", tmp_path).read_bytes()
    hub.repositories["owner/model"] = {"tokenizer.json": content}
    return hub.repositories["owner/model"]


def test_only_the_tokenizer_is_fetched_from_the_mirror_and_then_works_offline(
    hub, files, model, dead_address, monkeypatch
):
    files |= {"model.safetensors": b"weights", "tokenization_model.py": b"raise SystemExit"}
    monkeypatch.setenv("HF_ENDPOINT", dead_address)
    fetched = finish(loading("hf:owner/model", mirror=Mirror(hub.address + "/")))
    assert fetched.encode(PROSE).ids == model.encode(PROSE).ids
    assert hub.downloads == ["tokenizer.json"]
    for source in ("hf:owner/model", f"hf:{hub.address}/owner/model/tree/main"):
        assert tokstudio.load(source).encode(PROSE).ids == model.encode(PROSE).ids
        assert title_of(source) == "model"


def test_a_vocabulary_comes_with_its_merges(hub, model, tmp_path):
    folder = unverified(model, "vocab-merges", tmp_path)
    hub.repositories["owner/old"] = {path.name: path.read_bytes() for path in folder.iterdir()}
    # GPT-2's pattern, which bare files are read with, would cut this text in other places.
    text = "lowest\n\n  1,024 (lower)\n"
    assert tokstudio.load("hf:owner/old").encode(text).ids == model.encode(text).ids
    assert set(hub.downloads) == set(hub.repositories["owner/old"])


def test_a_download_reports_its_progress_and_can_be_cancelled_and_begun_again(hub, files, model):
    # The client reports after each 10 MB.
    files["tokenizer.json"] += b" " * 22_000_000
    hub.second_halves.clear()
    work = loading("hf:owner/model")
    progress = next(progress for progress in work if progress.done)
    assert (progress.stage, progress.total) == (Stage.DOWNLOADING, len(files["tokenizer.json"]))
    assert progress.done < progress.total
    work.close()
    assert not any("_read_lines" in thread.name for thread in threading.enumerate())
    hub.second_halves.set()
    assert tokstudio.load("hf:owner/model").encode(PROSE).ids == model.encode(PROSE).ids
    assert hub.downloads == ["tokenizer.json"] * 2


def test_no_network_has_its_own_message(hub, dead_address):
    with pytest.raises(TokstudioError, match=r"owner/model could not be downloaded.*open a file instead"):
        finish(loading("hf:owner/model", mirror=Mirror(dead_address)))


@pytest.mark.parametrize("name", ["owner/absent", "not a/name/at all", ""])
def test_a_missing_repository_has_its_own_message(hub, name):
    with pytest.raises(TokstudioError, match=rf"has no repository {name}.*open a file instead"):
        tokstudio.load(f"hf:{name}")


def test_a_repository_without_a_tokenizer_has_its_own_message(hub):
    hub.repositories["owner/pictures"] = {"config.json": b"{}"}
    with pytest.raises(TokstudioError, match=r"owner/pictures has no tokenizer file.*open a file instead"):
        tokstudio.load("hf:owner/pictures")


def test_a_gated_repository_says_so_and_opens_with_the_users_login(hub, files, model, monkeypatch):
    hub.logins["owner/model"] = "made-up"
    with pytest.raises(TokstudioError, match=r"owner/model is gated.*open a file instead"):
        tokstudio.load("hf:owner/model")
    monkeypatch.setenv("HF_TOKEN", "made-up")
    assert tokstudio.load("hf:owner/model").encode(PROSE).ids == model.encode(PROSE).ids


def test_a_damaged_download_has_its_own_message_and_is_fetched_again(hub, files, model):
    hub.garbles = True
    with pytest.raises(TokstudioError, match=r"owner/model .*damaged.*tokenizer\.json.*open a file instead"):
        tokstudio.load("hf:owner/model")
    hub.garbles = False
    assert tokstudio.load("hf:owner/model").encode(PROSE).ids == model.encode(PROSE).ids


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("owner/model", "say hf:owner/model"),
        ("private/notes.json", "Cannot read"),
        ("nonsense", "neither a file nor a known model"),
        ("tiktoken:nonsense", "tiktoken knows no model"),
    ],
)
def test_nothing_is_downloaded_unless_it_is_asked_for(hub, files, source, message):
    with pytest.raises(TokstudioError, match=message):
        tokstudio.load(source)
    assert hub.requests == 0


@pytest.fixture
def download_ranks(hub, model, tmp_path, monkeypatch, capsys):
    """Downloads an encoding that is registered as tiktoken's own are, and gives the lines printed."""
    content = unverified(model, "tiktoken", tmp_path).read_bytes()
    hub.repositories["owner/ranks"] = {"whole": content, "cut": content[:500]}
    monkeypatch.setenv("TIKTOKEN_CACHE_DIR", str(tmp_path / "cache"))

    def download(address, file):
        def construct():
            url = f"{address}/owner/ranks/resolve/main/{file}"
            ranks = tiktoken.load.load_tiktoken_bpe(url, hashlib.sha256(content).hexdigest())
            return {"pat_str": r"(?s).+", "mergeable_ranks": ranks, "special_tokens": {}}

        monkeypatch.setitem(ENCODING_CONSTRUCTORS, "local", construct)
        downloader.main("tiktoken", "local", str(tmp_path / "kept.tiktoken"))
        return list(map(json.loads, capsys.readouterr().out.splitlines()))

    return download


def test_ranks_are_downloaded_and_kept(hub, download_ranks, tmp_path):
    content = hub.repositories["owner/ranks"]["whole"]
    assert download_ranks(hub.address, "whole") == [["done", str(tmp_path / "kept.tiktoken")]]
    assert (tmp_path / "kept.tiktoken").read_bytes() == content


def test_ranks_that_are_damaged_or_out_of_reach_are_not_kept(hub, download_ranks, dead_address, tmp_path):
    assert download_ranks(hub.address, "cut")[-1][0] == "damaged"
    assert download_ranks(dead_address, "whole")[-1][0] == "no network"
    hub.statuses["whole"] = 429
    assert download_ranks(hub.address, "whole")[-1][0] == "rate limit"
    assert not (tmp_path / "kept.tiktoken").exists()


def test_a_revision_is_fetched_and_cached_apart_from_the_main_branch(hub, files, model, tmp_path):
    hub.repositories["owner/model@v2"] = {
        "tokenizer.json": unverified(model.at_size(260), "huggingface", tmp_path).read_bytes()
    }
    for _ in range(2):
        assert [tokstudio.load(f"hf:owner/model{at}").vocab_size for at in ("", "@v2")] == [
            model.vocab_size,
            260,
        ]
    assert len(hub.downloads) == 2
    with pytest.raises(TokstudioError, match="no revision owner/model@v3"):
        tokstudio.load("hf:owner/model@v3")


@pytest.fixture
def cache_only(hub):
    """Puts one file of a repository into the Hub's cache, as another program may."""

    def put(repository, name):
        return Path(huggingface_hub.hf_hub_download(repository, name, endpoint=hub.address))

    return put


@pytest.mark.parametrize(
    ("source", "repository"), [("xlm-r", "FacebookAI/xlm-roberta-base"), ("hf:owner/model", "owner/model")]
)
def test_a_partly_filled_cache_does_not_choose_the_file(hub, files, model, cache_only, source, repository):
    hub.repositories[repository] = files | {"vocab.txt": b"[UNK]\na\n"}
    cache_only(repository, "vocab.txt")
    assert tokstudio.load(source).encode(PROSE).ids == model.encode(PROSE).ids


def test_a_preset_takes_no_other_file_when_offline(hub, cache_only, dead_address):
    hub.repositories["FacebookAI/xlm-roberta-base"] = {"vocab.txt": b"[UNK]\na\n"}
    cache_only("FacebookAI/xlm-roberta-base", "vocab.txt")
    with pytest.raises(TokstudioError, match="cannot be reached"):
        finish(loading("xlm-r", mirror=Mirror(dead_address)))


def test_a_lone_cached_file_loads_offline_with_a_warning_and_is_completed_later(
    hub, files, model, cache_only, dead_address
):
    files |= {"tokenizer_config.json": b"{}", "config.json": b"{}"}
    folder = cache_only("owner/model", "tokenizer.json").parent
    with pytest.warns(UserWarning, match=r"may hold only tokenizer\.json.*cannot be reached"):
        offline = finish(loading("hf:owner/model", mirror=Mirror(dead_address)))
    assert offline.encode(PROSE).ids == model.encode(PROSE).ids
    tokstudio.load("hf:owner/model")
    assert {path.name for path in folder.iterdir()} == set(files)
    requests = hub.requests
    finish(loading("hf:owner/model", warn=pytest.fail))
    assert hub.requests == requests
    (folder / "config.json").unlink()
    tokstudio.load("hf:owner/model")
    assert (folder / "config.json").exists()


@pytest.mark.parametrize(
    ("page", "parts"),
    [
        ("a/b/", ("a/b", "main", "", None)),
        ("a/b?library=transformers", ("a/b", "main", "", None)),
        ("a/tree", ("a/tree", "main", "", None)),
        ("gpt2/tree/v2", ("gpt2", "v2", "", None)),
        ("a/b/tree/refs%2Fpr%2F1/sub/", ("a/b", "refs/pr/1", "sub", None)),
        ("a/b/resolve/refs/pr/1/my%20vocab.txt?download=true", ("a/b", "refs/pr/1", "", "my vocab.txt")),
        ("a/b/blob/main/sub/tokenizer_config.json#L3", ("a/b", "main", "sub", None)),
    ],
)
def test_an_address_is_read_whole(page, parts):
    assert HubAddress.parse(f"https://huggingface.co/{page}") == parts


def test_an_address_loads_its_revision_and_file(hub, files, model, tmp_path):
    files["sub/tokenizer.json"] = unverified(model.at_size(270), "huggingface", tmp_path).read_bytes()
    second = unverified(model.at_size(260), "huggingface", tmp_path).read_bytes()
    hub.repositories["owner/model@v2"] = {"tokenizer.json": second}
    for page, size in (("tree/v2", 260), ("blob/main/sub/tokenizer.json", 270)):
        assert tokstudio.load(f"hf:{hub.address}/owner/model/{page}").vocab_size == size


@pytest.mark.parametrize(
    ("file", "status", "message"),
    [
        ("tokenizer.json", 401, "valid login.*HTTP 401"),
        ("tokenizer_config.json", 403, "refuses access.*HTTP 403"),
        ("tokenizer.json", 429, "too many requests.*HTTP 429"),
        ("tokenizer.json", 500, "500 Internal Server Error"),
    ],
)
def test_a_refusal_is_named(hub, files, file, status, message):
    hub.statuses[file] = status
    with pytest.raises(TokstudioError, match=message):
        tokstudio.load("hf:owner/model")


def test_an_unknown_pattern_is_not_a_damaged_download(hub, files):
    with pytest.raises(TokstudioError, match=r"^There is no pattern called 'qwenn'"):
        tokstudio.load("hf:owner/model", pattern="qwenn")


def test_a_failed_write_is_named(hub, files):
    Path(huggingface_hub.constants.HF_HUB_CACHE).write_text("a file where the cache folder should be")
    with pytest.raises(TokstudioError, match="could not be saved"):
        tokstudio.load("hf:owner/model")
    assert cause_of(OSError(errno.ENOSPC, "No space left")) == ("not saved", "No space left")


@pytest.mark.skipif(importlib.util.find_spec("socksio") is not None, reason="SOCKS proxies work here")
def test_an_unknown_error_is_shown_as_it_is(hub, files, dead_address, monkeypatch):
    for name in ("ALL_PROXY", "all_proxy"):
        monkeypatch.setenv(name, dead_address.replace("http", "socks5"))
    with pytest.raises(TokstudioError, match=r"ImportError: .*SOCKS.*socksio"):
        tokstudio.load("hf:owner/model")


def test_a_mirror_gets_the_token_only_with_consent(hub, files, monkeypatch):
    hub.logins["owner/model"] = "made-up"
    monkeypatch.setenv("HF_TOKEN", "made-up")
    with pytest.raises(TokstudioError, match=r"gated.*token was not sent"):
        finish(loading("hf:owner/model", mirror=Mirror(hub.address)))
    assert hub.authorizations == {None}
    finish(loading("hf:owner/model", mirror=Mirror(hub.address, gets_token=True)))
    assert "Bearer made-up" in hub.authorizations


def test_a_backport_beside_the_package_does_not_hide_the_standard_library(tmp_path, monkeypatch):
    (package := tmp_path / "tokstudio").mkdir()
    (package / "__init__.py").write_text("import dataclasses")
    (package / "child.py").write_text("import sys\nprint(__name__, *sys.argv[1:])")
    (tmp_path / "dataclasses.py").write_text("raise SystemExit")
    monkeypatch.setattr("tokstudio.utils.paths.PACKAGE", package)
    output, _ = start_module("tokstudio.child", ["a"], {}, subprocess.PIPE).communicate()
    assert output.split() == [b"__main__", b"a"]


def test_named_chat_templates_are_fetched_and_the_commit_is_noted(hub, files):
    files |= {"additional_chat_templates/tool_use.jinja": b"{{ tools }}"}
    fetched = tokstudio.load("hf:owner/model")
    assert fetched.config.named_chat_templates == {"tool_use": "{{ tools }}"}
    assert (fetched.provenance.source, fetched.provenance.revision) == ("hf:owner/model", "1" * 40)

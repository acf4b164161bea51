import gc
import os
import sys
import uuid
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ.pop("PYTHONIOENCODING", None)  # The processes that tests start get the system's encoding.
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":  # There the offscreen platform finds no fonts by itself.
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
pytest.register_assert_rewrite("tests.support")
pytest_plugins = ["tests.support.real", "tests.support.hub"]

# The first example may have to compile a kernel, so no limit on time can hold.
settings.register_profile(
    "quick",
    max_examples=40,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=1000, derandomize=False)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption(
        "--require-real-tokenizers",
        action="store_true",
        help="fail, and do not skip, where a published tokenizer cannot be had",
    )
    parser.addoption("--update-manual", action="store_true", help="rewrite the outputs that the manual shows")


def pytest_configure():
    """Before the Hub's client is imported, which is when it reads its settings."""
    from tests.support.real import HUB_CACHE, TIKTOKEN_CACHE

    os.environ.update(HF_HUB_CACHE=str(HUB_CACHE), TIKTOKEN_CACHE_DIR=str(TIKTOKEN_CACHE))


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes():
    """A worker is sent the clone's path in UTF-8, which it would read in Windows's own encoding."""
    os.environ["PYTHONIOENCODING"] = "utf-8"


def pytest_collection_finish():
    """Imported modules and loaded vocabularies are millions of objects, and hardly any is garbage."""
    gc.freeze()
    gc.set_threshold(200_000)


@pytest.fixture(scope="session", autouse=True)
def own_openai_folder(tmp_path_factory):
    """Moving the whole cache folder would move the kernels too."""
    folder = tmp_path_factory.mktemp("openai")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tokstudio.hub.fetching.openai_folder", lambda: folder)
        yield folder


@pytest.fixture(scope="session", autouse=True)
def no_waiting_for_the_disk():
    """Only a power cut could show a difference. The processes that tests start still wait."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", os.fstat)
        yield


@pytest.fixture(scope="session")
def parent_of_own_folders(tmp_path_factory):
    """One for all tests, since pytest lists its numbered folders each time that it makes another."""
    return tmp_path_factory.mktemp("own")


@pytest.fixture(autouse=True)
def own_folders(parent_of_own_folders, monkeypatch):
    """They do not exist yet, as for a new user. The kernel cache stays: filling a new one is slow."""
    folder = parent_of_own_folders / uuid.uuid4().hex[:12]
    for name in ("CONFIG", "DATA", "LOG"):
        monkeypatch.setenv(f"TOKSTUDIO_{name}_DIR", str(folder / name))


@pytest.fixture(scope="session", autouse=True)
def no_test_compiles_a_kernel_twice():
    """A second signature would be compiled on first use, and freeze the window for seconds."""
    yield
    from tests.support.kernels import signatures

    assert {name: found for name, found in signatures().items() if len(found) > 1} == {}

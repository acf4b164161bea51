"""Session fixtures for published tokenizers. A test skips where the one it needs cannot be had.

Each is loaded once and shared, so a test must not change it.
"""

import functools
import shutil
import sys
from pathlib import Path

import pytest

import tokstudio
from scripts.fetch_test_tokenizers import FILES, FOLDER, LLAMA_CPP, MISTRAL_COMMON
from tests.support.mistral import TEKKEN_MODULE, tekken_module
from tokstudio.formats.opening import FOLDER_FILES, USUAL_NAMES
from tokstudio.hub.addresses import HubAddress
from tokstudio.hub.fetching import fetch_from_hub
from tokstudio.utils.progress import finish

TIKTOKEN_CACHE = FOLDER / "tiktoken-cache"
HUB_CACHE = FOLDER / "hub"
ON_THE_HUB = {
    "gpt-2": ("openai-community/gpt2", "tokenizer.json"),
    "smollm2": ("HuggingFaceTB/SmolLM2-135M-Instruct", "tokenizer.json"),
    "bert-base-uncased": ("google-bert/bert-base-uncased", "tokenizer.json"),
    "bert-multilingual": ("google-bert/bert-base-multilingual-cased", "tokenizer.json"),
    "xlm-r": ("FacebookAI/xlm-roberta-base", "tokenizer.json"),
    "t5": ("google-t5/t5-small", "tokenizer.json"),
    "t5-spiece": ("google-t5/t5-small", "spiece.model"),
}
MODEL_FOLDERS = (
    "openai-community/gpt2",
    "FacebookAI/roberta-base",
    "google-bert/bert-base-uncased",
    "google-t5/t5-small",
    "openai/whisper-tiny",
    "FacebookAI/xlm-roberta-base",
    "sentence-transformers/all-mpnet-base-v2",
    "HuggingFaceTB/SmolLM2-135M-Instruct",
)
REAL = (*FILES, *ON_THE_HUB)


@pytest.fixture(scope="session")
def real_file(pytestconfig, tmp_path_factory):
    """A function from a name in REAL to its file.

    Ask for cl100k or o200k before loading `gpt-4` or `gpt-4o` by name: tiktoken downloads what it lacks.
    """

    @functools.cache
    def path_or_reason(name):
        if name in FILES:
            return FILES[name].path if FILES[name].is_whole() else "Run scripts/fetch_test_tokenizers.py."
        repository, file = ON_THE_HUB[name]
        try:
            fetched = finish(fetch_from_hub(HubAddress(repository, file=file))).file
            # By itself, so that it does not matter which of its folder's files are cached.
            return Path(shutil.copy(fetched, tmp_path_factory.mktemp(name)))
        except tokstudio.TokstudioError as error:
            return str(error)

    def path_of(name):
        if not isinstance(found := path_or_reason(name), Path):
            _give_up(pytestconfig, name, found)
        return found

    return path_of


@pytest.fixture(scope="session")
def real_folder(pytestconfig):
    """A function from a repository to a folder of its tokenizer's files."""
    from huggingface_hub import errors, snapshot_download

    @functools.cache
    def folder_of(repository):
        fetch = functools.partial(
            snapshot_download,
            repository,
            cache_dir=FOLDER / "folders",
            allow_patterns=[*USUAL_NAMES, *FOLDER_FILES],
        )
        for is_offline in (True, False):
            try:
                return Path(fetch(local_files_only=is_offline))
            except (OSError, errors.HfHubHTTPError) as error:
                reason = error
        return _give_up(pytestconfig, repository, reason)

    return folder_of


@pytest.fixture(scope="session")
def llama_cpp_files(pytestconfig):
    """The folder of llama.cpp's GGUF vocabularies, with its chat templates in templates/."""
    if not LLAMA_CPP.is_dir():
        _give_up(pytestconfig, "llama.cpp", "Run scripts/fetch_test_tokenizers.py.")
    return LLAMA_CPP


@pytest.fixture(scope="session")
def mistral_files(pytestconfig):
    """The folder of the tokenizers that come with mistral-common."""
    if not MISTRAL_COMMON.is_dir():
        _give_up(pytestconfig, "mistral-common", "Run scripts/fetch_test_tokenizers.py.")
    return MISTRAL_COMMON / "mistral_common" / "data"


@pytest.fixture
def importable_tekken(mistral_files, monkeypatch):
    """For running the snippet of a tekken.json."""
    monkeypatch.setitem(sys.modules, TEKKEN_MODULE, tekken_module())


@pytest.fixture(scope="session")
def llama_tokenize(pytestconfig):
    """The path of llama.cpp's llama-tokenize."""
    if not (program := shutil.which("llama-tokenize", path=FOLDER.parent / "llama.cpp" / "bin")):
        _give_up(pytestconfig, "llama-tokenize", "scripts/test installs it where micromamba is present.")
    return program


def _give_up(pytestconfig, name, reason):
    give_up = pytest.fail if pytestconfig.getoption("require_real_tokenizers") else pytest.skip
    give_up(f"The tokenizer {name} is not here. {reason}")


@pytest.fixture(scope="session")
def real_tokenizer(real_file):
    """A function from a name in REAL to the loaded tokenizer."""
    return functools.cache(lambda name: tokstudio.load(real_file(name)))


@pytest.fixture(scope="session")
def folder_tokenizers(real_folder):
    """A function from a repository to its folder as tokstudio and as transformers load it."""
    from transformers import AutoTokenizer

    # Only one, SmolLM2, is asked for often, and the others are large.
    @functools.lru_cache(maxsize=1)
    def both(repository):
        return tokstudio.load(real_folder(repository)), AutoTokenizer.from_pretrained(real_folder(repository))

    return both

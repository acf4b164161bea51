import pytest

from tests.support.recipes import SPECIALS, Setup, trained
from tokstudio.shards import units


@pytest.fixture(scope="session")
def model():
    return trained(Setup("byte-bpe")).with_special_tokens(SPECIALS).with_config(eos_token="<|endoftext|>")


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(units, "BATCH_BYTES", 20_000)
    monkeypatch.setattr("tokstudio.utils.text_files.CHUNK_SIZE", 7_000)

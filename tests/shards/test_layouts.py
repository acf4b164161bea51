import io
import json
import struct
from pathlib import Path

import numpy as np
import pytest

import tokstudio
from tests.support.shards import DOCUMENTS, contents
from tokstudio.shards.layouts import LARGEST_INT32, LAYOUTS, megatron_index

SAMPLE = Path(__file__).parent.parent / "samples" / "shards-manifest-v1.json"
TEXTS = ["\x01\x02\x03", "\x04\x05"]


@pytest.fixture(scope="module")
def plain():
    """Its ids are bytes."""
    return tokstudio.train(["low"], merges=0)


@pytest.fixture(scope="module")
def wide(plain):
    return plain.with_special_tokens(["<end>"], reserved=65_280)


def npy(dtype, ids):
    np.save(stream := io.BytesIO(), np.array(ids, dtype))
    return stream.getvalue()


def llm_c(magic, version, count):
    return struct.pack("<256i", magic, version, count, *[0] * 253)


def written(tokenizer, folder, layout, **options):
    tokstudio.tokenize(tokenizer, TEXTS, folder / layout, layout, **options)
    return [data for name, data in sorted(contents(folder / layout).items()) if name != "manifest.json"]


def test_each_layout_has_the_bytes_that_its_loader_reads(plain, tmp_path):
    ids = struct.pack("<5H", 1, 2, 3, 4, 5)
    index = b"MMIDIDX\0\0" + struct.pack("<QBQQ2i2q3q", 1, 8, 2, 3, 3, 2, 0, 6, 0, 1, 2)
    assert written(plain, tmp_path, "npy", shard_tokens=4) == [npy("<u2", [1, 2, 3, 4]), npy("<u2", [5])]
    assert written(plain, tmp_path, "nanogpt", shard_tokens=5) == [ids]
    assert written(plain, tmp_path, "llm.c") == [llm_c(20240520, 1, 5) + ids]
    assert written(plain, tmp_path, "megatron") == [ids, index]


def test_a_large_vocabulary_takes_32_bits_or_is_refused(wide, tmp_path):
    listed = [1, 2, 3, 65_536, 4, 5, 65_536]
    ids, last = struct.pack("<7I", *listed), {"separator": wide.vocabulary.pieces[65_536]}
    index = b"MMIDIDX\0\0" + struct.pack("<QBQQ2i2q3q", 1, 4, 2, 3, 4, 3, 0, 16, 0, 1, 2)
    assert written(wide, tmp_path, "npy", **last) == [npy("<u4", listed)]
    assert written(wide, tmp_path, "megatron", **last) == [ids, index]
    with pytest.warns(UserWarning, match="C loader"):
        assert written(wide, tmp_path, "llm.c", **last) == [llm_c(20240801, 7, 7) + ids]
    with pytest.raises(tokstudio.TokstudioError, match="run to 65,536"):
        written(wide, tmp_path, "nanogpt")
    assert not (tmp_path / "nanogpt").exists()
    assert LAYOUTS["nanogpt"].dtype_for(65_536) == LAYOUTS["megatron"].dtype_for(65_499) == "uint16"
    assert LAYOUTS["megatron"].dtype_for(65_500) == "int32"


@pytest.mark.parametrize("shard_tokens", [1, 3, 700])
def test_megatron_shards_hold_whole_documents(plain, tmp_path, shard_tokens):
    texts = ["", "abc", "", *DOCUMENTS[:12], "", ""]
    manifest, found = tokstudio.tokenize(plain, texts, tmp_path, "megatron", shard_tokens), []
    for shard in manifest.shards:
        ids, index = np.fromfile(path := tmp_path / shard.name, "<u2"), path.with_suffix(".idx").read_bytes()
        lengths = np.frombuffer(index, "<i4", shard.documents, 34)
        found += [plain.decode(part) for part in np.split(ids, np.cumsum(lengths)[:-1])]
        assert len(ids) - lengths[lengths > 0][-1] < shard_tokens
        assert len(ids) >= shard_tokens or shard is manifest.shards[-1]
    assert found == texts


def test_a_document_too_long_for_one_megatron_sequence_takes_two():
    fields = struct.unpack("<9sQBQQ3i3q3q", megatron_index("uint16", np.array([LARGEST_INT32 + 5, 2])))
    assert fields[3:] == (3, 3, LARGEST_INT32, 5, 2, 0, 2 * LARGEST_INT32, 2 * LARGEST_INT32 + 10, 0, 2, 3)


def test_a_manifest_of_version_1_is_still_written_and_recognized(plain, tmp_path):
    tokstudio.tokenize(plain, TEXTS, tmp_path, shard_tokens=4)
    assert json.loads((tmp_path / "manifest.json").read_bytes()) == json.loads(SAMPLE.read_bytes())
    (tmp_path / "manifest.json").write_bytes(SAMPLE.read_bytes())
    assert tokstudio.tokenize(plain, TEXTS, tmp_path, shard_tokens=4).tokens == 5

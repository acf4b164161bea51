"""The file layouts of shards. All are little-endian."""

import io
import struct
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tokstudio.utils.arrays import Int64Array, bounds_of

LARGEST_INT32 = 2**31 - 1


def _no_header(dtype: str, tokens: int) -> bytes:
    return b""


def _npy_header(dtype: str, tokens: int) -> bytes:
    header = io.BytesIO()
    described = {"descr": stored_type(dtype).str, "fortran_order": False, "shape": (tokens,)}
    np.lib.format.write_array_header_1_0(header, described)
    return header.getvalue()


def _llm_c_header(dtype: str, tokens: int) -> bytes:
    magic, version = (20240520, 1) if dtype == "uint16" else (20240801, 7)
    return struct.pack("<3i", magic, version, tokens).ljust(1024, b"\0")


def megatron_index(dtype: str, lengths: Int64Array) -> bytes:
    """A document is one sequence, or several if its length does not fit 32 bits."""
    boundaries = bounds_of(np.maximum(1, -(-lengths // LARGEST_INT32)))
    sequences = np.full(boundaries[-1], LARGEST_INT32, np.int64)
    sequences[boundaries[1:] - 1] = lengths - (np.diff(boundaries) - 1) * LARGEST_INT32
    offsets = bounds_of(sequences)[:-1] * stored_type(dtype).itemsize
    code = 8 if dtype == "uint16" else 4
    header = struct.pack("<9sQBQQ", b"MMIDIDX", 1, code, len(sequences), len(boundaries))
    arrays = sequences.astype("<i4"), offsets.astype("<i8"), boundaries.astype("<i8")
    return b"".join([header, *(each.tobytes() for each in arrays)])


def stored_type(dtype: str) -> np.dtype[np.integer]:
    return np.dtype(dtype).newbyteorder("<")


@dataclass(frozen=True)
class Layout:
    name: str
    suffix: str
    wide_type: str | None
    """The type of the ids of a vocabulary that is too large for 16 bits."""
    header: Callable[[str, int], bytes] = _no_header
    """From the type and the number of the ids. Its length does not depend on the number."""
    largest_narrow_vocabulary: int = 1 << 16
    has_index: bool = False
    """Whether an .idx file lists each shard's documents, which then cannot straddle shards."""

    def dtype_for(self, vocab_size: int) -> str | None:
        """None if it cannot hold the ids."""
        return "uint16" if vocab_size <= self.largest_narrow_vocabulary else self.wide_type


LAYOUTS = {
    layout.name: layout
    for layout in (
        Layout("npy", ".npy", "uint32", _npy_header),
        Layout("nanogpt", ".bin", None),
        Layout("llm.c", ".bin", "uint32", _llm_c_header),
        Layout("megatron", ".bin", "int32", largest_narrow_vocabulary=65_499, has_index=True),
    )
}

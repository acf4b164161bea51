"""Mixes the bits of a number.

numba's signed arithmetic must not overflow, or LLVM may compile it to anything.
"""

import numpy as np

from tokstudio.kernels.jit import helper

_MIXER = 0x2545F4914F6CDD1D


@helper
def mixed(number: int, added: int) -> int:
    """number * a large odd constant + added, in 64 bits. Its high bits depend on all of the number's."""
    return int(np.int64(np.uint64(number) * np.uint64(_MIXER) + np.uint64(added)))

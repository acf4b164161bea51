"""Turns plain functions into numba kernels, on first use, so that importing them costs nothing.

Kernels release the GIL and never allocate. Without allocation numba needs no reference counts, which
would otherwise dominate every call that passes a tuple of arrays.
"""

import functools
import hashlib
import importlib.util
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from tokstudio.utils import paths
from tokstudio.utils.libraries import load_library

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_lock = threading.Lock()
_unregistered_helpers: list[Callable[..., Any]] = []


def helper(function: F) -> F:
    """A function that kernels call."""
    _unregistered_helpers.append(function)
    return function


def kernel(function: F) -> F:
    """A function that Python calls."""
    return cast(F, Kernel(function))


def prefetch(array: Any, index: int) -> None:
    """In a kernel, asks the processor to start loading `array.flat[index]`."""


def eight_bytes(text: Any, position: int) -> int:
    """Those from this position on, as one number with the first byte lowest."""
    return int.from_bytes(text[position : position + 8], "little", signed=True)


class Kernel:
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def __call__(self, *arguments: Any) -> Any:
        return self.compiled(*arguments)

    @property
    def _numba_type_(self) -> Any:
        """Lets one kernel call another."""
        return self.compiled._numba_type_

    @functools.cached_property
    def compiled(self) -> Any:
        with _lock:
            numba = _numba()
            while _unregistered_helpers:
                numba.extending.register_jitable(forceinline=True, **_OPTIONS)(_unregistered_helpers.pop())
            # numba reads the folder here, once. Other users of numba in this process keep theirs.
            usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(kernel_folder())
            try:
                return numba.njit(nogil=True, cache=True, no_cfunc_wrapper=True, **_OPTIONS)(self._function)
            finally:
                numba.config.CACHE_DIR = usual


@functools.cache
def kernel_folder() -> Path:
    """The cache of compiled kernels, named after the content of this package.

    numba itself notices a change only in a kernel's own file, not in the files of its helpers.
    """
    sources = [path.read_bytes() for path in sorted((paths.PACKAGE / "kernels").rglob("*.py"))]
    compiler = importlib.util.find_spec("numba")
    assert compiler and compiler.origin
    version = _digest((sources, Path(compiler.origin).stat().st_mtime_ns))
    return paths.cache_folder() / "kernels" / _digest((paths.PACKAGE, sys.prefix)) / version


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]


@functools.cache
def _numba() -> Any:
    numba = load_library("numba")
    from llvmlite import ir
    from numba.core import cgutils

    def emit_prefetch(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(signature.args[0])(context, builder, arguments[0])
        address = builder.bitcast(builder.gep(array.data, [arguments[1]]), cgutils.voidptr_t)
        word = ir.IntType(32)
        shape = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
        instruction = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        builder.call(instruction, [address, word(0), word(3), word(1)])
        return context.get_dummy_value()

    def emit_load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(signature.args[0])(context, builder, arguments[0])
        address = builder.bitcast(builder.gep(array.data, [arguments[1]]), ir.IntType(64).as_pointer())
        loaded = builder.load(address, align=1)
        return loaded if sys.byteorder == "little" else builder.bswap(loaded)

    numba.extending.type_callable(eight_bytes)(lambda context: lambda text, position: numba.types.int64)
    numba.extending.lower_builtin(eight_bytes, numba.types.Array, numba.types.Integer)(emit_load)
    numba.extending.type_callable(prefetch)(lambda context: lambda array, index: numba.types.none)
    numba.extending.lower_builtin(prefetch, numba.types.Array, numba.types.Integer)(emit_prefetch)
    return numba

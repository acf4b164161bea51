"""Turns plain functions into kernels, on first use, so that importing them costs nothing.

Kernels release the GIL and never allocate. Without allocation numba needs no reference counts, which
would otherwise dominate every call that passes a tuple of arrays. Their machine code then needs nothing of
numba either, which takes most of a second to start and is imported only to compile.
"""

import functools
import sys
import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast

from tokstudio.kernels.native import cache
from tokstudio.kernels.native.arguments import expected_types, signature_of
from tokstudio.kernels.native.machine_code import Entry, MachineCode
from tokstudio.utils.libraries import load_library

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_lock = threading.RLock()
_registrations: list[Callable[[Any], object]] = []
"""What numba has yet to be told. Each takes the numba module."""


def helper(function: F) -> F:
    """A function that kernels call."""
    _registrations.append(
        lambda numba: numba.extending.register_jitable(forceinline=True, **_OPTIONS)(function)
    )
    return function


def kernel(function: F) -> F:
    """A function that Python calls, with arrays, numbers and tuples of them. It may return numbers."""
    return cast(F, Kernel(function))


def intrinsic(result: str, emit: Callable[[Any, Any, Any, Any], Any]) -> Callable[[F], F]:
    """In a kernel, the function is replaced by what `emit(context, builder, signature, arguments)` builds.

    `result` names a type in `numba.types`.
    """

    def register(function: F, numba: Any) -> None:
        typer = functools.wraps(function)(lambda *arguments: getattr(numba.types, result))
        numba.extending.type_callable(function)(lambda context: typer)
        numba.extending.lower_builtin(function, numba.types.VarArg(numba.types.Any))(emit)

    def decorate(function: F) -> F:
        _registrations.append(functools.partial(register, function))
        return function

    return decorate


class Kernel:
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self.loaded: dict[str, Entry] = {}
        """By signature."""
        self._entries: list[tuple[Entry, tuple[object, ...]]] = []

    def __call__(self, *arguments: Any) -> Any:
        for entry, expected in self._entries:
            if (result := entry(expected, arguments)) is not expected:
                return result
        entry, expected = self._entry_for(arguments), expected_types(arguments)
        result = entry(expected, arguments)
        if result is expected:
            raise TypeError(f"{self._function.__name__} cannot take {signature_of(arguments)}")
        self._entries.append((entry, expected))
        return result

    def _entry_for(self, arguments: tuple[Any, ...]) -> Entry:
        signature = signature_of(arguments)
        with _lock:
            if signature not in self.loaded:
                path = cache.path_for(self._function, signature)
                code = cache.read(path)
                if code is None:
                    code = self._compile(arguments)
                    cache.write(path, code)
                self.loaded[signature] = code.load()
            return self.loaded[signature]

    def _compile(self, arguments: tuple[Any, ...]) -> MachineCode:
        dispatcher = self._dispatcher()
        from tokstudio.kernels.native.compiling import compile_for

        return compile_for(dispatcher, arguments)

    @property
    def _numba_type_(self) -> Any:
        """Lets one kernel call another."""
        return self._dispatcher()._numba_type_

    def _dispatcher(self) -> Any:
        numba = load_library("numba")
        while _registrations:
            _registrations.pop()(numba)
        return self._jitted

    @functools.cached_property
    def _jitted(self) -> Any:
        jit = load_library("numba").njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS)
        return jit(self._function)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.gep(array.data, [arguments[1]])


def _emit_prefetch(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    from llvmlite import ir
    from numba.core import cgutils

    address = builder.bitcast(_address(context, builder, signature, arguments), cgutils.voidptr_t)
    word = ir.IntType(32)
    shape = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
    instruction = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
    builder.call(instruction, [address, word(0), word(3), word(1)])
    return context.get_dummy_value()


def _emit_load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    from llvmlite import ir

    address = builder.bitcast(_address(context, builder, signature, arguments), ir.IntType(64).as_pointer())
    loaded = builder.load(address, align=1)
    return loaded if sys.byteorder == "little" else builder.bswap(loaded)


@intrinsic("none", _emit_prefetch)
def prefetch(array: Any, index: int) -> None:
    """In a kernel, asks the processor to start loading `array.flat[index]`."""


@intrinsic("int64", _emit_load)
def eight_bytes(text: Any, position: int) -> int:
    """Those from this position on, as one number with the first byte lowest."""
    return int.from_bytes(text[position : position + 8], "little", signed=True)

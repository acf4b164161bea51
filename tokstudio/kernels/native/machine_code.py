"""A compiled kernel, and how llvmlite links it into this process."""

import ctypes
import functools
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from tokstudio.utils.libraries import load_library

Entry: TypeAlias = Callable[[tuple[object, ...], tuple[Any, ...]], Any]
"""Takes `expected_types` and the arguments. If they do not match, it returns the former and runs nothing."""

ENTRY_NAME = "tokstudio_entry"
_ENTRY_TYPE = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.py_object, ctypes.py_object)


class MachineCode(NamedTuple):
    object_files: list[bytes]
    imports: list[str]
    """The functions that it needs from the process, such as Python's."""

    def can_link(self) -> bool:
        """LLVM ends the process if it misses a symbol, so ask first."""
        _empty_engine()  # The first engine makes the process's own symbols known to LLVM.
        return all(map(_llvm().address_of_symbol, self.imports))

    def load(self) -> Entry:
        # With an engine each, the symbols of two kernels cannot clash.
        engine = _empty_engine()
        for object_file in self.object_files:
            engine.add_object_file(_llvm().ObjectFileRef.from_data(object_file))
        engine.finalize_object()
        entry = _ENTRY_TYPE(engine.get_function_address(ENTRY_NAME))
        # The code is never freed, as a thread may still be running it when Python exits.
        engine.detach()
        return entry


@functools.cache
def processor() -> str:
    llvm = _llvm()
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list them on every system. numba then uses none.
        features = ""
    return f"{llvm.get_process_triple()} {llvm.get_host_cpu_name()} {features}"


def _empty_engine() -> Any:
    llvm = _llvm()
    module = llvm.parse_assembly("")
    module.triple = llvm.get_process_triple()
    machine = llvm.Target.from_triple(module.triple).create_target_machine(jit=True)
    return llvm.create_mcjit_compiler(module, machine)


@functools.cache
def _llvm() -> Any:
    llvm = load_library("llvmlite.binding")
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm

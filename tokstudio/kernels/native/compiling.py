"""Compiles a kernel with numba, and builds the entry point through which Python calls it.

numba's own entry point needs numba in the process. This one checks and unpacks the arguments, releases the
GIL and packs the result with Python's C API alone.
"""

import itertools
from typing import Any

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba.core import cgutils

from tokstudio.kernels.native.machine_code import ENTRY_NAME, MachineCode

types: Any = numba.types  # Its stubs lack half of what is used here.

_OBJECT = cgutils.voidptr_t
_INT, _LONG_LONG, _SIZE, _DOUBLE = ir.IntType(32), ir.IntType(64), cgutils.intp_t, ir.DoubleType()
_HEADER = ir.ArrayType(ir.IntType(8), object.__basicsize__ - tuple.__itemsize__)
_PY_OBJECT = ir.LiteralStructType([_HEADER, _OBJECT])
"""Its last field is the class."""
_PY_ARRAY = ir.LiteralStructType(
    [_PY_OBJECT, _OBJECT, _INT, _SIZE.as_pointer(), _SIZE.as_pointer(), _OBJECT, _OBJECT, _INT]
)
"""NumPy's `PyArrayObject_fields`, which is part of its ABI."""
_DATA, _DIMENSIONS, _SHAPE, _STRIDES, _BASE, _DTYPE, _FLAGS = range(1, 8)
_C_CONTIGUOUS, _F_CONTIGUOUS, _WRITEABLE = 0x1, 0x2, 0x400
_PY_EQ = 2


def compile_for(dispatcher: Any, arguments: tuple[Any, ...]) -> MachineCode:
    # numba would take a large int as unsigned, which the signature does not tell apart.
    signature = tuple(numba.typeof(0 if type(value) is int else value) for value in arguments)
    dispatcher.compile(signature)
    compiled = dispatcher.overloads[signature]
    library = compiled.library
    if library.has_dynamic_globals:
        raise TypeError(f"{dispatcher.__name__} uses a global by its address. Pass it as an argument.")
    entry = llvm.parse_assembly(str(_EntryPoint(compiled).module))
    entry.verify()
    imports = {
        symbol.name
        for module in (library._final_module, entry)
        for symbol in (*module.functions, *module.global_variables)
        if symbol.is_declaration and not symbol.name.startswith("llvm.")
    }
    return MachineCode(
        [library._get_compiled_object(), library.codegen._tm.emit_object(entry)],
        sorted(imports - {compiled.fndesc.llvm_func_name}),
    )


class _EntryPoint:
    def __init__(self, compiled: Any) -> None:
        self._context = context = compiled.target_context
        self.module = context.create_module("entry")
        function = ir.Function(self.module, ir.FunctionType(_OBJECT, [_OBJECT, _OBJECT]), ENTRY_NAME)
        self._expected, given = function.args
        self._expected_index = itertools.count()
        self._builder = builder = ir.IRBuilder(function.append_basic_block())
        self._mismatch = function.append_basic_block()
        with builder.goto_block(self._mismatch):
            builder.ret(self._build_value("O", [self._expected]))

        kernel = compiled.fndesc
        self._require_class(given)
        arguments = self._unpack_items(kernel.argtypes, given)
        with cgutils.if_unlikely(
            builder, cgutils.is_not_null(builder, self._call("PyErr_Occurred", _OBJECT))
        ):
            builder.ret(_OBJECT(None))
        shape = context.call_conv.get_function_type(kernel.restype, kernel.argtypes)
        callee = ir.Function(self.module, shape, kernel.llvm_func_name)
        thread = self._call("PyEval_SaveThread", _OBJECT)
        status, result = context.call_conv.call_function(
            builder, callee, kernel.restype, kernel.argtypes, arguments
        )
        self._call("PyEval_RestoreThread", ir.VoidType(), thread)
        with cgutils.if_unlikely(builder, status.is_error):
            python = context.get_python_api(builder)
            python.err_set_string("PyExc_RuntimeError", f"The kernel {kernel.qualname} raised an exception")
            builder.ret(_OBJECT(None))
        builder.ret(self._pack(kernel.restype, result))

    def _call(self, name: str, result: Any, *arguments: Any) -> Any:
        shape = ir.FunctionType(result, [argument.type for argument in arguments])
        return self._builder.call(cgutils.get_or_insert_function(self.module, shape, name), arguments)

    def _field(self, value: Any, structure: Any, index: int) -> Any:
        fields = self._builder.bitcast(value, structure.as_pointer())
        return self._builder.load(cgutils.gep_inbounds(self._builder, fields, 0, index))

    def _require_equal(self, found: Any, wanted: Any) -> None:
        matching = self._builder.append_basic_block()
        self._builder.cbranch(self._builder.icmp_unsigned("==", found, wanted), matching, self._mismatch)
        self._builder.position_at_end(matching)

    def _next_expected(self) -> Any:
        return self._call("PyTuple_GetItem", _OBJECT, self._expected, _SIZE(next(self._expected_index)))

    def _require_class(self, value: Any) -> None:
        self._require_equal(self._field(value, _PY_OBJECT, 1), self._next_expected())

    def _unpack_items(self, kinds: Any, value: Any) -> list[Any]:
        self._require_equal(self._call("PyTuple_Size", _SIZE, value), _SIZE(len(kinds)))
        return [
            self._unpack(kind, self._call("PyTuple_GetItem", _OBJECT, value, _SIZE(index)))
            for index, kind in enumerate(kinds)
        ]

    def _unpack(self, kind: Any, value: Any) -> Any:
        self._require_class(value)
        if isinstance(kind, types.BaseTuple):
            return self._context.make_tuple(self._builder, kind, self._unpack_items(kind, value))
        if isinstance(kind, types.Array):
            return self._unpack_array(kind, value)
        if kind == types.none:
            return self._context.get_dummy_value()
        if isinstance(kind, types.Boolean):
            return cgutils.is_not_null(self._builder, self._call("PyObject_IsTrue", _INT, value))
        if isinstance(kind, types.Float):
            number = self._call("PyFloat_AsDouble", _DOUBLE, value)
            return self._builder.fptrunc(number, self._context.get_value_type(kind))
        reader = "PyLong_AsLongLong" if kind.signed else "PyLong_AsUnsignedLongLongMask"
        return self._builder.trunc(self._call(reader, _LONG_LONG, value), self._context.get_value_type(kind))

    def _unpack_array(self, kind: Any, value: Any) -> Any:
        context, builder = self._context, self._builder
        dtype = self._field(value, _PY_ARRAY, _DTYPE)
        same = self._call("PyObject_RichCompareBool", _INT, dtype, self._next_expected(), _INT(_PY_EQ))
        self._require_equal(same, _INT(1))
        self._require_equal(self._field(value, _PY_ARRAY, _DIMENSIONS), _INT(kind.ndim))
        checked = _WRITEABLE | _C_CONTIGUOUS | (0 if kind.layout == "C" else _F_CONTIGUOUS)
        wanted = _WRITEABLE * kind.mutable | {"C": _C_CONTIGUOUS, "F": _F_CONTIGUOUS, "A": 0}[kind.layout]
        self._require_equal(builder.and_(self._field(value, _PY_ARRAY, _FLAGS), _INT(checked)), _INT(wanted))
        shape, strides = (
            [builder.load(builder.gep(sizes, [_SIZE(axis)])) for axis in range(kind.ndim)]
            for sizes in (self._field(value, _PY_ARRAY, _SHAPE), self._field(value, _PY_ARRAY, _STRIDES))
        )
        array = context.make_array(kind)(context, builder)
        data = builder.bitcast(self._field(value, _PY_ARRAY, _DATA), array.data.type)
        item_size = context.get_abi_sizeof(context.get_data_type(kind.dtype))
        context.populate_array(
            array, data=data, shape=shape, strides=strides, itemsize=item_size, meminfo=None
        )
        return array._getvalue()

    def _pack(self, kind: Any, value: Any) -> Any:
        context, builder, kind = self._context, self._builder, types.unliteral(kind)
        if kind == types.none:
            return self._build_value("", [])
        if isinstance(kind, types.BaseAnonymousTuple):
            items = [self._pack(item, builder.extract_value(value, index)) for index, item in enumerate(kind)]
            return self._build_value(f"({'N' * len(items)})", items)
        if isinstance(kind, types.Boolean):
            return context.get_python_api(builder).bool_from_bool(value)
        if isinstance(kind, types.Integer):
            widen = builder.sext if kind.signed else builder.zext
            return self._build_value("L" if kind.signed else "K", [widen(value, _LONG_LONG)])
        if isinstance(kind, types.Float):
            return self._build_value("d", [builder.fpext(value, _DOUBLE)])
        raise TypeError(f"A kernel returns numbers or a plain tuple of them, not {kind}")

    def _build_value(self, form: str, values: list[Any]) -> Any:
        shape = ir.FunctionType(_OBJECT, [_OBJECT], var_arg=True)
        build = cgutils.get_or_insert_function(self.module, shape, "Py_BuildValue")
        return self._builder.call(build, [self._context.insert_const_string(self.module, form), *values])

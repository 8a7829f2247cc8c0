"""Several floats as one value of compiled code, held in vector registers.

numba does not vectorise a short loop of fixed length inside another, so these few operations
are spelled out for LLVM. A table is a C-contiguous array of shape (n, LANES) and type float64,
or of shape (n, SINGLE_LANES) and type float32.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from skgraph._algorithms.core.bits import call_llvm, splat

LANES, SINGLE_LANES = 16, 8
_INT = ir.IntType(32)
_VECTORS = {
    types.float64: ir.VectorType(ir.DoubleType(), LANES),
    types.float32: ir.VectorType(ir.FloatType(), SINGLE_LANES),
}


def aligned_zeros(shape: tuple[int, ...], dtype: type) -> np.ndarray:
    """Zeros that start on a page of memory."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    room = np.zeros(size + 4096, np.uint8)
    skip = -room.ctypes.data % 4096
    return room[skip : skip + size].view(dtype).reshape(shape)


def tables(n_tables: int, n_rows: int) -> np.ndarray:
    return aligned_zeros((n_tables, n_rows, LANES), np.float64)


class _Lanes(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(name=f"Lanes({dtype})")


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTORS[numba_type.dtype])


def _row(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """A row given as a tuple is their sum, whose constant terms LLVM can take out of a loop."""
    table_type, row_type = signature.args[:2]
    table = context.make_array(table_type)(context, builder, arguments[0])
    terms = [(arguments[1], row_type)]
    if isinstance(row_type, types.BaseTuple):
        terms = list(zip(cgutils.unpack_tuple(builder, arguments[1]), row_type))
    address = builder.bitcast(table.data, _VECTORS[table_type.dtype].as_pointer())
    row = cgutils.intp_t(0)
    for term in terms:
        step = context.cast(builder, *term, types.intp)
        address, row = builder.gep(address, [step]), builder.add(row, step)
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, row, builder.extract_value(table.shape, 0))
    return address


@intrinsic
def load(typing: Any, table: Any, row: Any) -> Any:
    return _Lanes(table.dtype)(table, row), lambda c, b, s, a: b.load(_row(c, b, s, a), align=4)


@intrinsic
def store(typing: Any, table: Any, row: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _row(context, builder, signature, arguments), align=4)

    return types.void(table, row, lanes), generate


def _shuffle(builder: Any, first: Any, second: Any, positions: Any) -> Any:
    order = ir.Constant(ir.VectorType(_INT, len(positions)), list(positions))
    return builder.shuffle_vector(first, second, order)


@intrinsic
def filled(typing: Any, value: Any) -> Any:
    """The same number in every lane."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return splat(builder, arguments[0], _VECTORS[value].count)

    return _Lanes(value)(value), generate


@intrinsic
def only(typing: Any, bits: Any, lanes: Any) -> Any:
    """Zero in the lanes whose bit is not set."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        mask = builder.bitcast(arguments[0], ir.VectorType(ir.IntType(1), arguments[1].type.count))
        return builder.select(mask, arguments[1], arguments[1].type(None))

    return lanes(types.Integer(f"uint{_VECTORS[lanes.dtype].count}"), lanes), generate


@intrinsic
def multiply_add(typing: Any, a: Any, b: Any, c: Any) -> Any:
    """a × b + c, as one instruction where the processor has it."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = arguments[0].type
        name = f"llvm.fmuladd.v{vector.count}f{a.dtype.bitwidth}"
        return call_llvm(builder, name, vector, arguments)

    return a(a, b, c), generate


@intrinsic
def clipped(typing: Any, lanes: Any, low: Any, high: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = arguments[0]
        for order, bound in zip("><", arguments[1:]):
            vector = builder.select(builder.fcmp_ordered(order, vector, bound), vector, bound)
        return vector

    return lanes(lanes, low, high), generate


@intrinsic
def total(typing: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = arguments[0]
        while width := vector.type.count // 2:
            halves = (_shuffle(builder, vector, vector, range(i, i + width)) for i in (0, width))
            vector = builder.fadd(*halves)
        return builder.extract_element(vector, _INT(0))

    return lanes.dtype(lanes), generate


@intrinsic
def totals(typing: Any, several: Any) -> Any:
    """Lane i is the total of item i of a tuple of eight float32 lanes."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        level = cgutils.unpack_tuple(builder, arguments[0])
        # Each round merges two vectors into one. Only the last crosses the halves, which is slow.
        within = (0, 2, 8, 10, 4, 6, 12, 14), (1, 3, 9, 11, 5, 7, 13, 15)
        across = (0, 1, 2, 3, 8, 9, 10, 11), (4, 5, 6, 7, 12, 13, 14, 15)
        for orders in within, within, across:
            level = [
                builder.fadd(*(_shuffle(builder, first, second, order) for order in orders))
                for first, second in zip(level[::2], level[1::2])
            ]
        return level[0]

    return several.dtype(several), generate


def _define(operation: Callable[..., Any], instruction: str) -> None:
    @intrinsic
    def apply(typing: Any, left: Any, right: Any) -> Any:
        return left(left, right), lambda c, builder, s, a: getattr(builder, instruction)(*a)

    def implementation(left: Any, right: Any) -> Any:
        return apply(left, right)

    @overload(operation, inline="always")
    def choose(left: Any, right: Any) -> Any:
        return implementation if isinstance(left, _Lanes) and left == right else None


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")

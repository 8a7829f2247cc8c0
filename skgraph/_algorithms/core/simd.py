"""SIMD vectors: several floats, called lanes, that compiled code holds in registers.

numba does not vectorise a short loop of fixed length inside another, so these few operations are
intrinsics, like those in `bits.py`. In plain Python, lanes are a short numpy array. A table is a
C-contiguous float64 array of shape (n, LANES), or a float32 array of shape (n, SINGLE_LANES).
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from skgraph._algorithms.core.bits import Call, intrinsic

Lanes: TypeAlias = np.ndarray
Row: TypeAlias = int | tuple[int, ...]  # LLVM can move a tuple's constant terms out of a loop.
LANES, SINGLE_LANES = 16, 8
_VECTORS = {
    types.float64: ir.VectorType(ir.DoubleType(), LANES),
    types.float32: ir.VectorType(ir.FloatType(), SINGLE_LANES),
}


def aligned_zeros(shape: tuple[int, ...], dtype: type) -> np.ndarray:
    """Return zeros that start on a page of memory, so that no row straddles two cache lines."""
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


def _define_operator(operation: Callable[..., Any], instruction: str) -> None:
    type_callable(operation)(lambda _: lambda a, b: a if isinstance(a, _Lanes) and a == b else None)
    lower = lower_builtin(operation, _Lanes, _Lanes)
    lower(lambda context, builder, signature, args: getattr(builder, instruction)(*args))


_define_operator(operator.add, "fadd")
_define_operator(operator.sub, "fsub")
_define_operator(operator.mul, "fmul")
_define_operator(operator.truediv, "fdiv")


def _row_address(call: Call) -> ir.Value:
    context, builder, table = call.context, call.builder, call.array()
    table_type, row_type = call.signature.args[:2]
    terms = [(call.args[1], row_type)]
    if isinstance(row_type, types.BaseTuple):
        terms = list(zip(cgutils.unpack_tuple(builder, call.args[1]), row_type))
    address = builder.bitcast(table.data, _VECTORS[table_type.dtype].as_pointer())
    row = cgutils.intp_t(0)
    for term in terms:
        step = context.cast(builder, *term, types.intp)
        address, row = builder.gep(address, [step]), builder.add(row, step)
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, row, builder.extract_value(table.shape, 0))
    return address


@intrinsic(
    lambda table, row: _Lanes(table.dtype),
    lambda call: call.builder.load(_row_address(call), align=4),
)
def load(table: np.ndarray, row: Row) -> Lanes:
    """Return a copy of a row. A tuple stands for the sum of its items."""
    return table[sum(map(int, row)) if isinstance(row, tuple) else row].copy()


def _emit_store(call: Call) -> None:
    call.builder.store(call.args[2], _row_address(call), align=4)


@intrinsic(lambda table, row, lanes: types.void, _emit_store)
def store(table: np.ndarray, row: Row, lanes: Lanes) -> None:
    table[sum(map(int, row)) if isinstance(row, tuple) else row] = lanes


@intrinsic(
    lambda value: _Lanes(value),
    lambda call: call.splat(call.args[0], _VECTORS[call.signature.args[0]].count),
)
def filled(value: float) -> Lanes:
    """Return the same number in every lane."""
    return np.full(SINGLE_LANES if isinstance(value, np.float32) else LANES, value)


def _emit_only(call: Call) -> ir.Value:
    bits, lanes = call.args
    mask = call.builder.bitcast(bits, ir.VectorType(ir.IntType(1), lanes.type.count))
    return call.builder.select(mask, lanes, lanes.type(None))


@intrinsic(
    lambda bits, lanes: lanes(types.Integer(f"uint{_VECTORS[lanes.dtype].count}"), lanes),
    _emit_only,
)
def only(bits: int, lanes: Lanes) -> Lanes:
    """Keep the lanes whose bit is set, and put zero in the others."""
    return np.where(int(bits) >> np.arange(len(lanes)) & 1, lanes, 0)


def _emit_multiply_add(call: Call) -> ir.Value:
    vector, bitwidth = call.args[0].type, call.signature.return_type.dtype.bitwidth
    return call.llvm(f"llvm.fmuladd.v{vector.count}f{bitwidth}", vector, call.args)


@intrinsic(lambda a, b, c: a, _emit_multiply_add)
def multiply_add(a: Lanes, b: Lanes, c: Lanes) -> Lanes:
    """Compiled code rounds once instead of twice if the processor has a fused instruction."""
    return a * b + c


def _emit_clipped(call: Call) -> ir.Value:
    lanes = call.args[0]
    for order, bound in zip("><", call.args[1:]):
        lanes = call.builder.select(call.builder.fcmp_ordered(order, lanes, bound), lanes, bound)
    return lanes


@intrinsic(lambda lanes, low, high: lanes, _emit_clipped)
def clipped(lanes: Lanes, low: Lanes, high: Lanes) -> Lanes:
    """Limit each lane to its bounds. NaN becomes `low`."""
    return np.fmin(np.fmax(lanes, low), high)


def _add_shuffles(call: Call, a: ir.Value, b: ir.Value, *orders: Sequence[int]) -> ir.Value:
    """Emit the sum of two selections from the lanes of `a` followed by those of `b`."""
    masks = (ir.VectorType(cgutils.int32_t, len(order))(list(order)) for order in orders)
    return call.builder.fadd(*(call.builder.shuffle_vector(a, b, mask) for mask in masks))


def _emit_total(call: Call) -> ir.Value:
    lanes = call.args[0]
    while half := lanes.type.count // 2:
        lanes = _add_shuffles(call, lanes, lanes, range(half), range(half, 2 * half))
    return call.builder.extract_element(lanes, cgutils.int32_t(0))


@intrinsic(lambda lanes: lanes.dtype, _emit_total)
def total(lanes: Lanes) -> float:
    """Return the sum of the lanes, by adding the two halves until one lane is left."""
    while half := len(lanes) // 2:
        lanes = lanes[:half] + lanes[half:]
    return lanes[0]


def _emit_totals(call: Call) -> ir.Value:
    level = cgutils.unpack_tuple(call.builder, call.args[0])
    # Each round merges two vectors into one. Only the last crosses the halves, which is slow.
    within = (0, 2, 8, 10, 4, 6, 12, 14), (1, 3, 9, 11, 5, 7, 13, 15)
    across = (0, 1, 2, 3, 8, 9, 10, 11), (4, 5, 6, 7, 12, 13, 14, 15)
    for orders in within, within, across:
        level = [_add_shuffles(call, a, b, *orders) for a, b in zip(level[::2], level[1::2])]
    return level[0]


@intrinsic(lambda vectors: vectors.dtype, _emit_totals)
def totals(vectors: tuple[Lanes, ...]) -> Lanes:
    """Return the sums of eight float32 vectors, one in each lane. Neighbours are added first."""
    return np.reshape(vectors, (SINGLE_LANES, 2, 2, 2)).sum(axis=3).sum(axis=2).sum(axis=1)

"""Sixteen floats as one value of compiled code, held in vector registers.

numba does not vectorise a short loop of fixed length inside another, so these few operations
are spelled out for LLVM. A table is a C-contiguous float64 array of shape (n, LANES).
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

LANES = 16
_VECTOR = ir.VectorType(ir.DoubleType(), LANES)
_INT = ir.IntType(32)


def tables(n_tables: int, n_rows: int) -> np.ndarray:
    """Tables of zeros, whose rows start on a cache line."""
    room = np.zeros(n_tables * n_rows * LANES + 8)
    skip = -room.ctypes.data % 64 // 8
    return room[skip : skip + len(room) - 8].reshape(n_tables, n_rows, LANES)


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


_LANES = _LanesType()


def _row(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    table_type, row_type = signature.args[:2]
    table = context.make_array(table_type)(context, builder, arguments[0])
    index = [context.cast(builder, arguments[1], row_type, types.intp), cgutils.intp_t(0)]
    first = cgutils.get_item_pointer(
        context, builder, table_type, table, index, boundscheck=context.enable_boundscheck
    )
    return builder.bitcast(first, _VECTOR.as_pointer())


@intrinsic
def load(typing: Any, table: Any, row: Any) -> Any:
    return _LANES(table, row), lambda c, b, s, a: b.load(_row(c, b, s, a), align=8)


@intrinsic
def store(typing: Any, table: Any, row: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _row(context, builder, signature, arguments), align=8)

    return types.void(table, row, lanes), generate


def _shuffle(builder: Any, vector: Any, positions: list[int]) -> Any:
    order = ir.Constant(ir.VectorType(_INT, len(positions)), positions)
    return builder.shuffle_vector(vector, vector, order)


@intrinsic
def filled(typing: Any, value: Any) -> Any:
    """The same number in every lane."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), arguments[0], _INT(0))
        return _shuffle(builder, first, [0] * LANES)

    return _LANES(types.float64), generate


@intrinsic
def only(typing: Any, bits: Any, lanes: Any) -> Any:
    """Zero in the lanes whose bit is not set."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        mask = builder.bitcast(arguments[0], ir.VectorType(ir.IntType(1), LANES))
        return builder.select(mask, arguments[1], _VECTOR(None))

    return _LANES(types.uint16, lanes), generate


@intrinsic
def total(typing: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector, width = arguments[0], LANES
        while width := width // 2:
            halves = (_shuffle(builder, vector, list(range(i, i + width))) for i in (0, width))
            vector = builder.fadd(*halves)
        return builder.extract_element(vector, _INT(0))

    return types.float64(lanes), generate


def _define(operation: Callable[..., Any], instruction: str) -> None:
    @intrinsic
    def apply(typing: Any, left: Any, right: Any) -> Any:
        return _LANES(left, right), lambda c, builder, s, a: getattr(builder, instruction)(*a)

    def implementation(left: Any, right: Any) -> Any:
        return apply(left, right)

    @overload(operation, inline="always")
    def choose(left: Any, right: Any) -> Any:
        return implementation if left == right == _LANES else None


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")

"""Processor instructions that numba does not offer: counting bits and prefetching memory.

Each is a plain Python function, which says what it does and runs when compilation is off. In
compiled code, the LLVM instructions that its decorator names take its place.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from skgraph.graph.storage.values import Array, IntArray

ZERO, ONE = np.uint64(0), np.uint64(1)
RUN = 16  # `count_equal` reads this many items at once.
signed: Callable[[Any], int] = np.int64  # type: ignore[assignment]


class Call(NamedTuple):
    """One call of an intrinsic, as numba presents it to the function that emits its code."""

    context: Any
    builder: ir.IRBuilder
    signature: Any
    args: tuple[ir.Value, ...]

    def array(self) -> Any:
        """Return the fields of the first argument, which is an array."""
        return self.context.make_array(self.signature.args[0])(
            self.context, self.builder, self.args[0]
        )

    def llvm(self, name: str, result: ir.Type, args: Any) -> ir.Value:
        """Emit a call of one of LLVM's built-in functions."""
        signature = ir.FunctionType(result, [arg.type for arg in args])
        function = cgutils.get_or_insert_function(self.builder.module, signature, name)
        return self.builder.call(function, args)

    def splat(self, value: ir.Value, size: int) -> ir.Value:
        """Emit a vector of `size` copies of a value."""
        empty, zeros = (ir.VectorType(item, size)(None) for item in (value.type, cgutils.int32_t))
        first = self.builder.insert_element(empty, value, cgutils.int32_t(0))
        return self.builder.shuffle_vector(first, first, zeros)


def intrinsic(typer: Callable[..., Any], emit: Callable[[Call], Any]) -> Callable[..., Any]:
    """Compile calls of a function with `emit`. `typer` maps argument types to the signature."""

    def register(function: Callable[..., Any]) -> Callable[..., Any]:
        type_callable(function)(lambda context: typer)
        lower_builtin(function, types.VarArg(types.Any))(lambda *call: emit(Call(*call)))
        return function

    return register


@intrinsic(lambda word: types.int64(types.uint64), lambda call: call.builder.ctpop(*call.args))
def popcount(word: np.uint64) -> int:
    """Return the number of set bits."""
    return int(word).bit_count()


@intrinsic(
    lambda word: types.int64(types.uint64),
    lambda call: call.builder.cttz(*call.args, cgutils.false_bit),
)
def lowest_bit(word: np.uint64) -> int:
    """Return the position of the lowest set bit, or 64 if there is none."""
    return (int(word) & -int(word)).bit_length() - 1 if word else 64


def _emit_fetch(call: Call) -> None:
    item = call.builder.gep(call.array().data, [call.args[1]])
    hints = map(cgutils.int32_t, (1, 3, 1))  # It will be written, should stay cached, and is data.
    address = call.builder.bitcast(item, cgutils.voidptr_t)
    call.llvm("llvm.prefetch.p0", ir.VoidType(), [address, *hints])


@intrinsic(lambda array, position: types.void(array, types.intp), _emit_fetch)
def fetch(array: Array, position: int) -> None:
    """Ask the processor to prefetch ``array.flat[position]``. This changes only the speed."""


def _emit_count_equal(call: Call) -> ir.Value:
    builder, items, (start, size, value) = call.builder, call.array(), call.args[1:]
    if call.context.enable_boundscheck:
        last = builder.add(start, start.type(RUN - 1))
        cgutils.do_boundscheck(call.context, builder, last, items.nitems)
    vector = ir.VectorType(cgutils.int32_t, RUN)
    address = builder.bitcast(builder.gep(items.data, [start]), vector.as_pointer())
    equal = builder.icmp_signed("==", builder.load(address, align=4), call.splat(value, RUN))
    bits, one = builder.zext(builder.bitcast(equal, ir.IntType(RUN)), start.type), start.type(1)
    return builder.ctpop(builder.and_(bits, builder.sub(builder.shl(one, size), one)))


@intrinsic(
    lambda array, start, size, value: types.int64(array, types.int64, types.int64, types.uint32),
    _emit_count_equal,
)
def count_equal(array: IntArray, start: int, size: int, value: int) -> int:
    """Count `value` among up to RUN uint32 items. Compiled code reads all RUN, to avoid a loop."""
    return int(np.count_nonzero(array[start : start + size] == value))

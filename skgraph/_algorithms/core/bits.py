"""The processor's instructions for counting bits and fetching memory, for compiled code."""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

ZERO, ONE = np.uint64(0), np.uint64(1)
RUN = 16
signed: Callable[[Any], int] = np.int64  # type: ignore[assignment]


@intrinsic
def popcount(context: Any, word: Any) -> Any:
    """The number of set bits."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.uint64), generate


@intrinsic
def lowest_bit(context: Any, word: Any) -> Any:
    """The position of the lowest set bit."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(types.boolean, False))

    return types.int64(types.uint64), generate


@intrinsic
def fetch(context: Any, array: Any, position: Any) -> Any:
    """Start to bring an item of a contiguous array into the cache. It counts along all axes."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        item = builder.gep(data, [context.cast(builder, arguments[1], position, types.intp)])
        hints = map(cgutils.int32_t, (1, 3, 1))  # to be written, kept close, and data
        operands = [builder.bitcast(item, cgutils.voidptr_t), *hints]
        call_llvm(builder, "llvm.prefetch.p0", ir.VoidType(), operands)

    return types.void(array, position), generate


@intrinsic
def count_equal(context: Any, array: Any, start: Any, size: Any, value: Any) -> Any:
    """Among the first `size` of RUN items, which are all read. A loop's end would mispredict."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        items = context.make_array(array)(context, builder, arguments[0])
        first, count, wanted = arguments[1:]
        if context.enable_boundscheck:
            last = builder.add(first, first.type(RUN - 1))
            cgutils.do_boundscheck(context, builder, last, items.nitems)
        vector = ir.VectorType(cgutils.int32_t, RUN)
        address = builder.bitcast(builder.gep(items.data, [first]), vector.as_pointer())
        equal = builder.icmp_signed(
            "==", builder.load(address, align=4), splat(builder, wanted, RUN)
        )
        bits, one = builder.zext(builder.bitcast(equal, ir.IntType(RUN)), first.type), first.type(1)
        return builder.ctpop(builder.and_(bits, builder.sub(builder.shl(one, count), one)))

    return types.int64(array, types.int64, types.int64, types.uint32), generate


def splat(builder: Any, value: Any, size: int) -> Any:
    first = builder.insert_element(ir.VectorType(value.type, size)(None), value, cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, size)(None))


def call_llvm(builder: Any, name: str, result: Any, arguments: Any) -> Any:
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), arguments)

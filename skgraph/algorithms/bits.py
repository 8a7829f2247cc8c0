"""The processor's instructions for counting bits and fetching memory, for compiled code."""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

ZERO, ONE = np.uint64(0), np.uint64(1)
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


def call_llvm(builder: Any, name: str, result: Any, arguments: Any) -> Any:
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), arguments)

"""Two processor instructions that Numba has no name for."""

from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.extending import intrinsic


def _bits_set(typing: Any, word: Any) -> Any:
    """`bits_set(word)` counts the ones in a word."""
    return word(word), lambda context, builder, signature, given: builder.ctpop(given[0])


def _prefetch(typing: Any, array: Any, place: Any) -> Any:
    """`prefetch(array, place)` starts to fetch an element from memory, and does not wait for it."""

    def emit(context: Any, builder: Any, signature: Any, given: Any) -> None:
        first = context.make_array(array)(context, builder, given[0]).data
        pointer, flag = ir.IntType(8).as_pointer(), ir.IntType(32)
        shape = ir.FunctionType(ir.VoidType(), [pointer, flag, flag, flag])
        address = builder.bitcast(builder.gep(first, [given[1]]), pointer)
        instruction = builder.module.declare_intrinsic("llvm.prefetch", [pointer], shape)
        builder.call(instruction, [address, flag(0), flag(3), flag(1)])  # to read, to keep, data

    return types.void(array, types.intp), emit


bits_set: Any = intrinsic(_bits_set)
prefetch: Any = intrinsic(_prefetch)

"""A vector of 64 numbers as a value inside kernels.

LLVM maps it onto whatever SIMD registers the processor has. Numba's own vectoriser widens small
integers and keeps loop state in memory, which costs the bit-parallel kernels most of their speed.
Arithmetic wraps around, and arrays must be contiguous and large enough. Offsets are checked only
under NUMBA_BOUNDSCHECK=1, like numba's own indexes.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import models, overload, register_model

from lexiphy.support.compiled import kernel

WIDTH = 64
# Callers leave out an intrinsic's first parameter, which type checkers cannot know.
intrinsic: Callable[[Callable[..., Any]], Any] = extending.intrinsic


@kernel
def aligned(size: int, dtype: Any) -> np.ndarray:
    """Zeros that start on a cache line, so that no vector straddles two."""
    room = np.zeros(size + 64, dtype)
    skip = (64 - np.int64(room.ctypes.data) % 64) // room.itemsize
    return room[skip : skip + size]


class Lanes(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Lanes({dtype})")


@register_model(Lanes)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        element = manager.lookup(lanes.dtype).get_value_type()
        super().__init__(manager, lanes, ir.VectorType(element, WIDTH))


def _address(context: Any, builder: Any, array_type: Any, array: Any, offset: Any) -> Any:
    view = context.make_array(array_type)(context, builder, array)
    if context.enable_boundscheck:
        for lane in (0, WIDTH - 1):
            cgutils.do_boundscheck(
                context, builder, builder.add(offset, offset.type(lane)), view.nitems
            )
    vector = context.get_value_type(Lanes(array_type.dtype))
    return builder.bitcast(builder.gep(view.data, [offset]), vector.as_pointer())


@intrinsic
def load(_: Any, array: Any, offset: Any) -> Any:
    """The 64 elements from a flat offset on."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, array, *args), align=1)

    return Lanes(array.dtype)(array, types.intp), build


@intrinsic
def store(_: Any, array: Any, offset: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, array, *args[:2]), align=1)

    return types.void(array, types.intp, Lanes(array.dtype)), build


@intrinsic
def splat(_: Any, like: Any, number: Any) -> Any:
    """A number in every lane, with the element type of the array `like`."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        empty = ir.Constant(context.get_value_type(signature.return_type), ir.Undefined)
        value = context.cast(builder, args[1], number, like.dtype)
        first = builder.insert_element(empty, value, ir.IntType(32)(0))
        return builder.shuffle_vector(first, empty, ir.VectorType(ir.IntType(32), WIDTH)(None))

    return Lanes(like.dtype)(like, number), build


@intrinsic
def convert(_: Any, like: Any, lanes: Any) -> Any:
    """Integer lanes with the element type of the array `like`."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        target, signed = context.get_value_type(signature.return_type), lanes.dtype.signed
        if isinstance(like.dtype, types.Float):
            return (builder.sitofp if signed else builder.uitofp)(args[1], target)
        if like.dtype.bitwidth < lanes.dtype.bitwidth:
            return builder.trunc(args[1], target)
        return (builder.sext if signed else builder.zext)(args[1], target)

    return Lanes(like.dtype)(like, lanes), build


@intrinsic
def popcount(_: Any, bits: Any) -> Any:
    """The number of set bits in an integer, or in each lane."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        shape = (
            f"v{WIDTH}i{bits.dtype.bitwidth}" if isinstance(bits, Lanes) else f"i{bits.bitwidth}"
        )
        kind = ir.FunctionType(args[0].type, [args[0].type])
        function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.ctpop.{shape}")
        return builder.call(function, args)

    return bits(bits), build


def _binary(emit: Callable[[Any, Any, Any, Any], Any]) -> Any:
    @intrinsic
    def operation(_: Any, left: Any, right: Any) -> Any:
        return left(left, left), lambda _, builder, __, args: emit(builder, left.dtype, *args)

    return operation


def _extreme(relation: str) -> Any:
    def emit(builder: Any, dtype: Any, left: Any, right: Any) -> Any:
        if isinstance(dtype, types.Float):
            compare = builder.fcmp_ordered
        else:
            compare = builder.icmp_signed if dtype.signed else builder.icmp_unsigned
        return builder.select(compare(relation, left, right), left, right)

    return _binary(emit)


minimum, maximum = _extreme("<"), _extreme(">")


def _define(symbol: Callable[..., Any], instruction: str) -> None:
    def emit(builder: Any, dtype: Any, left: Any, right: Any) -> Any:
        return getattr(builder, "f" * isinstance(dtype, types.Float) + instruction)(left, right)

    operation = _binary(emit)

    @overload(symbol)
    def _(left, right):  # type: ignore[no-untyped-def]  # numba compares the two signatures
        if isinstance(left, Lanes) and left == right:
            return lambda left, right: operation(left, right)
        return None


_define(operator.add, "add")
_define(operator.sub, "sub")
_define(operator.mul, "mul")
_define(operator.truediv, "div")  # of floats only
_define(operator.and_, "and_")
_define(operator.or_, "or_")
_define(operator.xor, "xor")

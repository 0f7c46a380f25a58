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
from numba.core.errors import TypingError
from numba.extending import lower_builtin, models, register_model, type_callable

from lexiphy.support.compiled import inlined, kernel

WIDTH = 64
SQUARE = WIDTH * WIDTH
# Callers leave out an intrinsic's first parameter, which type checkers cannot know.
intrinsic: Callable[[Callable[..., Any]], Any] = extending.intrinsic


def padded(count: int) -> int:
    """The least multiple of 64 that holds a count."""
    return -(-count // WIDTH) * WIDTH


def aligned_empty(size: int, dtype: Any) -> np.ndarray:
    """An array that starts on a cache line, so that no vector straddles two."""
    room = np.empty(size + 64, dtype)
    skip = (64 - np.int64(room.ctypes.data) % 64) // room.itemsize
    return room[skip : skip + size]


def aligned_zeros(shape: tuple[int, int]) -> np.ndarray:
    zeros = aligned_empty(shape[0] * shape[1], np.float64)
    zeros.fill(0)
    return zeros.reshape(shape)


aligned_room = kernel(aligned_empty)  # for use in kernels


@kernel
def aligned(size: int, dtype: Any) -> np.ndarray:
    """Zeros that start on a cache line."""
    zeros = aligned_room(size, dtype)
    for at in range(size):
        zeros[at] = 0
    return zeros


class Lanes(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Lanes({dtype})")


@register_model(Lanes)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        element = manager.lookup(lanes.dtype).get_value_type()
        super().__init__(manager, lanes, ir.VectorType(element, WIDTH))


def _whole(offset: Any) -> Any:
    """Numba adds an int64 and a uint64 as floats, which would work here, at half the speed."""
    if not isinstance(offset, types.Integer):
        raise TypingError(f"an offset must be an integer, not {offset}")
    return types.intp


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

    return Lanes(array.dtype)(array, _whole(offset)), build


@intrinsic
def store(_: Any, array: Any, offset: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, array, *args[:2]), align=1)

    return types.void(array, _whole(offset), Lanes(array.dtype)), build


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
        if like.dtype == lanes.dtype:
            return args[1]
        target, signed = context.get_value_type(signature.return_type), lanes.dtype.signed
        if isinstance(like.dtype, types.Float):
            return (builder.sitofp if signed else builder.uitofp)(args[1], target)
        if like.dtype.bitwidth < lanes.dtype.bitwidth:
            return builder.trunc(args[1], target)
        return (builder.sext if signed else builder.zext)(args[1], target)

    return Lanes(like.dtype)(like, lanes), build


def _call(builder: Any, name: str, result: Any, args: Any, **options: Any) -> Any:
    kind = ir.FunctionType(result, [each.type for each in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), args, **options)


@intrinsic
def popcount(_: Any, bits: Any) -> Any:
    """The number of set bits in an integer."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _call(builder, f"llvm.ctpop.i{bits.bitwidth}", args[0].type, args)

    return bits(bits), build


@intrinsic
def least(_: Any, lanes: Any) -> Any:
    """The least of 64 floats, none of them NaN."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        name = f"llvm.vector.reduce.fmin.v{WIDTH}f{lanes.dtype.bitwidth}"
        return _call(builder, name, args[0].type.element, args, fastmath=["nnan"])

    return lanes.dtype(lanes), build


@intrinsic
def signs(_: Any, lanes: Any) -> Any:
    """All ones in the lanes whose top bit is set, and 0 in the others."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.ashr(args[0], args[0].type([lanes.dtype.bitwidth - 1] * WIDTH))

    return lanes(lanes), build


@intrinsic
def _interleave(_: Any, left: Any, right: Any) -> Any:
    """The two vectors that hold left[0], right[0], left[1], right[1] and so on."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        order = [lane // 2 + lane % 2 * WIDTH for lane in range(2 * WIDTH)]
        picks = map(ir.VectorType(ir.IntType(32), WIDTH), (order[:WIDTH], order[WIDTH:]))
        halves = [builder.shuffle_vector(*args, pick) for pick in picks]
        return context.make_tuple(builder, signature.return_type, halves)

    return types.UniTuple(left, 2)(left, left), build


@inlined
def transpose(array: np.ndarray, square: int, spare: int) -> None:
    """Transpose the 64 vectors from the offset `square` on, using as many from `spare` on.

    Interleaving the two halves rotates the 12 bits of each element's place by one.
    """
    for _ in range(6):
        for at in range(0, SQUARE // 2, WIDTH):
            low, high = _interleave(
                load(array, square + at), load(array, square + SQUARE // 2 + at)
            )
            store(array, spare + 2 * at, low)
            store(array, spare + 2 * at + WIDTH, high)
        square, spare = spare, square


def transposed(source: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """`source[rows].T` with its rows `padded`, as those of `source` must be."""
    result = np.empty((source.shape[1], padded(len(rows))), source.dtype)
    _transpose_rows(source, rows, aligned_empty(2 * SQUARE, source.dtype), result)
    return result


@kernel
def _transpose_rows(
    source: np.ndarray, rows: np.ndarray, work: np.ndarray, out: np.ndarray
) -> None:
    for first in range(0, len(rows), WIDTH):
        for column in range(0, len(out), WIDTH):
            for row in range(min(WIDTH, len(rows) - first)):
                store(work, row * WIDTH, load(source, rows[first + row] * len(out) + column))
            transpose(work, 0, SQUARE)
            for row in range(WIDTH):
                store(out, (column + row) * out.shape[1] + first, load(work, row * WIDTH))


def _extreme(relation: str) -> Any:
    @intrinsic
    def extreme(_: Any, left: Any, right: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            if isinstance(left.dtype, types.Float):
                compare = builder.fcmp_ordered
            else:
                compare = builder.icmp_signed if left.dtype.signed else builder.icmp_unsigned
            return builder.select(compare(relation, *args), *args)

        return left(left, left), build

    return extreme


minimum, maximum = _extreme("<"), _extreme(">")


def _define(symbol: Callable[..., Any], instruction: str) -> None:
    """An operator as one instruction. Numba's `overload` would compile a function for each."""

    @type_callable(symbol)
    def _(context: Any) -> Any:
        return lambda left, right: left if isinstance(left, Lanes) and left == right else None

    @lower_builtin(symbol, Lanes, Lanes)
    def _(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        is_float = isinstance(signature.return_type.dtype, types.Float)
        return getattr(builder, "f" * is_float + instruction)(*args)


_define(operator.add, "add")
_define(operator.sub, "sub")
_define(operator.mul, "mul")
_define(operator.truediv, "div")  # of floats only
_define(operator.and_, "and_")
_define(operator.or_, "or_")
_define(operator.xor, "xor")

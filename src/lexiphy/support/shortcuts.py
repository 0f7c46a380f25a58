"""Shorter ways through numba's compiler for what kernels do most. No meaning changes.

Numba compiles `min`, `max`, `np.empty` and `np.zeros` as Python functions for each set of types,
looks for an operator's types anew at each use, and copies an array's whole header to index it.
"""

import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils, compiler, ir, lowering, typed_passes, untyped_passes
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.targetconfig import ConfigStack
from numba.core.typing.npydecl import parse_dtype, parse_shape
from numba.cpython.builtins import do_minmax
from numba.extending import lower_builtin, type_callable
from numba.np import arrayobj


def _extreme(relation: Callable[[Any, Any], bool]) -> Callable[..., None]:
    def stand_in() -> None: ...

    @type_callable(stand_in)
    def _(context: Any) -> Any:
        return lambda a, b, c=None, d=None: context.unify_types(
            *(types.unliteral(kind) for kind in (a, b, c, d) if kind is not None)
        )

    @lower_builtin(stand_in, types.VarArg(types.Any))
    def _(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return do_minmax(context, builder, signature.args, args, relation)

    return stand_in


def _allocator(zeroed: bool) -> Callable[..., None]:
    def stand_in() -> None: ...

    def array_type(shape: Any, dtype: Any = None) -> Any:
        element = types.float64 if dtype in (None, types.none) else parse_dtype(dtype)
        dimensions = parse_shape(shape)
        return None if None in (element, dimensions) else types.Array(element, dimensions, "C")

    type_callable(stand_in)(lambda _: array_type)

    @lower_builtin(stand_in, types.VarArg(types.Any))
    def _(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind, shape = arrayobj._parse_empty_args(context, builder, signature, args)
        array = arrayobj._empty_nd_impl(context, builder, kind, shape)
        if zeroed:
            cgutils.memset(builder, array.data, builder.mul(array.itemsize, array.nitems), 0)
        return array._getvalue()

    return stand_in


# Each function's stand-in, and the numbers of positional arguments that it takes.
_STAND_INS: dict[Any, tuple[Callable[..., None], range]] = {
    min: (_extreme(operator.lt), range(2, 5)),
    max: (_extreme(operator.gt), range(2, 5)),
    np.empty: (_allocator(zeroed=False), range(1, 3)),
    np.zeros: (_allocator(zeroed=True), range(1, 3)),
}


def _callee(function_ir: Any, variable: Any) -> Any:
    """The global function, or the function of numpy, that a variable holds."""
    match function_ir._definitions[variable.name]:
        case [ir.Global(value=value)]:
            return value
        case [ir.Expr(op="getattr") as access] if _callee(function_ir, access.value) is np:
            return getattr(np, access.attr, None)
    return None


@register_pass(mutates_CFG=False, analysis_only=False)
class _UseStandIns(FunctionPass):
    _name = "lexiphy_stand_ins"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for block in state.func_ir.blocks.values():
            for call in list(block.find_exprs("call")):
                callee = _callee(state.func_ir, call.func)
                stand_in, counts = _STAND_INS.get(callee if callable(callee) else None, (None, ()))
                if len(call.args) in counts and not call.vararg:
                    call.func = block.scope.make_temp(call.loc)
                    value = ir.Global(callee.__name__, stand_in, call.loc)
                    block.prepend(ir.Assign(value, call.func, call.loc))
                    state.func_ir._definitions[call.func.name] = [value]
        return True


class _Lower(lowering.Lower):
    def _element(self, array: Any, index: Any) -> Any:
        """The address of one number in an array, or None for any other kind of indexing."""
        kind, index_kind = self.typeof(array.name), self.typeof(index.name)
        is_tuple = isinstance(index_kind, types.BaseTuple)
        kinds = list(index_kind) if is_tuple else [index_kind]
        if not (
            type(kind) is types.Array
            and kind.layout == "C"
            and kind.aligned
            and isinstance(kind.dtype, types.Number)
            and len(kinds) == kind.ndim > 0
            and all(isinstance(each, types.Integer) for each in kinds)
        ):
            return None
        builder, context = self.builder, self.context
        header, indexes = self.loadvar(array.name), self.loadvar(index.name)
        field = context.data_model_manager[kind].get_field_position
        offset = None
        for axis, each in enumerate(kinds):
            size = builder.extract_value(header, [field("shape"), axis])
            at = builder.extract_value(indexes, axis) if is_tuple else indexes
            at = arrayobj.fix_integer_index(context, builder, each, at, size)
            if context.enable_boundscheck:
                cgutils.do_boundscheck(context, builder, at, size, axis)
            offset = at if offset is None else builder.add(builder.mul(offset, size), at)
        return builder.gep(builder.extract_value(header, field("data")), [offset])

    def lower_getitem(self, resty: Any, expr: Any, value: Any, index: Any, signature: Any) -> Any:
        if (address := self._element(value, index)) is None:
            return super().lower_getitem(resty, expr, value, index, signature)
        number = self.builder.load(address)
        return self.context.cast(self.builder, number, self.typeof(value.name).dtype, resty)

    def lower_setitem(self, array: Any, index: Any, value: Any, signature: Any) -> Any:
        is_number = isinstance(self.typeof(value.name), types.Number)
        if not is_number or (address := self._element(array, index)) is None:
            return super().lower_setitem(array, index, value, signature)
        return self.builder.store(self._cast_var(value, self.typeof(array.name).dtype), address)


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):
    _name = "lexiphy_lowering"
    lowering_class = _Lower


class Compiler(compiler.CompilerBase):
    """Numba's compiler with the shortcuts."""

    def define_pipelines(self) -> list[Any]:
        passes = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.passes = [
            (_Lowering if step is typed_passes.NativeLowering else step, description)
            for step, description in passes.passes
        ]
        passes.add_pass_after(_UseStandIns, untyped_passes.LiteralPropagationSubPipelinePass)
        passes.finalize()
        return [passes]

    def compile_extra(self, function: Callable[..., Any]) -> Any:
        with _remembering_types():
            return super().compile_extra(function)


_find_types = types.Function.get_call_type
_found: dict[Any, Any] = {}


def _recall_types(function: Any, context: Any, args: Any, kws: Any) -> Any:
    if kws or not all(kind.is_precise() for kind in args):
        return _find_types(function, context, args, kws)
    flags = ConfigStack().top()  # an implementation in Python is compiled with its caller's
    key = function, tuple(args), flags.nrt, flags.forceinline, flags.error_model
    if key not in _found:
        signature = _find_types(function, context, args, kws)
        _found[key] = signature, function.get_impl_key(signature)
    signature, function._impl_keys[signature.args] = _found[key]
    return signature


@contextmanager
def _remembering_types() -> Iterator[None]:
    """Numba compiles one function at a time, so no one else's code is affected."""
    function_type: Any = types.Function
    before, function_type.get_call_type = function_type.get_call_type, _recall_types
    try:
        yield
    finally:
        function_type.get_call_type = before

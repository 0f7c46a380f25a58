"""The decorators for numba kernels."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar, cast

from numba import types
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher

from lexiphy.support.caches import prune_kernels
from lexiphy.support.kernel_cache import KernelCache
from lexiphy.support.linking import as_parts, link

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first use. Kernels release the GIL: `support.threads` runs them in parallel."""
    return cast(Function, _Kernel(function))


def inlined(function: Function) -> Function:
    """A helper for kernels that allocates nothing, and so need not count references to arrays.

    LLVM inlines it, and drops the branches that a constant argument rules out.
    """
    return cast(Function, _Part(function, _nrt=False, forceinline=True))


class _Part(CPUDispatcher):
    """A function as kernels see it."""

    _compiler: Any

    def __init__(self, function: Callable[..., Any], **options: Any) -> None:
        options |= {"nopython": True, "error_model": "numpy"}
        options |= {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
        super().__init__(function, targetoptions=options)

    def get_call_template(self, args: Any, kws: Any) -> Any:
        """Numba would compile the function again for each constant that it is given."""
        plain = [a if isinstance(a, types.StringLiteral) else types.unliteral(a) for a in args]
        return super().get_call_template(tuple(plain), kws)

    def compile(self, sig: Any) -> Any:
        from lexiphy.support.shortcuts import Compiler  # a run from the cache needs none of it

        self._compiler.pipeline_class = Compiler
        with global_compiler_lock, as_parts(self.targetctx):
            return super().compile(sig)


class _Kernel(CPUDispatcher):
    """A function as Python sees it."""

    _compiler: Any

    def __init__(self, function: Callable[..., Any]) -> None:
        self._part = _Part(function, _nrt=True)
        super().__init__(function, targetoptions={"nopython": True})
        self._compiler.compile = self._link
        with suppress(OSError):  # with no source file, compile in every process
            self._cache = KernelCache(function)

    @property
    def _numba_type_(self) -> Any:
        return self._part._numba_type_

    def _link(self, args: Any, return_type: Any) -> Any:
        _announce()
        self._part.compile(tuple(args))
        return link(self._part.overloads[tuple(args)])


@cache
def _announce() -> None:
    logging.getLogger("lexiphy").info("Compiling kernels for this machine; later runs reuse them.")
    prune_kernels()

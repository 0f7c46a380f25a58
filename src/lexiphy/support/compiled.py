"""The decorator for numba kernels, and a cache of their machine code that cannot go stale."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numba
from numba.core.caching import CompileResultCacheImpl, FunctionCache, UserProvidedCacheLocator

from lexiphy.support.caches import code_cache, mark_as_used, prune_kernels
from lexiphy.support.fingerprint import fingerprint

Function = TypeVar("Function", bound=Callable[..., Any])
_fingerprint = cache(fingerprint)


@cache
def _announce() -> None:
    logging.getLogger("lexiphy").info("Compiling kernels for this machine; later runs reuse them.")
    prune_kernels()


class _Locator(UserProvidedCacheLocator):
    """Names a kernel's folder after all the code that its file imports.

    Numba's own misses an edit in another file, and takes a comment or a moved line for an edit.
    """

    def __init__(self, function: Callable[..., Any], file: str) -> None:
        self._py_file, self._lineno = file, function.__code__.co_firstlineno
        self._code = _fingerprint(Path(file))
        checked = "-checked" if getattr(numba.config, "BOUNDSCHECK", None) else ""
        self._cache_path = str(code_cache() / f"{self._code}{checked}")

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> "_Locator":
        locator = cls(function, file)
        locator.ensure_cache_path()
        mark_as_used(Path(locator._cache_path))
        return locator

    def get_source_stamp(self) -> str:
        return self._code

    def get_disambiguator(self) -> str:
        return "kernel"


class _Storage(CompileResultCacheImpl):
    _locator_classes = [_Locator]


class _Cache(FunctionCache):
    """Numba's cache, except that a damaged or unwritable entry only costs a compilation."""

    _impl_class = _Storage

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            code = super().load_overload(sig, target_context)
        except Exception:  # unpickling a damaged file can raise anything
            code = None
            with suppress(OSError):
                self.flush()
        if code is None:
            _announce()
        return code

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):
            super().save_overload(sig, data)


def _jit(function: Function, **options: Any) -> Any:
    options |= {"error_model": "numpy", "no_cfunc_wrapper": True}
    return numba.njit(**options)(function)


def kernel(function: Function) -> Function:
    """Compile on first use. Kernels release the GIL: `support.threads` runs them in parallel."""
    compiled = _jit(function, nogil=True, _nrt=True)
    with suppress(OSError, RuntimeError):  # nowhere to write: compile in every process
        compiled._cache = _Cache(function)
    return compiled


def inlined(function: Function) -> Function:
    """A helper for kernels that allocates nothing, and so need not count references to arrays.

    LLVM inlines it, and drops the branches that a constant argument rules out.
    """
    return _jit(function, _nrt=False, forceinline=True, no_cpython_wrapper=True)

"""A cache of kernels' machine code that cannot go stale, and that processes can share."""

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

from lexiphy.support.caches import code_cache, mark_as_used
from lexiphy.support.errors import LexiphyError
from lexiphy.support.files import atomic
from lexiphy.support.fingerprint import fingerprint


@cache
def kernel_folder(source: Path) -> Path:
    """Named after all the code that a file imports.

    Numba's own cache misses an edit in another file, and takes a comment for an edit.
    """
    checked = "-checked" if getattr(numba.config, "BOUNDSCHECK", None) else ""
    folder = code_cache() / f"{fingerprint(source)}{checked}"
    mark_as_used(folder)
    return folder


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


class KernelCache(NullCache):
    """One file for each set of types. A damaged or unwritable one only costs a compilation."""

    def __init__(self, function: Callable[..., Any]) -> None:
        if function.__closure__:  # each kernel from one factory needs its own file and symbol
            enclosed = [cell.cell_contents for cell in function.__closure__]
            function.__qualname__ += f"_{_digest(dumps(enclosed))}"
        self._function = function
        self._folder = kernel_folder(Path(function.__code__.co_filename))

    def _path(self, types: Any, context: Any) -> Path:
        function, processor = self._function, context.codegen().magic_tuple()
        key = _digest(repr((function.__module__, function.__qualname__, types, processor)).encode())
        return self._folder / f"{function.__name__}-{key}.kernel"

    def load_overload(self, types: Any, context: Any) -> Any:
        """Unlike numba, this does not first load all that the compiler would need."""
        try:
            stored_types, stored = pickle.loads(self._path(types, context).read_bytes())
        except Exception:  # unpickling a damaged file can raise anything
            return None
        rtsys.initialize(context)
        return CompileResult._rebuild(context, *stored) if stored_types == types else None

    def save_overload(self, types: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:  # addresses, which only hold in this process
            return
        with suppress(LexiphyError), atomic(self._path(types, compiled.target_context)) as scratch:
            scratch.write_bytes(dumps((types, compiled._reduce())))

"""What the job server loads for a script, so that each of its jobs need not.

That is what the script imports and, once a job of it has run, what that job loaded on the way:
the modules that a registry names or a function imports, and the machine code of kernels.
"""

import pickle
import runpy
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any


def preload(script: str, notes: list[bytes]) -> None:
    """`notes` are the `loaded_since` of earlier jobs. What fails here, the job will report."""
    with suppress(Exception):
        _import(script)
    for note in notes:
        with suppress(Exception):
            modules, kernels = pickle.loads(note)
            for name in modules:
                with suppress(ImportError):  # a library made it, from no file
                    import_module(name)
            for module, name, signature in kernels:
                getattr(import_module(module), name).compile(signature)


@cache
def _import(script: str) -> None:
    runpy.run_path(script)
    import_module("psutil")


def loaded_since(modules: set[str]) -> bytes:
    """What a job has added to the server's `modules`, and its kernels.

    Only the server's own packages count, so a user's code never enters it.
    """
    new = [name for name in sys.modules if name not in modules and name.split(".")[0] in modules]
    return pickle.dumps((new, _kernels()))


def _kernels() -> list[tuple[str, str, Any]]:
    if not (dispatching := sys.modules.get("numba.core.dispatcher")):
        return []
    return [
        (module, name, signature)
        for module in list(sys.modules)
        if module.startswith("lexiphy.")
        for name, value in vars(sys.modules[module]).items()
        if isinstance(value, dispatching.Dispatcher) and value.stats.cache_hits
        for signature in value.stats.cache_hits
    ]

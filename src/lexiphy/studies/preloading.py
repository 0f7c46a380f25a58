"""What the job server loads for a script, so that each of its jobs need not."""

import runpy
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module

# What a library, or a module of ours, imports only once it is used.
_LATER = {
    "lexiphy.studies.job": ["psutil"],
    "matplotlib.figure": ["matplotlib.backends.backend_pdf", "matplotlib.backends.backend_svg"],
}


@cache
def preload(script: str) -> None:
    with suppress(Exception):  # the job will meet the same error, and report it
        runpy.run_path(script)
        for name in [name for first in _LATER if first in sys.modules for name in _LATER[first]]:
            import_module(name)
        if "numba" in sys.modules:
            from numba.core.registry import cpu_target

            cpu_target.target_context.refresh()

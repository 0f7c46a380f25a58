"""Where lexiphy keeps what it derives from code."""

import os
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path


@cache
def code_cache() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("lexiphy") / "kernels")

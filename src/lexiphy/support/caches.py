"""Where lexiphy keeps what it derives from code."""

import os
import re
import shutil
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

_KEPT_SECONDS = 30 * 24 * 3600
_KERNEL_FOLDER = re.compile("[0-9a-f]{16}(-checked)?")  # NUMBA_CACHE_DIR may hold others


@cache
def code_cache() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("lexiphy") / "kernels")


@cache
def mark_as_used(folder: Path) -> None:
    with suppress(OSError):
        os.utime(folder)


def prune_kernels() -> None:
    """Delete the folders of compiled code that no run has used for a month."""
    for folder in code_cache().glob("*/"):
        with suppress(OSError):
            is_old = time.time() - folder.stat().st_mtime > _KEPT_SECONDS
            if is_old and _KERNEL_FOLDER.fullmatch(folder.name):
                shutil.rmtree(folder)

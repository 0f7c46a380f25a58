"""One cache may serve several processors, as a home folder on a cluster does."""

import os
import subprocess
import sys

CODE = """
import logging, numpy as np
from lexiphy.support.lanes import transposed
logging.basicConfig(level="INFO")
square = np.arange(64 * 64, dtype=np.int16).reshape(64, 64)
assert (transposed(square, np.arange(64)) == square.T).all()
"""


def test_each_processor_gets_its_own_machine_code(tmp_path):
    def compiles(**variables):
        own = {key: value for key, value in os.environ.items() if "NUMBA_CPU" not in key}
        own |= {"NUMBA_CACHE_DIR": str(tmp_path), **variables}
        done = subprocess.run(
            [sys.executable, "-c", CODE], env=own, capture_output=True, check=True
        )
        return b"Compiling" in done.stderr

    plain = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    assert [compiles(), compiles(**plain), compiles(), compiles(**plain)] == [
        True,
        True,
        False,
        False,
    ]

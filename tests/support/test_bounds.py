"""CI runs the kernels under NUMBA_BOUNDSCHECK=1. That must reach the lanes too."""

import os
import subprocess
import sys

CODE = """
import numba, numpy as np
from lexiphy.support.compiled import inlined
from lexiphy.support.lanes import load, store

@inlined
def copy(array, source, target):
    store(array, target, load(array, source))

call = numba.njit(lambda *arguments: copy(*arguments))
for offsets in [(0, 36), (36, 0), (37, 0), (0, 37), (-1, 0), (0, -1)]:
    try:
        print(call(np.zeros(300, np.uint8)[100:200], *offsets) or "inside")
    except IndexError:
        print("outside")
"""


def test_a_vector_past_either_end_of_an_array_is_caught():
    environment = os.environ | {"NUMBA_BOUNDSCHECK": "1"}
    found = subprocess.check_output([sys.executable, "-c", CODE], env=environment, text=True)
    assert found.split() == ["inside"] * 2 + ["outside"] * 4

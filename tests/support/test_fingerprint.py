"""What counts as a change of code. Each hash is taken by a new process, as the workflow's are."""

import os
import subprocess
import sys

import pytest

MEASURE = """import linse
from helper import weight
def distance(a, b):
    import tools.late
    return weight(open("costs.csv")) * (a != "# text")
"""
FILES = {
    "measure.py": MEASURE,
    "helper.py": "def weight(table):\n    return 1\n",
    "costs.csv": "a,1\n",
    "tools/__init__.py": "",
    "tools/late.py": "from . import inner\n",
    "tools/inner.py": "X = 1\n",
    "unused.py": "X = 1\n",
    "site/linse-0.1.0.dist-info/METADATA": "Name: linse\nVersion: 0.1.0\n",
}


@pytest.fixture
def hashed(tmp_path, write):
    for name, text in FILES.items():
        write(text, name)
    code = "import pathlib, lexiphy.support.fingerprint as f;"
    code += "print(f.fingerprint(pathlib.Path('measure.py')))"
    path = os.pathsep.join([str(tmp_path / "site"), *sys.path])
    variables = os.environ | {"PYTHONPATH": path, "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    return lambda: subprocess.check_output(
        [sys.executable, "-c", code], cwd=tmp_path, env=variables
    )


@pytest.mark.parametrize(
    ("name", "text", "counts"),
    [
        ("measure.py", f'"""Mine."""\n# A comment.\n\n{MEASURE}', False),
        ("helper.py", "def weight( table ):\n  'Why.'\n  return (1)  # one\n", False),
        ("unused.py", "X = 2\n", False),
        ("measure.py", MEASURE.replace("# text", "# other"), True),
        ("helper.py", "def weight(table):\n    return 2\n", True),
        ("helper.py", "def weight(", True),
        ("tools/inner.py", "X = 2\n", True),
        ("costs.csv", "a,2\n", True),
        ("site/linse-0.1.0.dist-info/METADATA", "Name: linse\nVersion: 0.2.0\n", True),
    ],
)
def test_only_what_can_change_a_result_counts(hashed, write, name, text, counts):
    before = hashed()
    write(text, name)
    assert (hashed() != before) == counts


def test_damaged_outlines_are_made_again(hashed, tmp_path):
    before = hashed()
    for path in (stored := list(tmp_path.glob("cache/outlines/*"))):
        path.write_bytes(path.read_bytes()[:20])
    assert stored and hashed() == before

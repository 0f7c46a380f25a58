"""The cache of compiled kernels, on a copy of the package with two tiny kernels of its own."""

import os
import shutil
import subprocess
import sys

import pytest
from helpers import ROOT

KERNEL = "from lexiphy.support.compiled import kernel\n{}\n@kernel\ndef {}():\n    return {}\n"


@pytest.fixture
def call(tmp_path):
    shutil.copytree(ROOT / "src/lexiphy", tmp_path / "lexiphy")
    (tmp_path / "lexiphy/inner.py").write_text(KERNEL.format("", "inner", 1))
    (tmp_path / "lexiphy/outer.py").write_text(
        KERNEL.format("from lexiphy.inner import inner", "outer", "10 * inner()")
    )

    def outer(cache=tmp_path / "cache"):
        """The kernel's result, and whether it was compiled."""
        code = "import logging; logging.basicConfig(level='INFO');"
        code += "from lexiphy.outer import outer; print(outer())"
        environment = os.environ | {"NUMBA_CACHE_DIR": str(cache), "PYTHONDONTWRITEBYTECODE": "1"}
        done = subprocess.run(
            [sys.executable, "-c", code],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return int(done.stdout), "Compiling" in done.stderr

    return outer


def test_an_edit_in_a_called_file_is_never_stale(call, tmp_path):
    assert [call(), call()] == [(10, True), (10, False)]
    (tmp_path / "lexiphy/inner.py").write_text(KERNEL.format("", "inner", 2))
    assert call() == (20, True)


def test_comments_and_docstrings_compile_nothing(call, tmp_path):
    call()
    for name in ("inner.py", "outer.py", "support/compiled.py"):
        path = tmp_path / "lexiphy" / name
        path.write_text("# Moved.\n" + path.read_text().replace("():\n", '():\n    """Why."""\n'))
    assert call() == (10, False)


def test_a_damaged_cache_is_rebuilt(call, tmp_path):
    call()
    for path in (tmp_path / "cache").rglob("*.kernel"):
        path.write_bytes(path.read_bytes()[:40])
    assert [call(), call()] == [(10, True), (10, False)]


def test_nothing_is_written_to_the_install_even_without_a_cache(call, tmp_path):
    before = set(tmp_path.rglob("*"))
    assert call(cache=tmp_path / "lexiphy/inner.py/cannot-exist")[0] == 10
    assert set(tmp_path.rglob("*")) == before

"""Odd input gives one clear line, and a command can always be stopped."""

import os
import signal
import subprocess
import sys
import time
from xml.etree import ElementTree

import pytest
from helpers import EXAMPLE, process

from lexiphy import LexiphyError
from lexiphy.studies.config import check_keys, resolve
from lexiphy.support import caches


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["tree", EXAMPLE, "--bootstrap", 10**20], "the limit is 1,000,000"),
        (["check", "a" * 300], "too long"),
        (["convert", EXAMPLE, "-o", "a" * 300 + ".tsv"], "too long"),
        (["check", "loop"], "symbolic links"),
        (["convert", EXAMPLE, "--format", "tsv", "-o", "loop"], "symbolic links"),
        (["classify", EXAMPLE, "--threshold", "nan"], "from 0 up"),
        (["cognates", EXAMPLE, "--threshold", "-1"], "from 0 up"),
        (["tree", EXAMPLE, "-m", ""], "unknown measure"),
    ],
)
def test_one_line(run, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    os.symlink("loop", "loop")
    result = run(*arguments)
    assert result.code == 2 and cause in result.err.splitlines()[-1]


def test_a_closed_standard_output():
    result = process("convert", EXAMPLE, preexec_fn=lambda: os.close(1))
    assert (result.code, result.err) == (
        2,
        "error: cannot write to standard output: it is closed\n",
    )


def test_a_dash_is_standard_input(run):
    assert process("convert", "-", input=EXAMPLE.read_text()).out == run("convert", EXAMPLE).out


def test_a_control_character_does_not_break_a_drawing(run, write, tmp_path):
    path = write("Gloss,A\x01a,B,C\nsun,pa,pa,ba\nmoon,ku,gu,ko\n")
    assert run("tree", path, "-m", "LDN", "-o", tmp_path / "t.svg").code == 0
    assert "B" in ElementTree.parse(tmp_path / "t.svg").getroot().itertext()


def test_the_config_takes_no_nan_and_no_key_twice(write):
    with pytest.raises(LexiphyError, match="report: font_size: nan is not a number"):
        resolve({"report": {"font_size": float("nan")}})
    with pytest.raises(LexiphyError, match="line 4: 'data' comes twice"):
        check_keys(write("analysis:\n  a:\n    data: x\n    data: y\n", "config.yaml"))


def test_a_default_list_skips_a_method_that_is_not_installed(run, monkeypatch):
    monkeypatch.setattr("lexiphy.cognates.registry.find_spec", lambda name: None)
    methods = resolve({})["cognate_detection"]["gold_sets"]["methods"]
    assert "lexstat" in methods and "lexstat-infomap" not in methods
    assert "[infomap]" in run("cognates", EXAMPLE, "--method", "lexstat-infomap").err


def test_ctrl_c_ends_work_that_never_returns_to_python():
    code = (
        "import hashlib; from lexiphy.cli.interrupt import end_soon_after_interrupt as end; end();"
        "print(flush=True); hashlib.pbkdf2_hmac('sha512', b'', b'', 2**31 - 1, 6400)"
    )
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as child:
        try:
            child.stdout.readline()
            time.sleep(0.5)
            child.send_signal(signal.SIGINT)
            assert child.wait(60) == 130
        finally:
            child.kill()


def test_only_old_folders_of_kernels_are_pruned(tmp_path, monkeypatch):
    monkeypatch.setattr(caches, "code_cache", lambda: tmp_path)
    for name in ("0" * 16, "1" * 16, "someone else's"):
        (tmp_path / name).mkdir()
        os.utime(tmp_path / name, (0, 0))
    caches.mark_as_used(tmp_path / ("1" * 16))
    caches.prune_kernels()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["1" * 16, "someone else's"]

"""What differs on Windows, simulated: modules, encodings, line ends, patterns and open files."""

import os
import subprocess
import sys
from pathlib import Path

from helpers import EXAMPLE

WITHOUT_UNIX = """
import os, signal, sys
sys.modules.update(dict.fromkeys(["fcntl", "grp", "pty", "pwd", "resource", "termios"]))
for name in ["fork", "getuid", "killpg", "mkfifo", "register_at_fork", "sched_getaffinity"]:
    vars(os).pop(name, None)
for name in ["SIGALRM", "SIGHUP", "SIGKILL", "SIGPIPE", "alarm", "pthread_sigmask"]:
    vars(signal).pop(name, None)
os.linesep = "\\r\\n"
from lexiphy.cli.main import start
start()
"""


def on_windows(*arguments, folder):
    """A file that lexiphy opens without naming its encoding gives a warning."""
    line = [sys.executable, "-X", "warn_default_encoding", "-c", WITHOUT_UNIX, *map(str, arguments)]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(line, cwd=folder, env=environment, capture_output=True)
    warnings = [line for line in done.stderr.decode().splitlines() if "EncodingWarning" in line]
    assert not [line for line in warnings if "site-packages" not in line or "lexiphy" in line]
    return done


def test_a_whole_study(tmp_path):
    done = on_windows("analyse", EXAMPLE, "--bootstrap", 5, "--family", "Uralic", folder=tmp_path)
    assert done.returncode == 0, done.stderr
    assert b"\r" not in (tmp_path / "study/distances.tsv").read_bytes()


def test_cldf_has_the_same_bytes(run, tmp_path):
    for name in ("here", "there"):
        (tmp_path / name).mkdir()
    run("convert", EXAMPLE, "-o", tmp_path / "here/cldf")
    assert on_windows("convert", EXAMPLE, "-o", "cldf", folder=tmp_path / "there").returncode == 0
    here, there = (
        {file.name: file.read_bytes() for file in (tmp_path / name / "cldf").iterdir()}
        for name in ("here", "there")
    )
    assert "forms.csv" in here and here == there


def test_a_redirected_message_keeps_its_ipa(tmp_path):
    assert (
        "ʃəŋ" in on_windows("check", EXAMPLE, "--language", "ʃəŋ", folder=tmp_path).stderr.decode()
    )


def test_a_file_that_another_program_holds_is_refused_first(run, write, monkeypatch):
    held, plain_open = write("old", "held.xlsx"), Path.open

    def locked(path, mode="r", *arguments, **options):
        if path == held and "+" in mode:
            raise PermissionError(13, "Permission denied")
        return plain_open(path, mode, *arguments, **options)

    monkeypatch.setattr(Path, "open", locked)
    result = run("cognates", EXAMPLE, "-o", held)
    assert result.err == f"error: {held} is open in another program: close it there\n"

"""The job server, driven as a rule's shell command drives it."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from lexiphy.studies.launch import job_environment

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a job server")

LAUNCHER = """
import os
from lexiphy.studies.launch import start_job_server
start_job_server()
print(os.environ["LEXIPHY_SERVER"], flush=True)
input()
"""
SCRIPT = """
import os, sys, time, shared
if __name__ == "__main__":
    exec(sys.argv[1])
"""
WAITING = """
try:
    open("pid.new", "w").write(str(os.getpid())); os.rename("pid.new", "pid"); time.sleep(60)
finally:
    time.sleep(0.2); open("tidied", "w")
"""


def until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError("it never happened")


class Run:
    """`launcher` stands for Snakemake. The clients are in its process group, as on a terminal."""

    def __init__(self, folder, **variables):
        self.folder = folder
        (folder / "script.py").write_text(SCRIPT)
        (folder / "shared.py").write_text("open('imports', 'a').write('x')\nseen = []\n")
        self.variables = os.environ | job_environment(False) | variables
        self.variables["LEXIPHY_PYTHONPATH"] += os.pathsep + str(folder)
        self.launcher = subprocess.Popen(
            [sys.executable, "-c", LAUNCHER], cwd=folder, env=self.variables, text=True,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, process_group=0,
        )  # fmt: skip
        self.address = self.variables["LEXIPHY_SERVER"] = self.launcher.stdout.readline().strip()

    def job(self, code, **variables):
        client = [sys.executable, "-I", "-S", self.variables["LEXIPHY_CLIENT"], "script.py", code]
        return subprocess.Popen(
            client, cwd=self.folder, env=self.variables | variables, process_group=self.launcher.pid
        )

    def waiting_job(self):
        client = self.job(WAITING)
        until((self.folder / "pid").exists)
        return client, psutil.Process(int((self.folder / "pid").read_text()))

    def end(self):
        """What the jobs wrote to standard error. The pipe closes when the last process ends."""
        return self.launcher.communicate("\n", timeout=30)[1]


@pytest.fixture
def started(tmp_path):
    run = Run(tmp_path)
    yield run
    run.launcher.kill()


def test_jobs_share_their_imports_and_nothing_else(started, tmp_path):
    code = "shared.seen.append(1); sys.exit(len(shared.seen) + int(os.environ.get('MORE', 0)))"
    assert [started.job(code, **more).wait() for more in ({"MORE": "5"}, {})] == [6, 1]
    assert (tmp_path / "imports").read_text() == "x"
    assert started.end() == "" and not Path(started.address).parent.exists()


def test_a_job_starts_with_the_modules_and_kernels_of_the_last_but_no_users_code(started, tmp_path):
    (tmp_path / "mine.py").write_text("")
    use = "import mine, numpy, lexiphy.evaluation.separation as s; s.inside_distances(%s)"
    use %= "numpy.ones(3, 'f'), numpy.arange(2)"
    assert [started.job(use).wait() for _ in range(2)] == [0, 0]  # one may compile
    check = "assert sys.modules['lexiphy.evaluation.separation']._inside.signatures"
    assert started.job(f"{check} and 'mine' not in sys.modules").wait() == 0


def test_a_job_fails_as_a_process_of_its_own_would(started):
    codes = "pass", "1 / 0", "os.kill(os.getpid(), 9)", "os._exit(2)", "pass"
    assert [job.wait() for job in list(map(started.job, codes))] == [0, 1, 137, 2, 0]
    assert "ZeroDivisionError" in started.end()


def test_ctrl_c_lets_a_job_tidy_up_before_its_command_ends(started, tmp_path):
    client, _ = started.waiting_job()
    os.killpg(started.launcher.pid, signal.SIGINT)
    assert client.wait(30) == 130 and (tmp_path / "tidied").exists()
    assert "script.py" not in started.end()


@pytest.mark.parametrize("victim", ["client", "launcher"])
def test_no_job_outlives_its_command_or_snakemake(started, tmp_path, victim):
    client, job = started.waiting_job()
    (client if victim == "client" else started.launcher).kill()
    until(lambda: not job.is_running())
    assert client.wait(30) != 0 and (tmp_path / "tidied").exists()


def test_jobs_go_on_without_a_server_that_was_killed(started, tmp_path):
    (server,) = psutil.Process(started.launcher.pid).children()
    server.kill()
    until(lambda: server.status() == psutil.STATUS_ZOMBIE)
    assert [started.job("sys.exit(7)").wait() for _ in range(2)] == [7, 7]
    assert (tmp_path / "imports").read_text() == "xx"
    shutil.rmtree(Path(started.address).parent)


def test_there_is_no_server_where_a_socket_cannot_be_named(tmp_path):
    (deep := tmp_path / ("t" * 120)).mkdir()
    run = Run(tmp_path, TMPDIR=str(deep))
    assert run.address == run.end() == "" and not any(deep.iterdir())

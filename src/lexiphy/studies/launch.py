"""Starting Snakemake on the packaged workflow, and its jobs on this very code."""

import atexit
import os
import re
import socket
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from lexiphy.studies.packaged import PACKAGE, WORKFLOW
from lexiphy.support.errors import LexiphyError
from lexiphy.support.files import scratch_folder

_CORES = re.compile(r"-[cj](?:\d*|all)|--(?:cores|jobs|profile)(?:=.*)?")
# A job runs its own threads.
ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")}


def run_workflow(arguments: Sequence[str] = ()) -> int:
    """Run the workflow in the current folder with Snakemake, and return its exit code.

    Args:
        arguments: Snakemake's. Without `--cores`, it uses all.

    >>> lexiphy.run_workflow(["--version"])
    0
    """
    if os.name != "posix":
        raise LexiphyError("the workflow needs Linux or macOS; `lexiphy analyse` runs here")
    with subprocess.Popen(snakemake_command(arguments)) as process:
        try:
            return process.wait()
        except KeyboardInterrupt:  # Snakemake got it too, and must be let finish cleaning up
            return process.wait()


def snakemake_command(arguments: Sequence[str]) -> list[str]:
    cores = [] if any(map(_CORES.fullmatch, arguments)) else ["--cores", "all"]
    snakefile = ["--snakefile", str(WORKFLOW / "Snakefile")]
    return [sys.executable, "-m", "snakemake", *cores, *snakefile, *arguments]


def job_environment(uses_conda: bool) -> dict[str, str]:
    """The variables that tell a rule's shell command its Python, its scripts and its library."""
    library = PACKAGE.parent
    if uses_conda:
        # A link to the package alone, or the environment would also see the launcher's packages.
        link = Path(".snakemake/library/lexiphy").absolute()
        if link.resolve() != PACKAGE.resolve():
            with scratch_folder(link) as scratch:
                (scratch / link.name).symlink_to(PACKAGE)
                os.replace(scratch / link.name, link)
        library = link.parent
    inherited = [] if uses_conda else os.environ.get("PYTHONPATH", "").split(os.pathsep)
    is_installed = library.name in ("site-packages", "dist-packages")
    return {
        "LEXIPHY_PYTHON": "python" if uses_conda else sys.executable,
        "LEXIPHY_SERVER": "",  # until `start_job_server`
        "LEXIPHY_CLIENT": str(PACKAGE / "studies/job_client.py"),
        "LEXIPHY_SCRIPTS": str(WORKFLOW / "scripts"),
        # Snakemake unsets PYTHONPATH itself in a conda environment.
        "LEXIPHY_PYTHONPATH": os.pathsep.join(
            filter(None, ["" if is_installed else str(library), *inherited])
        ),
    }


def start_job_server() -> None:
    """Have `studies/job_server.py` fork the jobs that this process starts from now on.

    Without it, each job starts a Python of its own. So they do on macOS, whose system libraries
    are not safe to fork, and where the temporary folder cannot hold a socket.
    """
    if sys.platform != "linux":
        return
    with socket.socket(socket.AF_UNIX) as listener:
        address = Path(tempfile.mkdtemp(prefix="lexiphy-"), "jobs")  # only its owner can enter
        try:
            listener.bind(str(address))
        except OSError:
            address.parent.rmdir()
            return
        listener.listen(socket.SOMAXCONN)
        lifeline, our_end = os.pipe()
        files = listener.fileno(), lifeline
        server = subprocess.Popen(
            [sys.executable, "-P", "-m", "lexiphy.studies.job_server", *map(str, files)],
            pass_fds=files,
            env=os.environ | ONE_THREAD | {"PYTHONPATH": os.environ["LEXIPHY_PYTHONPATH"]},
        )
    os.close(lifeline)
    atexit.register(server.wait)
    atexit.register(os.close, our_end)  # the last is called first
    os.environ["LEXIPHY_SERVER"] = str(address)

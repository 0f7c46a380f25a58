"""The first use of `tree` and `cognates` beside the release: whole processes, from an empty cache.

python benchmarks/first_use.py [--release CHECKOUT] [--repeats N]
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from common import RELEASE, ROOT, release_checkout, seconds, show

from lexiphy.studies.data import locate

EACH_KERNEL = """
import sys, time
from lexiphy.cli.main import main
from lexiphy.support.compiled import _Kernel

def timed(kernel, *arguments, link=_Kernel._link):
    start = time.thread_time()
    result = link(kernel, *arguments)
    print(f"  {kernel.__module__}.{kernel.__name__}".ljust(62), end="")
    print(f"{time.thread_time() - start:10.2f} CPU s")
    return result

_Kernel._link = timed
main(sys.argv[1:])
"""


def cold(checkout, *arguments, start=("-m", "lexiphy")):
    """Run a command with an empty cache, and return what it prints."""
    with TemporaryDirectory() as folder:
        environment = os.environ | {"PYTHONPATH": str(checkout / "src"), "XDG_CACHE_HOME": folder}
        environment["NUMBA_CACHE_DIR"] = str(Path(folder, "kernels"))
        line = [sys.executable, *start, *map(str, arguments)]
        options = {"cwd": folder, "env": environment, "check": True, "capture_output": True}
        return subprocess.run(line, text=True, **options).stdout


def main(release, repeats):
    words = locate("dravlex").resolve()
    for checkout in (release, ROOT):  # as an installer does
        subprocess.run([sys.executable, "-m", "compileall", "-q", checkout / "src"], check=True)
    for line in (("tree", words, "-o", "out.nwk"), ("cognates", words, "-o", "out.tsv")):
        times = [
            [seconds(lambda at=at, line=line: cold(at, *line), 1) for at in (release, ROOT)]
            for _ in range(repeats)
        ]
        before, now = map(min, zip(*times, strict=True))
        show(f"{line[0]}, {RELEASE}", before, "s")
        show(f"{line[0]}, now", now, "s")
        show(f"{line[0]}, now / {RELEASE}", now / before)
        print(cold(ROOT, *line, "--threads", 1, start=("-c", EACH_KERNEL)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", type=Path, help=f"a checkout of {RELEASE}; else from git")
    parser.add_argument("--repeats", type=int, default=3)
    asked = parser.parse_args()
    with release_checkout(asked.release) as release:
        main(release, asked.repeats)

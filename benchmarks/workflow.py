"""The workflow from nothing, with warm kernels, beside the release 706a402; and what its job times
mean for 32 cores. Both run the release's configs, on two cores."""

import heapq
import os
import resource
import shutil
from argparse import ArgumentParser
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from common import RELEASE, asjp, command, job_costs, rapidfuzz_seconds, release_checkout, show

from lexiphy.distances.encode import encode
from lexiphy.distances.registry import find_measure
from lexiphy.studies import resources

STUDIES = {"example": "config/example.yaml", "default": "config/config.yaml"}
# Small studies that compile the default studies' kernels.
WARM_UP = """
classification:
  a:
    data: examples/words.tsv
    measures: [LDN, LDND-smooth, PMI, CALIGN, JCDD, LCSD, PREFIXD, OUT_OF_RANK, JACCARD,
               PROFILE_DICE, MANHATTAN, EUCLIDEAN, CROSS_ENTROPY, KL]
    trees: [bionj]
    classify: [[JCDD, LDN]]
  b: {data: examples/words.tsv, conventions: published, trees: []}
  c: {data: asjp-12, weights: learned, measures: [PMI], trees: []}
cognate_detection:
  d: {data: [list-OUG]}
"""
CORES = 32


def on_many_cores(jobs):
    """Replay the jobs, longest chain first. Two cores capped the threads of some."""
    maker = {path: at for at, job in enumerate(jobs) for path in job["outputs"]}
    needs = [{maker[path] for path in job["inputs"] if path in maker} for job in jobs]

    def cost(at):
        job, name = jobs[at], jobs[at]["outputs"][0]
        threads, measure = job["threads"], find_measure(Path(name).name.removesuffix(".npy"))
        if measure and not measure.smooth:
            threads = resources.distances([4633], measure.entry.pair_seconds, 1).threads
        # About a second of any job is start-up, which threads do not shorten.
        return threads, min(job["seconds"], 1 + job["cpu_seconds"] / threads)

    @cache
    def chain(at):
        return cost(at)[1] + max(
            (chain(other) for other, on in enumerate(needs) if at in on), default=0
        )

    waiting, running, done = sorted(range(len(jobs)), key=chain, reverse=True), [], set()
    clock, free = 0.0, CORES
    while waiting or running:
        for at in [at for at in waiting if needs[at] <= done]:
            if cost(at)[0] <= free:
                waiting.remove(at)
                free -= cost(at)[0]
                heapq.heappush(running, (clock + cost(at)[1], at))
        clock, at = heapq.heappop(running)
        done.add(at)
        free += cost(at)[0]
    longest = max(range(len(jobs)), key=lambda at: cost(at)[1])
    show(f"  replayed on {CORES} cores", clock, "s")
    show(f"  longest job there: {jobs[longest]['outputs'][0][-38:]}", cost(longest)[1], "s")


def release_data(folder):
    """The data for the release, whose checksums of DravLex are those of a copy with CRLF."""
    shutil.copytree(os.environ["LEXIPHY_DATA"], folder, copy_function=os.symlink)
    for link in folder.glob("cldf/dravlex/*.csv"):
        content = link.read_bytes().replace(b"\n", b"\r\n")
        link.unlink()
        link.write_bytes(content)
    return folder


def cpu_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def run(variables, config, *targets):
    """The seconds and CPU seconds of a run in an empty folder, the seconds of a second one, and
    the jobs' costs."""
    line = "run", *targets, "--cores", 2, "--configfile", config
    with TemporaryDirectory() as folder:
        shutil.copytree(config.parents[1] / "examples", Path(folder, "examples"))
        before, took = cpu_seconds(), command(*line, folder=folder, **variables)
        cpu, again = cpu_seconds() - before, command(*line, folder=folder, **variables)
        logs = [log.read_text() for log in Path(folder).glob("logs/*/*.log")]
        if cold := sum("Compiling kernels" in log for log in logs):
            print(f"  ({cold} job(s) compiled kernels)")
        return took, cpu, again, job_costs(folder)


def compare(label, config, then, now):
    old, old_cpu, _, old_jobs = run(then, config)
    took, cpu, again, jobs = run(now, config)
    show(f"{label}: {len(jobs)} jobs", took, "s")
    show(f"  {RELEASE}: {len(old_jobs)} jobs", old, "s")
    show(f"  time over {RELEASE}'s", took / old, "x")
    show(f"  CPU time over {RELEASE}'s ({cpu:.0f} s and {old_cpu:.0f} s)", cpu / old_cpu, "x")
    show("  the same again", again, "s")
    show("  most memory of any job", max(job["peak_mb"] for job in jobs), "MB")
    return jobs


def main(studies, release, scratch):
    # As after an installation, Python may keep the bytecode of both.
    now = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(scratch / "bytecode")}
    then = now | {"PYTHONPATH": str(release / "src")}
    example, default = (release / path for path in STUDIES.values())
    for variables in (then, now):
        run(variables, example)
    if "example" in studies:
        compare("the example's two studies", example, then, now)
    if "default" in studies:
        if "LEXIPHY_DATA" not in os.environ:
            raise SystemExit("The release cannot download DravLex: set LEXIPHY_DATA.")
        then["LEXIPHY_DATA"] = str(release_data(scratch / "data"))
        shutil.copytree(release / "examples", scratch / "examples")
        (scratch / "config").mkdir()
        (warm_up := scratch / "config/warm.yaml").write_text(WARM_UP)
        for variables in (then, now):
            run(variables, warm_up)
        on_many_cores(compare("the eight default studies", default, then, now))
        took, _, _, jobs = run(now, default, "results/classification/asjp14/tests.tsv")
        show(f"asjp14 alone: {len(jobs)} jobs", took, "s")
        show("  over RapidFuzz", took / rapidfuzz_seconds(encode(asjp())), "x")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=STUDIES)
    parser.add_argument(
        "--release", type=Path, help=f"a checkout of {RELEASE}; by default from git"
    )
    given = parser.parse_args()
    with TemporaryDirectory() as scratch, release_checkout(given.release) as release:
        studies = [given.only] if given.only else STUDIES
        main(studies, release, Path(scratch))

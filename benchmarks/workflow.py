"""The workflow from nothing, with warm kernels; and what its job times mean for 32 cores."""

import heapq
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from common import asjp, command, job_costs, rapidfuzz_seconds, show

from lexiphy.distances.encode import encode
from lexiphy.distances.registry import find_measure
from lexiphy.studies import resources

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


def run(label, *targets):
    with TemporaryDirectory() as folder:
        show(label, took := command("run", "--cores", 2, *targets, folder=folder), "s")
        show("  the same again", command("run", "--cores", 2, *targets, folder=folder), "s")
        jobs = job_costs(folder)
    show(f"  CPU time of its {len(jobs)} jobs", sum(job["cpu_seconds"] for job in jobs), "s")
    show("  most memory of any job", max(job["peak_mb"] for job in jobs), "MB")
    show(
        "  most CPU time per second and thread",
        max(j["cpu_seconds"] / j["seconds"] / j["threads"] for j in jobs),
    )
    on_many_cores(jobs)
    return took


if __name__ == "__main__":
    run("all the default studies and the report")
    study = run(
        "asjp14: 16 matrices, 1,600 trees, scores and tests",
        "results/classification/asjp14/tests.tsv",
    )
    show("  over RapidFuzz", study / rapidfuzz_seconds(encode(asjp())), "x")

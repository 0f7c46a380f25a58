"""Running independent tasks on threads, with progress messages for long work."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from typing import TypeVar

from lexiphy.support.errors import LexiphyError
from lexiphy.support.progress import Progress

Task = TypeVar("Task")
Result = TypeVar("Result")


def thread_count(threads: int | None) -> int:
    """The threads to use: as asked, or else one for each core that this process may run on."""
    if threads is None:
        affinity = getattr(os, "sched_getaffinity", None)
        return len(affinity(0)) if affinity else os.cpu_count() or 1
    if threads < 1:
        raise LexiphyError(f"threads must be at least 1, not {threads}")
    return threads


def each(
    function: Callable[[Task], Result], tasks: Sequence[Task], threads: int | None, label: str
) -> Iterator[Result]:
    """Yield `function(task)` in the order of the tasks, holding only a few results at a time."""
    results = _ordered(function, tasks, min(thread_count(threads), len(tasks)))
    with closing(Progress(label, len(tasks))) as progress:
        for done, result in enumerate(results, 1):
            progress.show(done)
            yield result


def run_all(
    function: Callable[[Task], Result], tasks: Sequence[Task], threads: int | None, label: str
) -> list[Result]:
    """All the results of `each`."""
    return list(each(function, tasks, threads, label))


def _ordered(
    function: Callable[[Task], Result], tasks: Sequence[Task], threads: int
) -> Iterator[Result]:
    if threads <= 1:
        yield from map(function, tasks)
        return
    pool = ThreadPoolExecutor(threads)
    running: deque[Future[Result]] = deque()
    try:
        for task in tasks:
            running.append(pool.submit(function, task))
            if len(running) > 4 * threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)

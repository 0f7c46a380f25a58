"""A process that loads the libraries once, and forks each local job of a workflow run.

Most jobs compute for less time than Python takes to import pandas and numba. Each is still a
process of its own, and the server runs none of their work, so no job can affect another.
"""

import gc
import marshal
import multiprocessing
import os
import runpy
import shutil
import signal
import socket
import sys
import tempfile
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import IO, Any, NamedTuple

from lexiphy.studies.preloading import loaded_since, preload


class _Fork(NamedTuple):
    process: BaseProcess
    script: str
    note: IO[bytes]  # where it says what it had to load


class _Server:
    """`lifeline` is a pipe from Snakemake, which the system closes however Snakemake ends."""

    def __init__(self, listener: socket.socket, lifeline: int) -> None:
        self._listener, self._lifeline = listener, lifeline
        self._jobs: dict[socket.socket, _Fork] = {}
        self._notes: dict[str, list[bytes]] = {}
        self._interrupted: set[socket.socket] = set()

    def serve(self) -> None:
        while self._lifeline not in (ready := self._attend(self._lifeline, self._listener)):
            if self._listener in ready:
                self._start(self._listener.accept()[0])
        self._listener.close()
        for client in self._jobs:
            self._interrupt(client)
        while self._jobs:
            self._attend()

    def _attend(self, *others: int | socket.socket) -> list[Any]:
        """Wait for the next event, and see to it if it concerns a job."""
        clients = self._jobs.keys() - self._interrupted
        ready = wait([*others, *clients, *(job.process.sentinel for job in self._jobs.values())])
        for client, job in list(self._jobs.items()):
            if job.process.sentinel in ready:
                self._report(client)
            elif client in ready:  # a client only ever hangs up
                self._interrupt(client)
        return ready

    def _start(self, client: socket.socket) -> None:
        try:
            with client.makefile("rb") as request:
                arguments, variables = marshal.load(request)
        except (EOFError, OSError):  # it was stopped while it spoke
            client.close()
            return
        preload(script := arguments[0], self._notes.pop(script, []))
        gc.freeze()  # a collection in the job would copy every page that it shares with us
        note = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        process = multiprocessing.get_context("fork").Process(
            target=self._run, args=(arguments, variables, note)
        )
        self._jobs[client] = _Fork(process, script, note)
        # Until it has a handler of its own, the job must not lose an interrupt.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        process.start()
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])

    def _run(self, arguments: list[str], variables: dict[str, str], note: IO[bytes]) -> None:
        """In the fork, become what `python SCRIPT ARGUMENTS` would be."""
        for connection in (self._listener, *self._jobs):
            connection.close()
        for name in os.environ.keys() - variables.keys():
            del os.environ[name]
        os.environ.update(variables)
        sys.argv, modules = arguments, set(sys.modules)
        gc.enable()
        signal.signal(signal.SIGINT, _interrupt_once)
        try:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
            runpy.run_path(arguments[0], run_name="__main__")
        except KeyboardInterrupt:
            sys.exit(128 + signal.SIGINT)
        with suppress(Exception):  # the work is done, and a note only saves time
            note.write(loaded_since(modules))

    def _interrupt(self, client: socket.socket) -> None:
        self._interrupted.add(client)
        if (process := self._jobs[client].process).is_alive() and process.pid:
            os.kill(process.pid, signal.SIGINT)

    def _report(self, client: socket.socket) -> None:
        self._interrupted.discard(client)
        process, script, note = self._jobs.pop(client)
        process.join()
        with client, suppress(OSError):
            client.sendall(b"%d" % (process.exitcode or 0))
        process.close()
        with note:
            note.seek(0)
            self._notes.setdefault(script, []).append(note.read())


def _interrupt_once(*_: object) -> None:
    """Ctrl-C reaches a job twice, from the terminal and from us. Let it finish tidying up."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    raise KeyboardInterrupt


def main(listener: int, lifeline: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # we stay to report the ends of the jobs
    gc.disable()
    connection = socket.socket(fileno=listener)
    folder = Path(connection.getsockname()).parent
    try:
        _Server(connection, lifeline).serve()
    finally:
        shutil.rmtree(folder, ignore_errors=True)
    os._exit(0)  # tearing down the libraries would take longer than a job


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

"""The progress of long work: a bar on a terminal, and plain lines elsewhere."""

import logging
import sys
import time

_WIDTH = 30


class Progress:
    def __init__(self, label: str, total: int) -> None:
        self._label, self._total, self._log = label, total, logging.getLogger("lexiphy")
        self._is_bar = bool(
            sys.stderr and sys.stderr.isatty() and self._log.isEnabledFor(logging.INFO)
        )
        self._next, self._shown = time.monotonic() + (1 if self._is_bar else 3), 0

    def show(self, done: int) -> None:
        if done == self._total or (now := time.monotonic()) < self._next:
            return
        self._next, percent = now + (0.1 if self._is_bar else 3), 100 * done // self._total
        if self._is_bar:
            line = f"{self._label} [{'#' * (_WIDTH * done // self._total):<{_WIDTH}}] {percent}%"
            self._shown = len(line)
            print(line, end="\r", file=sys.stderr, flush=True)
        else:
            self._log.info("%s: %d%%", self._label, percent)

    def close(self) -> None:
        if self._shown:
            print(" " * self._shown, end="\r", file=sys.stderr, flush=True)

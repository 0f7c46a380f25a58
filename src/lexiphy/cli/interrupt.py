"""Ending the process after Ctrl-C, even while a kernel runs."""

import os
import signal
import socket
import threading
import time

_SECONDS_TO_CLEAN_UP = 1


def end_soon_after_interrupt() -> None:
    """Python acts on a signal only between its own steps, but it writes to this socket at once."""
    reader, writer = socket.socketpair()
    writer.setblocking(False)
    signal.set_wakeup_fd(writer.fileno())

    def watch() -> None:
        with writer:
            while reader.recv(1) != bytes([signal.SIGINT]):
                pass
            time.sleep(_SECONDS_TO_CLEAN_UP)
            os._exit(128 + signal.SIGINT)

    threading.Thread(target=watch, daemon=True).start()

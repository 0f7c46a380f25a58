"""A job's command when there is a job server: `python -I -S job_client.py SCRIPT ARGUMENTS`.

It starts once for each job, so it imports only what is built into Python. It sends its arguments
and variables to `studies/job_server.py`, and ends when and as the job does.
"""

import _socket
import marshal
import os
import sys


def main() -> int:
    server = _socket.socket(_socket.AF_UNIX)
    try:
        server.connect(os.environ["LEXIPHY_SERVER"])
    except OSError:  # it has gone, so the job gets a Python of its own
        os.execv(sys.executable, [sys.executable, *sys.argv[1:]])
    try:
        server.sendall(marshal.dumps((sys.argv[1:], dict(os.environ))))
        reply = server.recv(8)
    except KeyboardInterrupt:  # Snakemake tidies up after us, so the job must have stopped by then
        server.shutdown(_socket.SHUT_WR)
        reply = server.recv(8)
    except ConnectionError:
        reply = b""
    if not reply:
        print("error: the job server was killed: run again", file=sys.stderr)
        return 1
    code = int(reply)
    return code if code >= 0 else 128 - code  # as a shell reports a signal


if __name__ == "__main__":
    sys.exit(main())

"""Loading a function from a user's Python file."""

import runpy
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lexiphy.support.errors import LexiphyError, unknown


def load_function(address: str) -> Callable[..., Any]:
    """The function that `FILE.py:NAME` names. Like a script, the file can import its neighbours."""
    path, _, name = address.rpartition(":")
    folder = str(Path(path).absolute().parent)
    # Python would take its bytecode for current after an edit that kept a file's size and date.
    sys.dont_write_bytecode = True
    sys.path.insert(0, folder)
    try:
        names = runpy.run_path(path)
    except OSError as error:
        raise LexiphyError(f"cannot read {error.filename or path}: {error.strerror}") from error
    except (ImportError, SyntaxError) as error:
        raise LexiphyError(f"cannot load {path}: {error}") from error
    finally:
        # It stays for imports inside the function, but last, where it hides no library of ours.
        sys.path.remove(folder)
        sys.path += [folder] * (folder not in sys.path)
    if not callable(names.get(name)):
        raise unknown(f"function in {path}", name, (n for n in names if callable(names[n])))
    return names[name]

"""The public data sets by name, and getting a checked copy of one."""

import hashlib
import os
from pathlib import Path
from typing import NamedTuple

from lexiphy.support import limits
from lexiphy.support.errors import LexiphyError, unknown

_GITHUB = "https://raw.githubusercontent.com"
_BLOB = "blob:"


class File(NamedTuple):
    path: str  # under LEXIPHY_DATA, or the download cache
    url: str
    checksum: str  # a SHA-256, or `blob:` and the id that git gives the content

    @property
    def checksum_name(self) -> str:
        return "git blob id" if self.checksum.startswith(_BLOB) else "SHA-256 checksum"

    def is_at(self, path: Path) -> bool:
        limits.FILE_BYTES.check(path.stat().st_size, str(path))
        content = path.read_bytes()
        if not self.checksum.startswith(_BLOB):
            return self.checksum == hashlib.sha256(content).hexdigest()
        return (
            self.checksum == _BLOB + hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest()
        )


def _rows(name: str) -> list[list[str]]:
    return [
        line.split("\t")
        for line in Path(__file__).with_name(name).read_text("utf-8").splitlines()[1:]
    ]


def _load() -> dict[str, list[File]]:
    addresses = {folder: "/".join([_GITHUB, *parts]) for folder, *parts in _rows("addresses.tsv")}
    files: dict[str, list[File]] = {}
    for name, path, checksum in _rows("data.tsv"):
        folder, _, file = path.rpartition("/")
        files.setdefault(name, []).append(File(path, f"{addresses[folder]}/{file}", checksum))
    return files


# A data set's first file is the one to read.
DATA = _load()
GLOTTOLOG = "glottolog-5.1"


def is_asjp_release(data: str) -> bool:
    return data in DATA and data.startswith("asjp-")


def locate(data: str) -> Path:
    """The file that a registered name or a path stands for."""
    if data in DATA:
        return fetch_all(DATA[data])[0]
    if not Path(data).exists():
        raise unknown("data set or file", data, DATA)
    return Path(data)


def fetch_all(files: list[File]) -> list[Path]:
    """Checked copies, from LEXIPHY_DATA, else from the download cache, else from the web."""
    folder = os.environ.get("LEXIPHY_DATA")
    if not folder or not all(Path(folder, file.path).is_file() for file in files):
        return [_download(file) for file in files]
    return [verify(Path(folder, file.path), file) for file in files]


def verify(path: Path, file: File) -> Path:
    if not file.is_at(path):
        raise LexiphyError(
            f"{path} has the wrong {file.checksum_name}: it is truncated, damaged or another "
            f"file. Delete it, or replace it with {file.url}"
        )
    return path


def _download(file: File) -> Path:
    import pooch
    from requests import RequestException

    def download_and_check(url: str, scratch: str, _: object) -> None:
        pooch.HTTPDownloader()(url, scratch, None)
        if not file.is_at(Path(scratch)):
            raise ValueError(url)

    pooch.get_logger().setLevel("WARNING")
    target = Path(os.environ.get("LEXIPHY_CACHE") or pooch.os_cache("lexiphy") / "data", file.path)
    try:
        if target.is_file() and not file.is_at(target):
            target.unlink(missing_ok=True)
        return Path(
            pooch.retrieve(
                file.url, None, target.name, target.parent, downloader=download_and_check
            )
        )
    except RequestException as error:
        cause = f"the download failed ({type(error).__name__})"
    except ValueError:
        cause = f"the download has the wrong {file.checksum_name}"
    except OSError as error:
        cause = f"it cannot be saved ({error.strerror or error})"
    raise LexiphyError(
        f"cannot get {target.name}: {cause}. Fetch {file.url} and put it at {target}, "
        f"or at {file.path} in a folder that LEXIPHY_DATA names"
    )

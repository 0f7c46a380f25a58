"""Downloads, against a server of our own on loopback."""

import hashlib
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from lexiphy import LexiphyError, read_wordlist
from lexiphy.studies.data import DATA, File, fetch_all

CONTENT = b"words\n" * 1000


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.send_response(200)
        self.send_header("Content-Length", self.server.length)
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXIPHY_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("LEXIPHY_DATA", raising=False)
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.body, server.length, server.requests = CONTENT, len(CONTENT), 0
        url = f"http://127.0.0.1:{server.server_port}/a.tsv"
        server.files = [File("set/a.tsv", url, hashlib.sha256(CONTENT).hexdigest())]
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_a_download_is_cached_and_mended(server):
    (path,) = fetch_all(server.files)
    assert fetch_all(server.files) == [path] and server.requests == 1
    path.write_bytes(b"damaged")
    assert fetch_all(server.files)[0].read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("body", "cause"),
    [(CONTENT[:100], "download failed"), (CONTENT.upper(), "wrong SHA-256")],
    ids=["cut", "other"],
)
def test_a_bad_download_leaves_nothing(server, tmp_path, body, cause):
    server.body = body
    with pytest.raises(LexiphyError, match=cause):
        fetch_all(server.files)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]
    server.body = CONTENT
    assert fetch_all(server.files)[0].read_bytes() == CONTENT


def test_without_a_network_the_error_says_what_to_do(server, tmp_path):
    server.shutdown()
    server.server_close()
    with pytest.raises(LexiphyError) as error:
        fetch_all(server.files)
    wanted = server.files[0].url, str(tmp_path / "cache/set/a.tsv"), "LEXIPHY_DATA"
    assert all(text in str(error.value) for text in wanted)


def test_the_data_folder_comes_first_and_is_checked(server, write, tmp_path, monkeypatch):
    monkeypatch.setenv("LEXIPHY_DATA", str(tmp_path))
    path = write(CONTENT, "set/a.tsv")
    assert fetch_all(server.files) == [path]
    path.write_bytes(CONTENT[:9])
    with pytest.raises(LexiphyError, match="truncated"):
        fetch_all(server.files)
    assert server.requests == 0


def test_the_registered_checksums(data):
    present = [files for files in DATA.values() if (data / files[0].path).exists()]
    checked = {path.resolve() for files in present for path in fetch_all(files)}
    assert len(present) == 3 + 12 + 6 + 37 + 1  # the last is Glottolog
    assert checked >= set(data.glob("cldf/*/*"))


def test_a_cldf_set_comes_from_its_pinned_commit():
    assert DATA["dravlex"][0].url == (
        "https://raw.githubusercontent.com/lexibank/dravlex/"
        "0afb2cd8f941e31e6f825e4cdf9fe8d68e3902f5/cldf/cldf-metadata.json"
    )


def test_a_release_known_by_its_git_blob_id(server, data, tmp_path, monkeypatch):
    """ASJP 18 takes the route of 19 to 21. The id is that of raw/lists.txt at the tag v18."""
    blob = "blob:0a27bc0c1084677b570b1582f58e76b5f573dcb3"
    file = DATA["asjp-19"][0]._replace(url=server.files[0].url, checksum=blob)
    monkeypatch.setitem(DATA, "asjp-19", [file])
    content = zipfile.ZipFile(data / "asjp/listss18.zip").read("listss18.txt")
    server.body, server.length = content[:-1] + b"?", len(content)
    with pytest.raises(LexiphyError, match="download has the wrong git blob id"):
        read_wordlist("asjp-19")
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]
    server.body = content
    assert len(read_wordlist("asjp-19").names) == 7655
    (path,) = fetch_all([file])
    assert server.requests == 2
    path.write_bytes(content[:1000])
    assert fetch_all([file])[0].read_bytes() == content
    path.write_bytes(content[:1000])
    monkeypatch.setenv("LEXIPHY_DATA", str(tmp_path / "cache"))
    with pytest.raises(LexiphyError, match="wrong git blob id: it is truncated"):
        fetch_all([file])


def test_a_current_release_comes_from_its_pinned_commit():
    assert DATA["asjp-21"][0].url == (
        "https://raw.githubusercontent.com/lexibank/asjp/"
        "012795349540ba0dabfdcf2be16f2e77622f62d6/raw/lists.txt"
    )

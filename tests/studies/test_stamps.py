import os
from pathlib import Path

import pytest

from lexiphy import LexiphyError
from lexiphy.studies.stamps import stamp, user_files


def test_the_files_of_a_source(run, tmp_path, write):
    words = write("language,concept,form\nA,x,pa\nB,x,ba\n")
    assert run("convert", words, "--format", "cldf", "-o", tmp_path / "cldf").code == 0
    files = user_files(str(tmp_path / "cldf"), {"orthography": "p.tsv", "layout": "rows"})
    assert set(files) == {*(tmp_path / "cldf").iterdir(), Path("p.tsv")}
    assert user_files("w.csv", {"layout": "mine.yaml"}) == [Path("w.csv"), Path("mine.yaml")]


def test_a_stamp_follows_the_content_alone(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    os.utime(first := stamp(write("one")), (1, 1))
    assert stamp(write("one")) == first and first.stat().st_mtime == 1
    assert stamp(write("two")) != first
    assert stamp(write("one")) == first and first.stat().st_mtime > 1
    with pytest.raises(LexiphyError, match="cannot read gone.tsv"):
        stamp(Path("gone.tsv"))

"""Every public name has a docstring, whose example holds, and is on the reference page."""

import doctest
import inspect
import shutil

import pytest
from helpers import ROOT

import lexiphy

FUNCTIONS = [name for name in lexiphy.__all__ if inspect.isfunction(getattr(lexiphy, name))]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_docstrings_example(name, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "examples", tmp_path / "examples").parent)
    function = getattr(lexiphy, name)
    names = vars(inspect.getmodule(function)) | {"lexiphy": lexiphy}
    (example,) = doctest.DocTestFinder().find(function, globs=names)
    result = doctest.DocTestRunner().run(example)
    assert result.attempted > 0 and result.failed == 0 and "Args:" in function.__doc__


def test_the_reference_page_has_every_name():
    page = (ROOT / "docs/python.md").read_text()
    assert [name for name in lexiphy.__all__ if f"`{name}" not in page] == []

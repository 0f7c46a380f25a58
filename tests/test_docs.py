import re
import shlex

import pytest
import yaml
from helpers import ROOT, branches, newick

from lexiphy.cognates.registry import COGNATE_METHODS
from lexiphy.distances.registry import MEASURES
from lexiphy.evaluation.registry import SCORES, column_of
from lexiphy.studies.config import resolve
from lexiphy.support import limits
from lexiphy.trees.registry import TREE_METHODS


def page(name):
    return (ROOT / "docs" / name).read_text()


def blocks(name, language):
    return re.findall(f"```{language}\n(.*?)```", page(name), re.DOTALL)


def test_the_tutorials_commands(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in "".join(blocks("tutorial.md", "sh")).splitlines():
        _, *arguments = shlex.split(line)
        result = run(*arguments)
        assert result.code == 0, result.err
        assert (
            "-o" not in arguments
            or (tmp_path / arguments[arguments.index("-o") + 1]).stat().st_size
        )
    support = branches(newick((tmp_path / "tree.nwk").read_text()), "confidence")
    assert min(support["Dutch English German Swedish"], support["French Italian Spanish"]) > 95
    assert "Finnish" in (tmp_path / "tree.svg").read_text()


def test_the_studys_commands_and_config(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("init")
    for line in "".join(blocks("analysis.md", "sh")).splitlines():
        assert run(*shlex.split(line)[1:]).code == 0 and (tmp_path / line.split()[-1]).exists()
    study = yaml.safe_load(blocks("analysis.md", "yaml")[0])["analysis"]
    assert study == yaml.safe_load((tmp_path / "config/config.yaml").read_text())["analysis"]


def test_the_tutorial_shows_what_check_prints(run, monkeypatch):
    monkeypatch.chdir(ROOT)
    command, *shown = blocks("tutorial.md", "console")[0].splitlines()
    result = run(*command.split()[2:])
    assert result.code == 2 and set(shown) - set(result.out.splitlines()) == {"…"}


def test_the_python_example(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("init")
    exec(blocks("python.md", "python")[0], names := {})
    assert (names["tree"].count_terminals(), len(names["sets"]), names["status"]) == (31, 1240, 0)


def test_the_custom_measures_config(monkeypatch):
    monkeypatch.chdir(ROOT)
    assert resolve(yaml.safe_load(blocks("config.md", "yaml")[-1]))["studies"] == ["mine"]


@pytest.mark.parametrize(
    ("name", "registry"),
    [
        ("methods.md", [*(m for m in MEASURES if not MEASURES[m].weighted), *TREE_METHODS]),
        ("methods.md", [column_of(name, "METHOD") for name in SCORES]),
        ("calign.md", [m for m in MEASURES if MEASURES[m].weighted]),
        ("cognates.md", COGNATE_METHODS),
    ],
)
def test_every_method_is_documented(name, registry):
    assert [entry for entry in registry if f"`{entry}`" not in page(name)] == []


def test_every_config_key_is_documented():
    def keys(schema):
        for key, value in schema.items() if isinstance(schema, dict) else ():
            yield from value if key == "properties" else ()
            yield from keys(value)

    schema = yaml.safe_load((ROOT / "config/schema.yaml").read_text())
    text = page("config.md") + page("analysis.md")
    assert [key for key in keys(schema) if f"`{key}`" not in text] == []


def test_the_stated_limits_are_the_real_ones():
    real = sorted(limit.most for limit in vars(limits).values() if isinstance(limit, limits.Limit))
    stated = re.findall(r"\| ([\d,]+) \|", page("limits.md"))
    assert sorted(int(number.replace(",", "")) for number in stated) == real


def test_links_lead_somewhere():
    for path in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text()):
            target = path.parent / file if file else path
            assert target.exists(), (path.name, file)
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if anchor else []
            slugs = [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]
            assert not anchor or anchor in slugs, (path.name, anchor)

import shutil

import pytest
import yaml
from helpers import EXAMPLE, NAME, ROOT, process

CONFIG = {
    "custom_measures": {"CONS": "my_measure.py:consonants"},
    "classification": {
        "a": {
            "data": "my words.tsv", "measures": ["LDND", "CONS", "CONSD"], "trees": ["nj"],
            "draw": ["Uralic", "Uralik"],
        }
    },
    "sample_size": {
        "b": {
            "data": "my words.tsv", "step": 20, "samples": 2, "methods": ["ned", "sca"],
            "pairs": [{"languages": ["English", NAME]}], "pair_samples": 2,
        }
    },
}  # fmt: skip


class Project:
    """A checkout with an awkward path, and a small config of its own."""

    def __init__(self, path):
        self.path = path

    def configure(self, change=lambda config: None):
        config = yaml.safe_load(yaml.safe_dump(CONFIG))
        change(config)
        (self.path / "mine.yaml").write_text(yaml.safe_dump(config))

    def run(self, *arguments, **options):
        arguments = (
            "--snakefile",
            self.path / "Snakefile",
            "--configfile",
            "mine.yaml",
            "--nocolor",
            *arguments,
        )
        return process("run", *arguments, cwd=self.path, **options)

    def results(self):
        """The content of the studies' tables, matrices and trees."""
        files = (
            p for p in self.path.glob("results/[cs]*/**/*") if p.suffix in (".tsv", ".npy", ".nwk")
        )
        return {
            str(p.relative_to(self.path)): p.read_bytes() for p in files if ".partial" not in str(p)
        }


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The project after a clean run. Do not change it."""
    project = Project(tmp_path_factory.mktemp("built") / "Hawai'i field notes")
    for name in ("src", "rules", "scripts", "config", "envs", "profiles"):
        shutil.copytree(
            ROOT / name, project.path / name, ignore=shutil.ignore_patterns("__pycache__")
        )
    shutil.copy(ROOT / "Snakefile", project.path)
    shutil.copy(ROOT / "examples/my_measure.py", project.path)
    words = EXAMPLE.read_text().replace("Finnish", NAME).replace("Turkic", "../Tur kic")
    (project.path / "my words.tsv").write_text(words)
    project.configure()
    result = project.run()
    assert result.code == 0, result.err
    return project


@pytest.fixture
def project(built, tmp_path):
    """The built project, put back as it was after the test. Compiled kernels follow the path."""
    shutil.copytree(built.path, tmp_path / "saved", symlinks=True)
    yield built
    shutil.rmtree(built.path)
    shutil.move(tmp_path / "saved", built.path)

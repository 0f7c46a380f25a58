"""Each command as a whole process: cold and warm on DravLex, and on a larger, invented list."""

from pathlib import Path
from tempfile import TemporaryDirectory

from common import command, seconds
from simulate import family

import lexiphy
from lexiphy.studies.data import locate
from lexiphy.support.files import write_table
from lexiphy.wordlists.concepts import SWADESH
from lexiphy.wordlists.write import long_table

COMMANDS = (
    "check", "convert -o out.xlsx", "convert -o cldf", "distances", "distances -m CALIGN", "tree",
    "tree -o out.svg", "tree --bootstrap 1000", "cognates", "cognates --method lexstat",
    "cognates -o out.html", "nearest", "classify", "analyse -o study",
)  # fmt: skip
CALLS = {
    "distance_matrix": lexiphy.distance_matrix,
    "distance_matrix, build_tree": lambda words: lexiphy.build_tree(lexiphy.distance_matrix(words)),
    "detect_cognates": lexiphy.detect_cognates,
}


def row(label, *times):
    print(
        f"{label:32}" + "".join(" " * 12 if t is None else f"{t:12.2f}" for t in times), flush=True
    )


def main(folder):
    table = long_table(family(200, 100))
    table["concept"] = [SWADESH[int(name[1:])] for name in table["concept"]]
    write_table(folder / "large.tsv", table)
    inputs = locate("dravlex").resolve(), folder / "large.tsv"
    print(f"{'seconds':32}{'cold':>12}{'warm':>12}{'200 x 100':>12}")
    row("--help", None, min(command("--help") for _ in range(3)))
    for number, line in enumerate(COMMANDS):
        options = {"folder": folder, "NUMBA_CACHE_DIR": str(folder / f"cache{number}")}
        cold, *warm, _, large = (
            command(*line.split(), inputs[at], **options) for at in (0, 0, 0, 1, 1)
        )
        row(line, cold, min(warm), large)
    command("init", folder=folder)
    options = {"folder": folder, "NUMBA_CACHE_DIR": str(folder / "cache")}
    row("run (the example)", command("run", **options), command("run", "--forceall", **options))
    row(
        "read_wordlist",
        None,
        *(seconds(lambda path=path: lexiphy.read_wordlist(path)) for path in inputs),
    )
    lists = list(map(lexiphy.read_wordlist, inputs))
    for label, call in CALLS.items():
        row(label, None, *(seconds(lambda w=words, call=call: call(w)) for words in lists))


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        main(Path(temporary))

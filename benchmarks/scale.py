"""Ten times the usual data. Needs about 10 GB of disk and of memory, and six minutes.

`scale.py tables` only reads tables of several shapes, in a minute. `scale.py large` only detects
the cognates of 2,000 languages by 200 concepts, under a cap of 4 GB.
"""

import random
import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from common import asjp, command, job_costs, show
from simulate import family

from lexiphy import Wordlist
from lexiphy.sounds.asjpcode import CONSONANTS, VOWELS
from lexiphy.support.files import write_table, write_text
from lexiphy.wordlists.asjp_write import asjp_lines
from lexiphy.wordlists.concept_sets import SWADESH
from lexiphy.wordlists.write import long_table

CONFIG = "classification: {big: {data: lists.txt, measures: [LDND], trees: [nj]}}"


def multiplied(wordlist, copies):
    """Each list, and copies of it in which half the words have one sound changed."""
    generator = random.Random(1)

    def mutated(form):
        at = generator.randrange(2 * len(form))
        kind = next(
            (kind for kind in (CONSONANTS, VOWELS) if at < len(form) and form[at] in kind), None
        )
        return form[:at] + generator.choice(kind) + form[at + 1 :] if kind else form

    words, lists = wordlist.words, wordlist.languages
    return Wordlist.build(
        pd.concat(
            words.assign(
                language=words["language"] + f"_{n}", form=words["form"].map(mutated if n else str)
            )
            for n in range(copies)
        ),
        pd.concat(lists.rename(index=lambda name, n=n: f"{name}_{n}") for n in range(copies)),
        wordlist.concepts,
        "asjp",
    )


def study(folder, copies):
    lists = multiplied(asjp(), copies)
    write_text(folder / "lists.txt", asjp_lines(lists))
    write_text(folder / "config/config.yaml", CONFIG)
    command("run", "--cores", 2, "results/classification/big/scores.tsv", folder=folder)
    pairs = len(lists.names) ** 2 / 2
    print(f"{len(lists.names):,} lists; the matrix has {4 * pairs / 2**20:,.0f} MB")
    for job in job_costs(folder):
        label = f"  {Path(job['outputs'][0]).name}: {job['seconds']} s, {job['peak_mb']} MB"
        show(label, 1e9 * job["cpu_seconds"] / pairs, "CPU ns per pair")


def measured(label, *arguments):
    """Linux's own record of the peak: getrusage would report this large parent's."""
    code = (
        "import atexit, time; from lexiphy.cli.main import start; atexit.register(lambda: print("
        "time.process_time(), open('/proc/self/status').read().split('VmHWM:')[1].split()[0]));"
        "start()"
    )
    line = [sys.executable, "-c", code, *map(str, arguments)]
    cpu, peak = map(
        float, subprocess.run(line, capture_output=True, check=True).stdout.split()[-2:]
    )
    show(f"{label}: {peak / 1024:,.0f} MB", cpu, "CPU s")


def commands(folder):
    out = folder / "out.txt"
    # The first input, here and in the studies, only warms the kernels.
    for languages, concepts in ((5, 20), (43, 200), (430, 200), (43, 2000)):
        write_table(path := folder / "words.tsv", long_table(family(languages, concepts)))
        for line in ("tree --bootstrap 1000", "cognates", "cognates --method lexstat"):
            measured(f"{languages} x {concepts}: {line}", *line.split(), path, "-o", out)
    for copies in (1, 10):
        write_table(path, long_table(multiplied(asjp(), copies)))
        measured(f"check on a table of {4633 * copies:,} lists", "check", path)


def large(folder):
    write_table(path := folder / "words.tsv", long_table(family(2000, 200)))
    resource.setrlimit(resource.RLIMIT_DATA, (4 * 10**9, resource.RLIM_INFINITY))
    measured("2000 x 200: cognates", "cognates", path, "-o", folder / "out.tsv")


def table_shapes():
    """The rows of tables that have about 7 MB, but for the last."""
    generator = random.Random(1)

    def word():
        syllables = range(generator.randint(2, 3))
        return "".join(
            generator.choice("ptkbdgmnslrw") + generator.choice("aeiou") for _ in syllables
        )

    def long(languages, more=()):
        return ([f"L{n}", gloss, word(), *more] for n in range(languages) for gloss in SWADESH)

    def wide(languages, concepts, filled):
        yield ["concept", *(f"Language{n}" for n in range(languages))]
        for gloss in [*SWADESH, *(f"thing {n}" for n in range(concepts - len(SWADESH)))]:
            yield [
                gloss,
                *(word() if generator.random() < filled else "" for _ in range(languages)),
            ]

    header = ["language", "concept", "form"]
    return {
        "long, 4,200 x 100": [header, *long(4200)],
        "wide, 5,500 x 210": wide(5500, 210, 1),
        "wide, 2,500 x 2,400, 3% filled": wide(2500, 2400, 0.03),
        "long, 500 empty columns": [header + [f"x{n}" for n in range(500)], *long(135, [""] * 500)],
        "long, 5,000 tabs after the header": [header + [""] * 5000, *long(100)],
    }


def tables(folder):
    for shape, rows in table_shapes().items():
        write_text(path := folder / "words.tsv", ("\t".join(row) + "\n" for row in rows))
        label = f"{shape}, {path.stat().st_size / 1e6:.1f} MB"
        measured(label, "convert", path, "--concept", "dog", "-o", folder / "out.tsv")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        if sys.argv[1:]:
            sys.exit({"tables": tables, "large": large}[sys.argv[1]](Path(temporary)))
        tables(Path(temporary))
        for number, copies in enumerate((1, 1, 3, 10)):
            study(Path(temporary, str(number)), copies)
        commands(Path(temporary))

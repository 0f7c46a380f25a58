#!/usr/bin/env bash
# Run MrBayes, BEAST 2 and IQ-TREE for a few steps on lexiphy's files, and compile the LaTeX tables
# under the folder that is given. Needs lexiphy on PATH, and these packages of Debian:
#   mrbayes beast2-mcmc default-jdk-headless iqtree texlive-latex-recommended
set -euo pipefail
ROOT="$(cd "$(dirname "$0")/../.." && pwd)"
RESULTS="$(cd "$1" && pwd)"
BEAST=/usr/share/beast2-mcmc
D="$(mktemp -d)"
trap 'rm -rf "$D"' EXIT
cd "$D"

quietly() { "$@" >log 2>&1 || { tail -n 30 log; echo "Failed: $*"; exit 1; }; }

mrbayes() {
  printf '#NEXUS\nbegin mrbayes;\nset autoclose=yes nowarn=yes quitonerror=yes;\nexecute %s;
    mcmc ngen=100 samplefreq=50 nruns=1 nchains=1 filename=chain;\nend;\n' "$1" >commands.nex
  rm -f chain.*
  mb commands.nex </dev/null && grep -q 'tree gen.100 ' chain.t
}

programs() {
  for format in nexus beast mrbayes; do
    quietly lexiphy convert "$1" --format $format -o $format.nex
  done
  quietly lexiphy tree "$1" --cognates own --bootstrap 10 -o nj.nex
  quietly lexiphy tree "$1" --cognates own --bootstrap 10 --method upgma -o upgma.nex
  quietly mrbayes mrbayes.nex
  quietly mrbayes nexus.nex
  quietly java -Djava.only=true -cp $BEAST/BEAST.base.jar "$ROOT/tests/exports/RunBeast.java" \
    $BEAST/version.xml beast.nex nj.nex upgma.nex
  quietly iqtree2 -s nexus.nex -st BIN -m GTR2 -n 2 -nt 1 -redo
  echo "MrBayes, BEAST 2 and IQ-TREE run on ${1#"$ROOT"/}."
}

for words in "$ROOT"/tests/cases/characters/* "$ROOT"/tests/exports/*.tsv \
  "$ROOT/examples/words.tsv" "${@:2}"; do
  programs "$words"
done

count=0
while IFS= read -r -d '' table; do
  count=$((count + 1))
  cp "$table" table$count.tex
  echo "\\input{table$count}\\newpage" >>tables.tex
done < <(find "$RESULTS" -name '*.tex' -print0)
[ $count -gt 0 ] || { echo "There are no tables under $RESULTS."; exit 1; }
quietly pdflatex -halt-on-error -interaction=nonstopmode -jobname=all \
  '\documentclass{article}\usepackage{booktabs}\begin{document}\input{tables}\end{document}'
echo "LaTeX compiles $count tables."

#!/usr/bin/env bash
# Run the example with `--sdm conda`, and compare its results with a plain run. Needs conda on PATH.
# Arguments go to Snakemake.
set -euo pipefail
ROOT="$(cd "$(dirname "$0")/../.." && pwd)"
export PATH="$ROOT/.venv/bin:$PATH"
D="$(mktemp -d)"
trap 'rm -rf "$D"' EXIT

for place in conda local; do lexiphy init "$D/$place"; done
(cd "$D/conda" && lexiphy run --sdm conda "$@")
(cd "$D/local" && lexiphy run "$@")
diff --recursive --exclude work --exclude report "$D/conda/results" "$D/local/results"
echo "The results in conda equal the local ones."

#!/usr/bin/env bash
# Sweeps the example on Box2D 3, with and without its bug. Usage: test-box2d3.sh BUILD_FOLDER
set -euo pipefail
# shellcheck source=tools/scripts/expect.sh
source "$(dirname "$0")/expect.sh"

cli=$(realpath -e "${1:?usage: test-box2d3.sh BUILD_FOLDER}/rewind-cli")
cd "$(dirname "$0")/../../examples/box2d3"
npm ci --ignore-scripts --no-audit --no-fund --loglevel=error

expect 'the sound game passes' 0 '*REWIND_SWEEP_PASS program=node runs=10 failed=0 distinct_chains=2' \
  "$cli" sweep --seeds 1..2 -- node crates.mjs '{seed}' '{out}'
expect 'the bug is named' 1 '*interleaving=again reason=diverged tick=90 cause=unknown body=crate3 field=x *' \
  "$cli" sweep --seeds 1 --interleavings again -- node crates.mjs '{seed}' '{out}' --bug
conclude BOX2D3

#!/usr/bin/env bash
# Tests the page of `serve` and `view` in headless Chromium, measures it, or lints its source.
# Usage: test-viewer.sh BUILD_FOLDER [bench [LEVEL...]] | test-viewer.sh lint
set -euo pipefail

target=${1:?Usage: test-viewer.sh BUILD_FOLDER | lint}
[[ $target == lint ]] || REWIND_CLI=$(realpath -e "$target/rewind-cli")
cd "$(dirname "$0")/../.."
(cd tools/viewer && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error)

if [[ $target == lint ]]; then
  bin=tools/viewer/node_modules/.bin
  "$bin/eslint" --config tools/viewer/eslint.config.mjs --max-warnings 0 tools/viewer/*.js tests/browser bench/*.mjs
  "$bin/tsc" --project tools/viewer
elif [[ ${2-} == bench ]]; then
  export REWIND_CLI
  node bench/viewer_bench.mjs "${@:3}" | grep -E 'a second|^not ok|rror'
else
  export REWIND_CLI
  node --test tests/browser/*.test.mjs
fi

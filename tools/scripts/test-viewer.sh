#!/usr/bin/env bash
# Tests the page of `serve` and `view` in headless Chromium, or lints its source.
# Usage: test-viewer.sh BUILD_FOLDER | test-viewer.sh lint
set -euo pipefail

target=${1:?Usage: test-viewer.sh BUILD_FOLDER | lint}
[[ $target == lint ]] || REWIND_CLI=$(realpath -e "$target/rewind-cli")
cd "$(dirname "$0")/../.."
(cd tools/viewer && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error)

if [[ $target == lint ]]; then
  bin=tools/viewer/node_modules/.bin
  "$bin/eslint" --config tools/viewer/eslint.config.mjs --max-warnings 0 tools/viewer/*.js tests/browser
  "$bin/tsc" --project tools/viewer
else
  export REWIND_CLI
  node --test tests/browser/*.test.mjs
fi

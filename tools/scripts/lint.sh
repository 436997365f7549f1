#!/usr/bin/env bash
# Formatting and static checks of all code, tests too. Usage: lint.sh BUILD_FOLDER
set -euo pipefail

build=$1

git ls-files -z '*.cpp' '*.h' | xargs -0 clang-format-19 --dry-run --Werror
git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck

tools/scripts/test-viewer.sh lint

cmake -S . -B "$build" -G Ninja --log-level=WARNING -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
cmake --build "$build" --target rwd-embed-presets rwd-embed-viewer
jq -r '.[].file' "$build/compile_commands.json" | sort -u |
  xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy-19 -p "$build" --quiet --config-file=.clang-tidy

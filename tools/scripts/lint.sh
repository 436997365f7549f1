#!/usr/bin/env bash
# Formatting and static checks of all code, tests too. Usage: lint.sh BUILD_FOLDER
set -euo pipefail

build=$1

git ls-files -z '*.cpp' '*.h' | xargs -0 clang-format-19 --dry-run --Werror
git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck

tools/scripts/test-viewer.sh lint
(cd examples/box2d3 && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error)
bin=tools/viewer/node_modules/.bin
"$bin/eslint" --config tools/viewer/eslint.config.mjs --max-warnings 0 examples/box2d3/*.mjs
"$bin/tsc" --allowJs --checkJs --noEmit --strict --skipLibCheck --target es2023 --module nodenext \
  --typeRoots examples/box2d3/node_modules/@types examples/box2d3/*.mjs

cmake -S . -B "$build" -G Ninja --log-level=WARNING -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
cmake --build "$build" --target rwd-embed-presets rwd-embed-viewer rwd-test-dump
jq -r '.[].file' "$build/compile_commands.json" | sort -u |
  xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy-19 -p "$build" --quiet --config-file=.clang-tidy

# What Rewind's own build does not compile.
tidy() { clang-tidy-19 --quiet --config-file=.clang-tidy "$1" -- -std=c++20 -I{src,src/include,tests} "${@:2}"; }
for file in tests/platforms/*.cpp bench/stepper/*.cpp; do tidy "$file"; done
for settings in tests/platforms/settings/*/; do
  tidy tests/platforms/plain_game.cpp -DB2_USER_SETTINGS -I"$settings" -include src/math/portable_math.h
done
mingw=$(x86_64-w64-mingw32-g++-posix -print-file-name=include)/c++
for file in src/system/{machine,files_windows}.cpp; do
  tidy "$file" --target=x86_64-w64-mingw32 -DNOMINMAX -isystem "$mingw" -isystem "$mingw/x86_64-w64-mingw32"
done

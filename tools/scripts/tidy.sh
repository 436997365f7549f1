#!/usr/bin/env bash
# Runs clang-tidy on all C++, tests too. Usage: tidy.sh BUILD_FOLDER
set -euo pipefail

build=$1

# What Rewind's own build does not compile.
tidy() { clang-tidy-22 --quiet --config-file=.clang-tidy "$1" -- -std=c++20 -I{src,src/include,tests} "${@:2}"; }
for file in tests/platforms/{busy,pla}*.cpp bench/stepper/*.cpp; do tidy "$file"; done
for settings in tests/platforms/settings/*/; do
  tidy tests/platforms/plain_game.cpp -DB2_USER_SETTINGS -I"$settings" -include src/math/portable_math.h
done
mingw=$(x86_64-w64-mingw32-g++-posix -print-file-name=include)/c++
for file in src/system/{machine,files_windows}.cpp src/check/windows/*.cpp tools/rewind-cli/windows/*.cpp; do
  tidy "$file" --target=x86_64-w64-mingw32 -Itools/rewind-cli -idirafter /usr/include -isystem "$mingw" -isystem "$mingw/x86_64-w64-mingw32"
done

cmake -S . -B "$build" -G Ninja --log-level=WARNING -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
cmake --build "$build" --target rwd-embed-presets rwd-embed-viewer rwd-embed-help rwd-test-dump
jq -r '.[].file' "$build/compile_commands.json" | sort -u |
  xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy-22 -p "$build" --quiet --config-file=.clang-tidy

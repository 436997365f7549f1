#!/usr/bin/env bash
# A tour of the main subcommands. Usage: demo.sh BUILD_FOLDER
set -euo pipefail

build=$1
out=$build/demo
mkdir -p "$out"

show() {
  printf '\n$ %s\n' "$build/rewind-cli $*"
  "$build/rewind-cli" "$@"
}

show record scenarios/rewind-lab.toml -o "$out/lab.rwd"
show replay "$out/lab.rwd" --to-tick 173
show oracle "$out/lab.rwd" --at 120,173,401
show record scenarios/rewind-lab.toml -o "$out/again.rwd"
show diff "$out/lab.rwd" "$out/again.rwd"

cat <<TEXT

To see a failure explain itself, try:
  $build/rewind-cli record scenarios/rewind-lab.toml --seed 7 -o $out/other.rwd
  $build/rewind-cli diff $out/lab.rwd $out/other.rwd
TEXT

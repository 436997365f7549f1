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

printf '\nTwo players over a simulated link, with a planted bug. These two are meant to fail:\n'
printf '\n$ %s\n' "$build/netplay --desync"
netplay=$(realpath "$build/netplay")
(cd "$out" && "$netplay" --desync) || (($? == 1))
show diff "$out/host.rwd" "$out/guest.rwd" || (($? == 1))
show view "$out/host.rwd" --against "$out/guest.rwd" -o "$out/desync.html"

printf '\nOpen this page to see the desync:\n  %s\n' "$(realpath "$out/desync.html")"

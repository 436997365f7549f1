#!/usr/bin/env bash
# Builds the fuzz targets and gives each a core of its own for a time.
# Usage: fuzz.sh BUILD_FOLDER [SECONDS [TARGET...]]
set -euo pipefail
# shellcheck source=tools/scripts/sanitized.sh
source "$(dirname "$0")/sanitized.sh"

export build=${1:?usage: fuzz.sh BUILD_FOLDER [SECONDS [TARGET...]]} seconds=${2:-600}
targets=("${@:3}")
((${#targets[@]} > 0)) || targets=(recording snapshot scenario rube dump log console)

build_sanitized "$build" rwd-fuzz -DRWD_FUZZ=ON -DRWD_BUILD_TESTS=OFF

fuzz() {
  local corpus=$build/corpus/$1 log=$build/$1.log
  mkdir -p "$corpus" "$build/findings"
  if RWD_FUZZ_TARGET=$1 RWD_FUZZ_SEEDS=$corpus "$build/rwd-fuzz" "$corpus" \
    -max_total_time="$seconds" -timeout=60 -rss_limit_mb=1024 -print_final_stats=1 \
    -artifact_prefix="$build/findings/$1-" >"$log" 2>&1; then
    echo "$1: $(grep '^Done' "$log")"
  else
    echo "$1: FAILED. See $log"
    return 1
  fi
}
export -f fuzz

# shellcheck disable=SC2016
printf '%s\n' "${targets[@]}" | xargs -n 1 -P "$(nproc)" bash -c 'fuzz "$0"'

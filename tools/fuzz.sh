#!/usr/bin/env bash
# Builds the fuzz targets and runs them all at once. Usage: fuzz.sh BUILD_FOLDER [SECONDS]
set -euo pipefail

build=${1:?usage: fuzz.sh BUILD_FOLDER [SECONDS]}
seconds=${2:-600}
targets=(recording snapshot scenario rube chain console)

cmake -S "$(dirname "$0")/.." -B "$build" -G Ninja --log-level=WARNING -DRWD_FUZZ=ON \
  -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=None -DRWD_BUILD_TOOLS=OFF \
  -DRWD_BUILD_TESTS=OFF -DRWD_INSTALL=OFF -DCMAKE_UNITY_BUILD=ON \
  -DCMAKE_UNITY_BUILD_BATCH_SIZE=32 -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON
cmake --build "$build" --target rwd-fuzz

# What ASan holds back from reuse would otherwise take a quarter of the memory limit.
export ASAN_OPTIONS=quarantine_size_mb=32 UBSAN_OPTIONS=print_stacktrace=1

runs=()
trap 'kill "${runs[@]}" 2>/dev/null; exit 130' INT TERM
for target in "${targets[@]}"; do
  corpus=$build/corpus/$target
  mkdir -p "$corpus" "$build/findings"
  RWD_FUZZ_TARGET=$target RWD_FUZZ_SEEDS=$corpus nice "$build/rwd-fuzz" "$corpus" \
    -max_total_time="$seconds" -timeout=60 -rss_limit_mb=1024 -print_final_stats=1 \
    -artifact_prefix="$build/findings/$target-" >"$build/$target.log" 2>&1 &
  runs+=($!)
done

status=0
for i in "${!targets[@]}"; do
  log=$build/${targets[i]}.log
  if wait "${runs[i]}"; then
    echo "${targets[i]}: $(grep '^Done' "$log")"
  else
    echo "${targets[i]}: FAILED. See $log"
    status=1
  fi
done
exit "$status"

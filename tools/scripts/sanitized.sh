# shellcheck shell=bash
# What fuzz.sh and test-sanitized.sh share. Source it.

# What ASan holds back from reuse would otherwise take a quarter of the fuzzer's memory limit.
export ASAN_OPTIONS=quarantine_size_mb=32 UBSAN_OPTIONS=print_stacktrace=1

# build_sanitized FOLDER TARGET[,TARGET...] CMAKE_OPTIONS...
build_sanitized() {
  cmake -S "$(dirname "${BASH_SOURCE[0]}")/../.." -B "$1" -G Ninja --log-level=WARNING \
    -DCMAKE_C_COMPILER=clang-19 -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=None -DRWD_INSTALL=OFF "${@:3}"
  local targets
  IFS=, read -ra targets <<<"$2"
  cmake --build "$1" -j "$(nproc)" --target "${targets[@]}"
}

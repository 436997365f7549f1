#!/usr/bin/env bash
# Runs the tests under ASan and UBSan, and the test of threads under ThreadSanitizer.
# Usage: test-sanitized.sh BUILD_FOLDER [CTEST OPTIONS]
set -euo pipefail
# shellcheck source=tools/scripts/sanitized.sh
source "$(dirname "$0")/sanitized.sh"

build=$(realpath -m "${1:?usage: test-sanitized.sh BUILD_FOLDER [CTEST OPTIONS]}")
build_sanitized "$build" rwd-tests -DRWD_SANITIZE=ON

# Many tests expect a process to fail, so its exit status proves nothing. Its report does.
reports=$build/reports
rm -rf "$reports"
mkdir "$reports"
ASAN_OPTIONS+=":log_path='$reports/report'"
UBSAN_OPTIONS+=":log_path='$reports/report'"

status=0
ctest --test-dir "$build" -j "$(nproc)" --output-on-failure --no-tests=error "${@:2}" || status=$?
shopt -s nullglob
for report in "$reports"/*; do
  echo "A sanitizer wrote $report:"
  cat "$report"
  status=1
done

threads=$build/threads
build_sanitized "$threads" rwd-test-tree-search,rwd-test-faulty '-DCMAKE_CXX_FLAGS=-g1 -w -fsanitize=thread'
"$threads/rwd-test-tree-search" || status=1
if "$threads/rwd-test-faulty" race 2>/dev/null; then
  echo 'ThreadSanitizer missed a planted race.'
  status=1
fi
exit "$status"

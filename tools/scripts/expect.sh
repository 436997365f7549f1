# shellcheck shell=bash
# For scripts that check what commands print. Source it.

failed=0

# expect WHAT STATUS PATTERN COMMAND...: the pattern is a glob, for all that the command prints.
expect() {
  local output status=0
  output=$("${@:4}" 2>&1) || status=$?
  # shellcheck disable=SC2053
  if [[ $status == "$2" && $output == $3 ]]; then
    echo "ok: $1"
  else
    printf '%s\n' "FAILED: $1" "Expected status $2 and $3 from: ${*:4}" "Got status $status and $output"
    ((++failed))
  fi
}

# conclude NAME [FACT...]: prints the verdict, and fails if any expectation did.
conclude() {
  ((failed == 0)) || { echo "REWIND_$1_FAIL reason=failed failed=$failed" && exit 1; }
  echo "REWIND_$1_PASS" "${@:2}"
}

#!/usr/bin/env bash
# Checks every recording and scenario under a folder. See docs/gate.md.
set -uo pipefail

usage='usage: gate.sh [--junit DIR] DIR'
recordings=0 scenarios=0 goldens=0 checks=0 failed=0 foreign=0

# Prints text as the value of a result line: as it is, or as a JSON string.
value() {
  local LC_ALL=C text=$1 escaped='' letter i
  if [[ -n $text && $text != *[[:cntrl:]\ \"\'\\]* ]]; then
    printf '%s' "$text"
    return
  fi
  for ((i = 0; i < ${#text}; i++)); do
    letter=${text:i:1}
    case $letter in
      \" | \\) letter=\\$letter ;;
      [[:cntrl:]]) printf -v letter '\\u%04x' "'$letter" ;;
    esac
    escaped+=$letter
  done
  printf '"%s"' "$escaped"
}

# finish STATUS [REASON [MESSAGE]]
finish() {
  local verdict=PASS
  (($1 == 0)) || verdict="FAIL reason=$2"
  (($# < 3)) || printf '%s\n' "$3" >&2
  echo "REWIND_GATE_$verdict recordings=$recordings scenarios=$scenarios goldens=$goldens" \
    "checks=$checks failed=$failed fingerprint=$foreign" || exit 2
  exit "$1"
}

# Keeps a path that starts with a dash from being taken for an option.
as_path() {
  if [[ $2 == /* || $2 == ./* || $2 == [[:alnum:]]* ]]; then
    printf -v "$1" '%s' "$2"
  else
    printf -v "$1" './%s' "$2"
  fi
}

read_arguments() {
  local folders=()
  folder='' junit=''
  while (($# > 0)); do
    case $1 in
      -h | --help) echo "$usage" && exit 0 ;;
      --junit=?*) as_path junit "${1#*=}" ;;
      --junit)
        [[ -n ${2-} ]] || finish 2 usage "--junit needs a folder. $usage"
        as_path junit "$2"
        shift
        ;;
      --) folders+=("${@:2}") && break ;;
      *) folders+=("$1") ;;
    esac
    shift
  done
  [[ ${#folders[@]} == 1 && -n ${folders[0]} ]] || finish 2 usage "$usage"
  as_path folder "${folders[0]}"
  [[ -d $folder ]] || finish 2 io "$folder: no such folder. $usage"
}

find_program() {
  local here candidate
  here=$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")
  program=${REWIND_CLI:-rewind-cli}
  for candidate in "$here/rewind-cli" "${here%/*}/build/rewind-cli"; do
    [[ -n ${REWIND_CLI-} || ! -x $candidate ]] || program=$candidate
  done
  type -P -- "$program" >/dev/null ||
    finish 2 io "$program: no such program. Run make, or set REWIND_CLI to rewind-cli's path."
}

# run SUBCOMMAND ARGUMENT...: succeeds only if the verdict, the other lines and the exit status all
# say so. Sets `facts` to the verdict's keys, which on a failure start with the reason.
run() {
  local prefix=REWIND_${1^^} output status verdict
  local any_failure=$'(^|\n)REWIND_[A-Z_]*_FAIL( |\n)'
  # The shell runs its traps only between commands, or in `wait`.
  "$program" "$@" </dev/null >"$work/output" &
  running=$!
  wait "$running"
  status=$?
  running=
  output=$(<"$work/output")
  verdict=${output##*$'\n'}
  if [[ $verdict == "${prefix}_FAIL reason="* ]]; then
    facts=${verdict#"${prefix}_FAIL"}
  elif [[ "$verdict " != "${prefix}_PASS "* ]]; then
    facts=" reason=no_verdict command=$1 status=$status"
  elif ((status != 0)) || [[ $output =~ $any_failure ]]; then
    facts=" reason=false_pass command=$1 status=$status"
  elif [[ $verdict =~ \ stopped(_[ab])?=[a-z_]+( |$) ]]; then
    facts=" reason=stopped_early${verdict#"${prefix}_PASS"}"
  else
    facts=${verdict#"${prefix}_PASS"}
    return 0
  fi
  [[ -z $output ]] || printf '%s\n' "$output" | sed 's/^/  /' >&2
  return 1
}

# check SUBCOMMAND FILE ARGUMENT...: `run`, with a JUnit file of its own if those are wanted.
check() {
  local LC_ALL=C name=${2##*/} report
  if [[ -z $junit ]]; then
    run "$@"
    return
  fi
  printf -v report '%s/%03d-%s-%.100s.xml' "$junit" $((checks + 1)) "$1" "${name//[^[:alnum:]._-]/_}"
  rm -f -- "$report"
  run "$@" --junit "$report"
}

# tally STATUS LABEL FILE [SCENARIO]: prints a check's line. With SCENARIO, FILE is its golden.
tally() {
  local label=$2 verdict=PASS command
  ((++checks))
  if (($1 != 0)); then
    ((++failed))
    verdict=FAIL
    if [[ "$facts " == ' reason=fingerprint '* ]]; then
      ((++foreign))
      if [[ -n ${4-} ]]; then
        label=GOLDEN_FINGERPRINT
        printf -v command '%q record %q --keyframe-interval 0 -o %q' "$program" "$4" "$3"
        facts+=" rerecord=$(value "$command")"
        printf '%s\n  %s\n' \
          'This golden comes from another fingerprint. To make this machine the reference, run:' \
          "$command" >&2
      fi
    fi
  fi
  printf 'REWIND_%s_%s%s file=%s\n' "$label" "$verdict" "$facts" "$(value "$3")"
}

# Sets `scenario_of` for each golden. NAME.toml comes before a NAME.json, which it may import.
pair_goldens() {
  local file golden
  for file in "${files[@]}"; do
    golden=${file%.*}.rwd
    [[ ${file,,} != *.rwd && -e $golden ]] || continue
    [[ ${file,,} == *.json && -n ${scenario_of[$golden]-} ]] || scenario_of[$golden]=$file
  done
}

check_recording() {
  ((++recordings))
  check replay "$1"
  tally $? RECORDING "$1" "${scenario_of[$1]-}"
}

check_scenario() {
  local golden=${1%.*}.rwd fresh=$work/${1##*/}.rwd
  ((++scenarios))
  check eval "$1"
  tally $? SCENARIO "$1"
  [[ ${scenario_of[$golden]-} == "$1" ]] || return 0
  ((++goldens))
  run record "$1" --keyframe-interval 0 -o "$fresh" && check diff "$golden" "$fresh"
  tally $? GOLDEN "$golden" "$1"
}

read_arguments "$@"
find_program
[[ -z $junit ]] || mkdir -p -- "$junit" || finish 2 io
work=$(mktemp -d) || finish 2 io
trap 'rm -rf -- "$work"' EXIT
running=
trap '[[ -z $running ]] || kill "$running"; finish 1 interrupted' INT TERM

find -L "$folder" ! -type d \( -iname '*.rwd' -o -iname '*.toml' -o -iname '*.json' \) -print0 |
  LC_ALL=C sort -z >"$work/files" || finish 2 io "$folder: cannot list every file in it."
mapfile -d '' files <"$work/files"
((${#files[@]} > 0)) ||
  finish 2 empty "$folder: no recording (*.rwd) or scenario (*.toml, *.json), so nothing was checked."

declare -A scenario_of=()
pair_goldens
for file in "${files[@]}"; do
  if [[ ${file,,} == *.rwd ]]; then check_recording "$file"; else check_scenario "$file"; fi
done

((failed > 0)) || finish 0
((failed > foreign)) || finish 3 fingerprint
finish 1 failed

#!/usr/bin/env bash
# Checks every recording and scenario under a folder. See docs/ci.md.
set -uo pipefail

usage="usage: ${0##*/} [--junit DIR] DIR"
recordings=0 scenarios=0 goldens=0 checks=0 failed=0 foreign=0
declare -A command_of=([RECORDING]=replay [SCENARIO]=eval [GOLDEN]=diff)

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

# Prints text as the content of an XML element. What XML cannot hold is left out.
xml() {
  printf '%s' "$1" | LC_ALL=C tr '\0-\10\13-\37' '?' | iconv -c -f UTF-8 -t UTF-16LE 2>/dev/null |
    iconv -f UTF-16LE -t UTF-8 |
    LC_ALL=C sed 's/\xef\xbf[\xbe\xbf]/?/g; s/&/\&amp;/g; s/</\&lt;/g; s/>/\&gt;/g; s/"/\&quot;/g'
}

# write_junit REPORT CLASS NAME LINE EXPLANATION: one test case, which has failed if LINE has.
write_junit() {
  local failures=0 failure='' pattern='^REWIND_[A-Z_]*_FAIL reason=([a-z_]*)'
  if [[ $4 =~ $pattern ]]; then
    failures=1
    failure="<failure type=\"${BASH_REMATCH[1]}\" message=\"$(xml "$4")\">$(xml "$5")</failure>"
  fi
  cat >"$junit/$1" <<XML
<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="$2" tests="1" failures="$failures" errors="0">
    <testcase classname="$2" name="$(xml "$3")">
      $failure<system-out>$(xml "$4")</system-out>
    </testcase>
  </testsuite>
</testsuites>
XML
}

# finish STATUS [REASON [MESSAGE]]
finish() {
  local verdict=PASS line
  (($1 == 0)) || verdict="FAIL reason=$2"
  (($# < 3)) || printf '%s\n' "$3" >&2
  line="REWIND_GATE_$verdict recordings=$recordings scenarios=$scenarios goldens=$goldens"
  line+=" checks=$checks failed=$failed fingerprint=$foreign"
  # A failure that is no check's needs a test case of its own.
  [[ ! -d $junit || $# -lt 3 ]] || write_junit 000-gate.xml rewind.gate "$folder" "$line" "$3"
  echo "$line" || exit 2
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

# An earlier run's reports would pass for this one's.
prepare_junit() {
  mkdir -p -- "$junit" || finish 2 io
  rm -f -- "$junit"/000-gate.xml "$junit"/[0-9][0-9]*[0-9]-{replay,eval,diff}-*.xml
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
  [[ -z $junit ]] || prepare_junit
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
# say so. Sets `facts` to the verdict's keys, which on a failure start with the reason, and
# `explanation` to what it wrote to standard error.
run() {
  local prefix=REWIND_${1^^} output status verdict
  local any_failure=$'(^|\n)REWIND_[A-Z_]*_FAIL( |\n)'
  # The shell runs its traps only between commands, or in `wait`.
  "$program" "$@" </dev/null >"$work/output" 2>"$work/errors" &
  running=$!
  wait "$running"
  status=$?
  running=
  output=$(<"$work/output")
  explanation=$(<"$work/errors")
  cat -- "$work/errors" >&2
  verdict=${output##*$'\n'}
  if [[ $verdict == "${prefix}_FAIL reason="* ]]; then
    facts=${verdict#"${prefix}_FAIL"}
  elif [[ "$verdict " != "${prefix}_PASS "* ]]; then
    facts=" reason=no_verdict command=$1 status=$status"
  elif ((status != 0)) || [[ $output =~ $any_failure ]]; then
    facts=" reason=false_pass command=$1 status=$status"
  elif [[ $verdict =~ \ stopped(_[ab])?=[a-z_]+( |$) ]]; then
    facts=" reason=stopped_early${verdict#"${prefix}_PASS"}"
    explanation+='The run in this recording ended early.'
  else
    facts=${verdict#"${prefix}_PASS"}
    return 0
  fi
  [[ -z $output ]] || printf '%s\n' "$output" | sed 's/^/  /' >&2
  return 1
}

# report LABEL FILE LINE: the JUnit file of the check that was just counted.
report() {
  local LC_ALL=C name=${2##*/} command
  command=${command_of[$1]}
  printf -v name '%03d-%s-%.100s.xml' "$checks" "$command" "${name//[^[:alnum:]._-]/_}"
  write_junit "$name" "rewind.$command" "$2" "$3" "$explanation" ||
    finish 2 io "$junit/$name: cannot write it."
}

# tally STATUS LABEL FILE [SCENARIO]: prints a check's line. With SCENARIO, FILE is its golden.
tally() {
  local label=$2 verdict=PASS command line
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
  line="REWIND_${label}_$verdict$facts file=$(value "$3")"
  printf '%s\n' "$line"
  [[ -z $junit ]] || report "$2" "$3" "$line"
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
  run replay "$1"
  tally $? RECORDING "$1" "${scenario_of[$1]-}"
}

check_scenario() {
  local golden=${1%.*}.rwd fresh=$work/${1##*/}.rwd
  ((++scenarios))
  run eval "$1"
  tally $? SCENARIO "$1"
  [[ ${scenario_of[$golden]-} == "$1" ]] || return 0
  ((++goldens))
  run record "$1" --keyframe-interval 0 -o "$fresh" && run diff "$golden" "$fresh"
  tally $? GOLDEN "$golden" "$1"
}

read_arguments "$@"
find_program
work=$(mktemp -d) || finish 2 io 'cannot make a temporary folder.'
trap 'rm -rf -- "$work"' EXIT
running=
trap '[[ -z $running ]] || kill "$running"; finish 1 interrupted interrupted.' INT TERM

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

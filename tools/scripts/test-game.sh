#!/usr/bin/env bash
# Records CaveExpress, unmodified, while a script plays it, and checks the recordings.
# Usage: test-game.sh BUILD_FOLDER [MAP...]. The recordings stay in BUILD_FOLDER/game.
set -euo pipefail
shopt -s inherit_errexit

ticks=1200

# Holds each set of keys in turn, for as long as the process lives.
press_keys() {
  local keys
  while true; do
    for keys in 'Up Right' 'Up Right' 'Up Left' Left 'Up Left' Left Right space; do
      kill -0 "$1" 2>/dev/null || return 0
      xargs xdotool keydown <<<"$keys"
      sleep 0.6
      xargs xdotool keyup <<<"$keys"
    done
  done
}

# play MAP keys|idle RECORDING: runs with a display and a network of its own. The game stops
# stepping when the player dies, so its settings make walls harmless.
play() {
  ip link set lo up
  timeout --foreground 120 "$cli" record -o "$3" --ticks "$ticks" -- /usr/games/caveexpress \
    -set fullscreen false -set width 800 -set height 600 -set damagethreshold 99 -map "$1" &
  local recorder=$!
  [[ $2 == idle ]] || press_keys "$recorder"
  wait "$recorder"
}

# record MAP keys|idle. The game has a multiplayer mode, so it is kept off the real network.
record() {
  local name=$out/$1-$2 home isolate=(unshare --net) verdict
  ((EUID == 0)) || isolate+=(--map-root-user)
  home=$(mktemp -d -p "$work")
  rm -f -- "$name".*
  verdict=$(env -i PATH="$PATH:/usr/sbin:/sbin" HOME="$home" TMPDIR="$home" SDL_AUDIODRIVER=dummy \
    "${isolate[@]}" xvfb-run -a -s '-screen 0 800x600x24' \
    "$0" "$build" --play "$1" "$2" "$name.rwd" 2>"$name.log") || verdict+=$'\n'"See $name.log"
  echo "$verdict"
  [[ $verdict == *REWIND_RECORD_PASS*" ticks=$ticks "* && -e $name.rwd ]] || return 1
  "$cli" replay "$name.rwd" && "$cli" oracle "$name.rwd" &&
    "$cli" export "$name.rwd" --as csv -o "$work/$2.csv"
}

# Passes if some body goes left and right with keys, and does neither without them.
check_keys_moved_something() {
  awk -F, -v map="$1" '
    FNR == 1 { run = FILENAME ~ /idle[.]csv$/ ? "idle" : "keys"; next }
    { ids[$2]; seen[run, $2] }
    $7 < -0.5 { left[run, $2]++ }
    $7 > 0.5 { right[run, $2]++ }
    END {
      for (id in ids) {
        if (!(("idle", id) in seen) || left["idle", id] + right["idle", id] > 0) continue
        if (left["keys", id] < 30 || right["keys", id] < 30) continue
        print "REWIND_KEYS_PASS map=" map " body=" id " ticks_left=" left["keys", id] \
          " ticks_right=" right["keys", id]
        exit 0
      }
      print "REWIND_KEYS_FAIL reason=unmet map=" map
      exit 1
    }' "$work/idle.csv" "$work/keys.csv"
}

(($# > 0)) || { echo 'usage: test-game.sh BUILD_FOLDER [MAP...]' >&2 && exit 2; }
build=$(realpath -e -- "$1")
cli=$build/rewind-cli
shift
if [[ ${1-} == --play ]]; then
  play "${@:2}"
  exit
fi

# These have no flying enemy, which could end a run early.
(($# > 0)) || set -- rock-04 rock-09 taxi-01
out=$build/game
mkdir -p "$out"
work=$(mktemp -d)
trap 'rm -rf -- "$work"' EXIT

failed=0
for map in "$@"; do
  echo "Playing $map for $ticks steps with keys, and again without." >&2
  { record "$map" keys && record "$map" idle && check_keys_moved_something "$map"; } || ((++failed))
done
((failed == 0)) || { echo "REWIND_GAME_FAIL reason=failed maps=$# failed=$failed" && exit 1; }
echo "REWIND_GAME_PASS maps=$# ticks=$ticks"

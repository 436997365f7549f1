#!/usr/bin/env bash
# Builds tests/platforms for each of its presets, and checks that the builds agree where they should.
# Usage: test-platforms.sh BUILD_FOLDER [BOX2D_SOURCE_FOLDER]
# The build folder must have the stock rewind-cli, and what `make dist` leaves.
# Box2D is by default Debian's source package.
set -euo pipefail
shopt -s inherit_errexit

build=$(realpath -e "${1:?usage: test-platforms.sh BUILD_FOLDER [BOX2D_SOURCE_FOLDER]}")
checkout=$(realpath "$(dirname "$0")/../..")
portable=(arm64 linux windows clang wasm)
# shellcheck source=tools/scripts/expect.sh
source "$checkout/tools/scripts/expect.sh"
# shellcheck source=tools/scripts/emscripten.sh
source "$checkout/tools/scripts/emscripten.sh"

"$checkout/tools/scripts/debian-source.sh" libzstd "$build/sources/zstd"
[[ -n ${2-} ]] || "$checkout/tools/scripts/debian-source.sh" box2d "$build/sources/box2d"
box2d=$(realpath -e "${2:-$build/sources/box2d}")
builds=$build/platforms/${box2d##*/}

# The busy scene's checksum with portable maths, which each version of Box2D has its own of.
pinned=1d3acfceae102295
if grep -q b2Hull "$box2d/include/box2d/b2_collision.h"; then pinned=6daba2f7d1c15413; fi

work=$(mktemp -d)
export WINEPREFIX=$build/platforms/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
trap 'wait; wineserver --wait; rm -rf -- "$work"' EXIT

# Prints the folder of a copy of Box2D in which a contact mixes its two frictions in another way.
edited_box2d() {
  local copy=$builds/edited
  if [[ ! -d $copy ]]; then
    mkdir -p "$builds"
    cp -r "$box2d" "$copy"
    sed -i 's/b2Sqrt(friction1 \* friction2)/b2Max(friction1, friction2) + 0.1f/' "$copy/include/box2d/b2_contact.h"
  fi
  echo "$copy"
}

quietly() {
  local output
  output=$("$@" 2>&1) || { echo "$output" && exit 1; }
}

build_preset() (
  local headers=$build/platforms/headers source=$box2d cmake=(cmake)
  [[ $1 != x86 ]] || source=$(edited_box2d)
  if [[ $1 == wasm ]]; then
    use_emscripten "$build/emscripten"
    cmake=(emcmake cmake)
  fi
  # A cross-compiler must not see the rest of /usr/include.
  mkdir -p "$headers"
  ln -sf /usr/include/{fmt,flatbuffers,xxhash.h} "$headers"
  quietly "${cmake[@]}" -S "$checkout/tests/platforms" -B "$builds/$1" --preset "$1" -DBOX2D_SOURCE="$source" \
    -DZSTD_SOURCE="$build/sources/zstd" -DHEADERS="$headers"
  quietly cmake --build "$builds/$1" -j "$(nproc)"
)

# build_from_amalgamation NAME MAKE_VARIABLE...: from the archive that `make dist` has packed.
build_from_amalgamation() {
  mkdir -p "$builds/$1"
  quietly make -C "$builds/$1" -f "$checkout/tests/platforms/Makefile" -j "$(nproc)" \
    REWIND="$amalgamation" BOX2D="$box2d" "${@:2}"
}

# on PRESET PROGRAM ARGUMENT...
on() {
  case $1 in
    arm64) qemu-aarch64 -L /usr/aarch64-linux-gnu "$builds/$1/$2" "${@:3}" ;;
    x86) qemu-i386 "$builds/$1/$2" "${@:3}" ;;
    wasm) node "$builds/$1/$2.js" "${@:3}" ;;
    windows | bare-windows) wine "$builds/$1/$2.exe" "${@:3}" ;;
    stock) "$build/$2" "${@:3}" ;;
    dist-linux) env "$work"/rewind-*-linux-*/"$2" "${@:3}" ;;
    dist-windows) wine "$work"/rewind-*-windows-*/"$2.exe" "${@:3}" ;;
    *) "$builds/$1/$2" "${@:3}" ;;
  esac
}

# check_libraries PRESET: for a background job, whose status is all that its parent can count.
check_libraries() {
  local tests='*'
  # Emulated, all seeds would take many minutes, so only the first four of each property run.
  [[ $1 != arm64 && $1 != x86 ]] || tests=-$(printf 'Seeds/*/%s:' {4..9} '??')
  # The web has one floating-point mode, no locks on files, and by default no exceptions.
  [[ $1 != wasm ]] || tests='-FloatMode.*:*.ASecondWriterIsRefused:*.ALoadThatThrows*'
  expect "the libraries' tests on $1" 0 '*IdentityProperty*PASSED*' on "$1" library-tests --gtest_filter="$tests"
  ((failed == 0))
}

check_same_bits() {
  local from to plain
  for from in "${portable[@]}"; do
    expect "the pinned checksum on $from" 0 "$pinned" on "$from" busy-game record "$from.rwd" "$from.snapshot"
  done
  c++ -std=c++20 -I"$box2d/include" -I"$checkout/src/include" "$checkout/tests/small_game/main.cpp" \
    "$builds"/linux/{rewind/src/librwd-snapshot.a,libplain_box2d.a} -o mismatched
  expect 'a Box2D without portable maths is noticed' 1 '*it lacks rwd_portable_math*' ./mismatched
  plain=$(for from in linux arm64 windows; do on "$from" plain-game && echo; done)
  expect 'three checksums without portable maths' 0 3 grep -c . <(sort -u <<<"$plain")
  for from in "${portable[@]}"; do
    for to in "${portable[@]}"; do
      # Only Clang's build has user data that the others have no room for.
      if [[ $from == clang && $to != clang ]]; then
        expect "$to refuses a snapshot from $from" 1 '*b2BodyUserData does not fit*' on "$to" busy-game resume "$from.snapshot"
      else
        expect "a snapshot from $from goes on in $to" 0 "$pinned" on "$to" busy-game resume "$from.snapshot"
      fi
    done
  done
}

check_amalgamation() {
  local from mingw
  for from in bare-linux bare-windows; do
    expect "the pinned checksum on $from" 0 "$pinned" on "$from" busy-game record "$from.rwd" "$from.snapshot"
    expect 'its snapshot goes on in wasm' 0 "$pinned" on wasm busy-game resume "$from.snapshot"
    expect 'its recording replays' 0 'REWIND_REPLAY_PASS tick=1200 *' on linux rewind/rewind-cli replay "$from.rwd"
  done
  expect 'it exports the C interface' 1 '' grep -E ' HIDDEN .* rwd_(capture|rollback_advance|recover)$' \
    <(readelf -sW "$builds/bare-linux/rwd.o")
  expect 'it has no symbol of its packages' 1 '' grep -E '\b(fmt::|flatbuffers::|XXH)' <(nm -C "$builds/bare-linux/rwd.o")

  expect "it has Box2D 3's glue" 0 '*rwd3_make_glue*' cat "$amalgamation/rwd_box2d3.c"

  local compile=(-std=c++20 -I"$amalgamation" -I"$box2d/include")
  c++ "${compile[@]}" -DRWD_NO_RECORDING "$amalgamation/rwd.cpp" "$checkout/tests/small_game/main.cpp" \
    "$builds/linux/libplain_box2d.a" -o without-zstd &
  expect "it fits in one file with a game's own copies of them" 0 '' \
    c++ "${compile[@]}" -fsyntax-only "$checkout/tests/platforms/own_copies.cpp"
  wait $!
  expect 'without recording it needs no zstd' 0 'undid 5 bodies' ./without-zstd

  mingw=$(x86_64-w64-mingw32-g++-posix -print-file-name=include)/c++
  expect 'Clang compiles it for a Box2D in a DLL' 0 '' clang++-19 --target=x86_64-w64-mingw32 "${compile[@]}" -fsyntax-only \
    -isystem "$mingw" -isystem "$mingw/x86_64-w64-mingw32" -DB2_SHARED -DRWD_NO_RECORDING "$amalgamation/rwd.cpp"
  expect 'it refuses an older C++' 1 '*Compile rwd.cpp with -std=c++20*' c++ "${compile[@]}" -std=c++17 -M "$amalgamation/rwd.cpp"
  expect 'and fast maths' 1 '*Add -fno-fast-math*' c++ "${compile[@]}" -ffast-math -M "$amalgamation/rwd.cpp"
}

check_tools() {
  local cli=rewind/rewind-cli from
  for from in linux arm64 windows wasm; do
    expect "a game from $from has the fingerprint of linux" 0 '*fingerprint_match=true *' on linux "$cli" info "$from.rwd"
    expect "a game from $from replays on linux" 0 'REWIND_REPLAY_PASS tick=1200 *' on linux "$cli" replay "$from.rwd"
    expect "a game from $from passes the oracle on linux" 0 '*REWIND_ORACLE_PASS *' on linux "$cli" oracle "$from.rwd"
  done
  on x86 busy-game record edited.rwd edited.snapshot >/dev/null
  expect 'an edited contact logic is named as the cause' 3 '*edits: edited_source: *another build of Box2D*cause=build*' \
    on linux "$cli" replay edited.rwd
  expect 'a static Box2D has no preload' 2 '*not built on a shared Box2D*' on linux "$cli" record -o no.rwd -- true

  on pixels busy-game record pixels.rwd pixels.snapshot >/dev/null
  expect 'a game with user settings replays' 0 'REWIND_REPLAY_PASS tick=1200 *' on pixels "$cli" replay pixels.rwd
  expect 'it passes the oracle' 0 '*REWIND_ORACLE_PASS *' on pixels "$cli" oracle pixels.rwd
  expect 'it is recorded unmodified' 0 '*REWIND_RECORD_PASS *' on pixels "$cli" record -o preloaded.rwd -- "$builds/pixels/busy-game" play
}

check_stock_program() {
  local advice='*-DRWD_BUILD_TOOLS=ON*'
  local pixels='*b2_maxPolygonVertices 12, b2_lengthUnitsPerMeter 32 '$advice
  expect 'the stock program names other settings' 3 "$pixels" on stock rewind-cli replay pixels.rwd
  expect 'it names portable maths' 3 "*with * and rwd_portable_math.$advice" on stock rewind-cli replay windows.rwd
  expect 'its info works' 0 "${pixels}REWIND_INFO_PASS *" on stock rewind-cli info pixels.rwd
  expect 'its diff passes equal runs' 0 '*REWIND_DIFF_PASS compared=1201 *' on stock rewind-cli diff pixels.rwd preloaded.rwd
  expect 'also from two platforms' 0 'REWIND_DIFF_PASS compared=1201 *' on stock rewind-cli diff windows.rwd arm64.rwd
  expect 'and fails others' 3 '*REWIND_DIFF_FAIL * tick=0 cause=scene *' on stock rewind-cli diff pixels.rwd linux.rwd
  expect 'its preload refuses them' 2 "$advice" on stock rewind-cli record -o no.rwd -- "$builds/pixels/busy-game" play
}

# check_reading PROGRAM: files that it cannot replay, from an edited Box2D and from other settings.
check_reading() {
  expect "$1 explains a desync on an edited Box2D" 1 \
    '*REWIND_DIFF_FAIL reason=diverged tick=618 cause=input input_tick=617 body=* input_field=angular_velocity *' \
    on "$1" rewind-cli diff edited.rwd slipped.rwd
  expect "$1 draws it" 0 '*REWIND_VIEW_PASS from=600 to=700 frames=101 * diverged_tick=618 *' \
    on "$1" rewind-cli view edited.rwd --against slipped.rwd --from 600 --to 700 -o "$1.html"
  expect "$1 exports a file with other settings" 0 '*REWIND_EXPORT_PASS *' on "$1" rewind-cli export pixels.rwd --as csv -o "$1.csv"
  expect 'with the values of a replay' 0 '' cmp "$1.csv" replayed.csv
}

check_dist_for_linux() {
  expect 'the program for Linux needs only the C library' 1 '' \
    grep -Ev '^lib[cm][.]so|^ld-linux' <(objdump -p rewind-*-linux-*/rewind-cli | awk '/NEEDED/ { print $2 }')
  expect 'it passes the gate' 0 '*REWIND_GATE_PASS *' on dist-linux rewind-cli gate "$checkout/scenarios"
  expect 'it records a program' 0 '*REWIND_RECORD_PASS *' on dist-linux rewind-cli record -o platformer.rwd -- "$build/platformer"
}

check_dist_for_windows() {
  local cli=(on dist-windows rewind-cli) name='Zürich 東京' chain
  cp "$checkout/scenarios/rewind-lab.toml" "$name.toml"
  printf '[[input]]\r\ntick = 70\r\ndo = "fling"\r\nbody = 2\r\nimpulse = [3, 0]\r\n' >inputs.toml
  chain=$(on linux rewind/rewind-cli record "$name.toml" -o portable.rwd | grep -o 'chain=.*')
  expect 'Windows records the chain that Linux does' 0 "REWIND_RECORD_PASS *$chain" "${cli[@]}" record "$name.toml" -o "$name.rwd"
  expect 'it replays' 0 "REWIND_REPLAY_PASS *$chain*" "${cli[@]}" replay "$name.rwd"
  expect 'a game from ARM64 too' 0 'REWIND_REPLAY_PASS tick=1200 *' "${cli[@]}" replay arm64.rwd
  expect 'its oracle passes' 0 '*REWIND_ORACLE_PASS *' "${cli[@]}" oracle "$name.rwd"
  expect 'and can fail' 1 '*REWIND_ORACLE_FAIL reason=diverged *' "${cli[@]}" oracle "$name.rwd" --restore teleport
  expect 'its info works' 0 '*REWIND_INFO_PASS * fingerprint_match=true *' "${cli[@]}" info portable.rwd
  expect 'it forks' 0 'REWIND_FORK_PASS *' "${cli[@]}" fork "$name.rwd" --at 60 --inputs inputs.toml -o fork.rwd
  expect 'and explains the fork' 1 '*REWIND_DIFF_FAIL reason=diverged tick=61 cause=input *' "${cli[@]}" diff portable.rwd fork.rwd
  head -c -40 "$name.rwd" >cut.rwd
  expect 'it offers a command for its own shell' 2 '*rewind-cli recover .\\cut.rwd -o*' "${cli[@]}" replay '.\cut.rwd'
  expect 'it recovers' 0 "*REWIND_RECOVER_PASS *$chain*" "${cli[@]}" recover cut.rwd -o recovered.rwd
  expect 'it harms no input' 2 '*reason=usage*' "${cli[@]}" recover cut.rwd -o CUT.RWD
  expect 'it survives an assertion of Box2D' 3 '*tick 3: the step goes another way*' \
    "${cli[@]}" replay "$checkout/tests/data/negative-impulse.rwd" --to-tick 3
  for subcommand in 'sweep machines' 'eval machines' 'gate .' 'minimize machines -o m.toml' 'serve machines' 'record -o no.rwd -- game'; do
    # shellcheck disable=SC2086
    expect "$subcommand says what it needs" 2 '*reason=usage*needs Linux*' "${cli[@]}" $subcommand
  done
  cmake --build "$build/dist-build/windows" --target play-back >/dev/null
  expect 'rwd::Playback works' 0 'tick 400 of 1200, *' wine "$build/dist-build/windows/play-back.exe" linux.rwd
}

# It keeps 40 ticks, so it is dropping old ones nearly all the time.
check_flight_recorder_on_windows() {
  local round made facts
  RANDOM=1
  for round in {1..8}; do
    made=$(on windows flight killed "flight-$round.rwd" $((round % 2 * 30)) 5 40 "$RANDOM" | tr -d '\r' | tail -n 1) || true
    expect 'a killed game finishes its own file on Windows' 0 '' on windows flight recover "flight-$round.rwd.partial" crash.rwd
    facts=$(on linux rewind/rewind-cli replay crash.rwd) || true
    [[ $facts =~ _PASS\ tick=([0-9]+)\ ticks=([0-9]+) ]] || true
    expect "it replays, and lacks at most 5 of $made ticks" 0 '' \
      test $((BASH_REMATCH[1] + 5 >= made && BASH_REMATCH[2] >= 35 && BASH_REMATCH[2] <= 160)) = 1
  done
}

cd "$work"
for archive in "$build"/dist/*.{zip,tar.gz}; do cmake -E tar xf "$archive"; done
mkdir -p "$WINEPREFIX"
wineboot --init >/dev/null 2>&1
# Under qemu the tests take minutes on one core, so they go on while the other presets are built.
testers=()
for preset in "${portable[@]}" pixels x86; do
  echo "Building for $preset"
  build_preset "$preset"
  check_libraries "$preset" &
  testers+=($!)
done
echo 'Building from the amalgamation'
amalgamation=$(echo "$work"/rewind-*-amalgamation)
build_from_amalgamation bare-linux CPPFLAGS='-fno-exceptions -fno-rtti -fno-asynchronous-unwind-tables -fvisibility=hidden -DRWD_C_EXPORT' &
testers+=($!)
build_from_amalgamation bare-windows CXX=x86_64-w64-mingw32-g++-posix LDFLAGS=-static \
  CPPFLAGS="-I$build/sources/zstd/lib" ZSTD="$builds/windows/zstd/lib/libzstd.a"
for tester in "${testers[@]}"; do wait "$tester" || ((++failed)); done
check_same_bits
# This one mostly compiles, and the rest leave a core idle.
(check_amalgamation; ((failed == 0))) &
amalgamation_checks=$!
check_tools
check_stock_program
on x86 busy-game slip slipped.rwd >/dev/null
on pixels rewind/rewind-cli export pixels.rwd --as csv -o replayed.csv >/dev/null
for program in stock dist-linux dist-windows; do check_reading "$program"; done
check_dist_for_linux
check_dist_for_windows
check_flight_recorder_on_windows
wait "$amalgamation_checks" || ((++failed))

conclude PLATFORMS "checksum=$pinned"

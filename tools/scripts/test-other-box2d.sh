#!/usr/bin/env bash
# Builds Box2D in ways that `record -- PROGRAM` must refuse, and checks that each program runs
# unharmed and is told why. Usage: test-other-box2d.sh BUILD_FOLDER [VERSION=SOURCE_FOLDER...]
# The builds come from Debian's source package. Each further argument adds another version's tree.
set -euo pipefail
shopt -s inherit_errexit

build=$(realpath -e "${1:?usage: test-other-box2d.sh BUILD_FOLDER [VERSION=SOURCE_FOLDER...]}")
checkout=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf -- "$work"' EXIT
failed=0

# build_box2d NAME SOURCE [SED_SCRIPT]: edits a copy of the source. $work/NAME then has a game
# that is linked to it as a shared library, and a plug-in that has it built in.
build_box2d() (
  mkdir "$work/$1"
  cp -r "$2/include" "$2/src" "$work/$1"
  cd "$work/$1"
  sed -i -e "${3-}" include/box2d/*.h src/*/*.cpp
  printf '%s\n' src/*/*.cpp | xargs -P "$(nproc)" -n 8 c++ -w -fPIC -Iinclude -Isrc -c
  c++ -shared -Wl,-soname,libbox2d.so.2 ./*.o -o libbox2d.so.2
  c++ -std=c++20 -Iinclude "$checkout/tests/programs/game.cpp" libbox2d.so.2 -Wl,-rpath,"$PWD" -o game
  c++ -O2 -shared -fPIC -Iinclude "$checkout/tests/programs/plug_in.cpp" ./*.o -o plug-in.so
)

# expect_refusal MESSAGE PROGRAM...
expect_refusal() {
  local alone verdict
  alone=$("${@:2}")
  verdict=$("$build/rewind-cli" record -o "$work/run.rwd" -- "${@:2}" 2>"$work/errors") || true
  if [[ $verdict == *'_FAIL reason=bad_input '*' program_exit=0' && $(<"$work/errors") == "$alone"*"$1"* ]]; then
    echo "Refused, and unharmed: $1"
  else
    printf '%s\n' "Expected \"$1\" from: ${*:2}" "$(<"$work/errors")" "$verdict" >&2
    ((++failed))
  fi
}

# expect_version_refused NAME VERSION
expect_version_refused() {
  expect_refusal "is Box2D $2, and only 2.4.1" "$work/$1/game"
  expect_refusal "loads its own Box2D $2" "$host" "$work/$1/plug-in.so"
}

host=$build/rwd-test-plug-in-host
debian=$build/box2d-source
"$checkout/tools/scripts/box2d-source.sh" "$debian"

build_box2d vertices "$debian" 's/\(define b2_maxPolygonVertices\s*\)8/\112/'
expect_refusal 'its own b2_maxPolygonVertices' "$work/vertices/game"
expect_refusal 'loads its own Box2D 2.4.1' "$host" "$work/vertices/plug-in.so"

build_box2d user-data "$debian" '/struct B2_API b2BodyUserData/,/};/s/uintptr_t pointer;/&int team[5];/'
expect_refusal 'its own b2BodyUserData' "$work/user-data/game"
expect_refusal 'loads its own Box2D 2.4.1' "$host" "$work"/{vertices,user-data}/plug-in.so \
  "$build/tests/librwd-test-plug-in.so"

# Debian has no 2.4.2. These two builds each have one of the marks that it is known by.
build_box2d gear "$debian" '/class B2_API b2GearJoint/,/^};/s/float m_impulse;/float m_slop = 1;&/'
expect_refusal 'its own b2GearJoint' "$work/gear/game"
build_box2d hull "$debian" '/class B2_API b2PolygonShape/,/^};/s/b2PolygonShape();/&void Set(const struct b2Hull\&);/
  s/^void b2PolygonShape::SetAsBox(float hx, float hy)\s*$/void b2PolygonShape::Set(const b2Hull\&) {}\n&/'
expect_version_refused hull 2.4.2

for other in "${@:2}"; do
  build_box2d "${other%%=*}" "${other#*=}"
  expect_version_refused "${other%%=*}" "${other%%=*}"
done

((failed == 0)) || { echo "REWIND_OTHER_BOX2D_FAIL reason=failed failed=$failed" && exit 1; }
echo REWIND_OTHER_BOX2D_PASS

#!/usr/bin/env bash
# Builds Box2D in ways that the stock Rewind was not compiled for. The library and the preload must
# name the difference, and harm no program.
# Usage: test-other-box2d.sh BUILD_FOLDER [VERSION=SOURCE_FOLDER...]
# The builds come from Debian's source package. Each further argument adds another version's tree.
set -euo pipefail
shopt -s inherit_errexit

build=$(realpath -e "${1:?usage: test-other-box2d.sh BUILD_FOLDER [VERSION=SOURCE_FOLDER...]}")
checkout=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf -- "$work"' EXIT
# shellcheck source=tools/scripts/expect.sh
source "$checkout/tools/scripts/expect.sh"

# build_box2d NAME SOURCE [SED_SCRIPT [FLAG...]]: edits a copy of the source. $work/NAME then has it
# as a shared library with a game, and built into a plug-in and into a game that uses Rewind.
build_box2d() (
  mkdir "$work/$1"
  cp -r "$2/include" "$2/src" "$work/$1"
  cd "$work/$1"
  sed -i -e "${3-}" include/box2d/*.h src/*/*.cpp
  local compile=(c++ -std=c++20 -w -fPIC -Iinclude -Isrc "${@:4}")
  printf '#include "%s"\n' src/*/*.cpp | "${compile[@]}" -x c++ -c - -o box2d.o
  c++ -shared -Wl,-soname,libbox2d.so.2 box2d.o -o libbox2d.so.2
  "${compile[@]}" "$checkout/tests/programs/game.cpp" libbox2d.so.2 -Wl,-rpath,"$PWD" -o game
  "${compile[@]}" -O2 -shared "$checkout/tests/programs/plug_in.cpp" box2d.o -o plug-in.so
  "${compile[@]}" -I"$checkout/src/include" "$checkout/tests/small_game/main.cpp" box2d.o \
    "$build/src/librwd-snapshot.a" -o small-game
)

# expect_refusal MESSAGE PROGRAM...
expect_refusal() {
  expect "the preload refuses, and does no harm: $1" 2 \
    "$("${@:2}")*$1*_FAIL reason=bad_input * program_exit=0" "$build/rewind-cli" record -o "$work/run.rwd" -- "${@:2}"
}

# expect_named NAME DIFFERENCE
expect_named() {
  expect "the library says: $2" 1 "*another Box2D*: $2. *" "$work/$1/small-game"
  expect "rewind-cli says: $2" 2 "*: $2. *reason=other_box2d*" \
    env LD_LIBRARY_PATH="$work/$1" "$build/rewind-cli" record machines -o "$work/run.rwd"
}

# check_variant NAME DIFFERENCE SED_SCRIPT [FLAG...]
check_variant() {
  build_box2d "$1" "$debian" "${@:3}"
  expect_named "$1" "$2"
  expect_refusal "$2" "$work/$1/game"
}

# with_user_data KIND MEMBERS: a sed script.
with_user_data() { echo "/struct B2_API b2$1UserData/,/};/s/uintptr_t pointer;/$2/"; }

host=$build/rwd-test-plug-in-host
debian=$build/sources/box2d
"$checkout/tools/scripts/debian-source.sh" box2d "$debian"

check_variant more-vertices 'its b2_maxPolygonVertices is 12, not 8' 's/\(define b2_maxPolygonVertices\s*\)8/\112/'
check_variant fewer-vertices 'its b2_maxPolygonVertices is 6, not 8' 's/\(define b2_maxPolygonVertices\s*\)8/\16/'
check_variant inches 'its b2_lengthUnitsPerMeter is 39.4, not 1, or its b2_aabbExtension is edited' 's/\(define b2_lengthUnitsPerMeter\s*\)1.0f/\139.4f/'
check_variant body 'its b2BodyUserData has another size' "$(with_user_data Body '&int team[5];')"
check_variant fixture 'its b2FixtureUserData has another size' "$(with_user_data Fixture 'int pointer;')"
check_variant named 'its b2BodyUserData has another size' "$(with_user_data Body 'std::string name;&')" -include string
check_variant named-fixture 'its b2FixtureUserData has another size' "$(with_user_data Fixture 'std::string name;&')" -include string
check_variant joint 'its b2JointUserData has another size' "$(with_user_data Joint '&int team[5];')"
check_variant body-member 'its b2Body has a member after m_fixtureCount, where Rewind keeps a serial number' \
  's/int32 m_fixtureCount;/&int32 m_team = 0;/'
check_variant fixture-member 'its b2Fixture has a member after m_density or m_restitutionThreshold, where Rewind keeps a serial number' \
  's/float m_restitutionThreshold;/&float m_drag = 0;/'
check_variant flags 'its b2Body has other flags' 's/\(e_bulletFlag\s*= 0x00\)08/\180/'
check_variant joint-index "a new b2Joint's m_index is not 0" '/^b2Joint::b2Joint/,/^}/s/m_index = 0;/m_index = -1;/'
check_variant maths 'it has rwd_portable_math' '' -ffp-contract=off -include "$checkout/src/math/portable_math.h"
expect_refusal 'loads its own Box2D 2.4.1' "$host" "$work/more-vertices/plug-in.so"
expect_refusal 'loads its own Box2D 2.4.1' "$host" "$work"/{more-vertices,body}/plug-in.so \
  "$build/tests/librwd-test-plug-in.so"

c++ -shared -fPIC "$checkout/examples/ctypes/world.cpp" "$work/flags/box2d.o" -Wl,-Bsymbolic -o "$work/own-copy.so"
expect 'a world of a second copy is refused' 1 '*two copies of Box2D*' \
  python3 "$checkout/examples/ctypes/rollback.py" "$build/librwd-c-shared.so" "$work/own-copy.so"

# Rewind frees nothing of Box2D's, so an allocator that it does not know of is no mismatch.
build_box2d allocator "$debian" 's/return b2Alloc_Default(size);/return (char*)b2Alloc_Default(size + 32) + 32;/
  s/^\tb2Free_Default(mem);/if (mem) b2Free_Default((char*)mem - 32);/'
expect 'the library works with another allocator' 0 'undid 5 bodies' "$work/allocator/small-game"

build_box2d debug "$debian" '' -D_DEBUG
expect 'the library works with a debug build' 0 'undid 5 bodies' "$work/debug/small-game"

build_box2d no-assertions "$debian" '' -DNDEBUG
expect 'a game that enables bodies in a callback is recorded' 0 '*REWIND_RECORD_PASS * program_exit=0' \
  env LD_LIBRARY_PATH="$work/no-assertions" "$build/rewind-cli" record -o "$work/pool.rwd" -- "$build/rwd-test-pool"
expect 'it replays' 0 'REWIND_REPLAY_PASS tick=120 *' "$build/rewind-cli" replay "$work/pool.rwd"

# set_constant NAME VALUE: a sed script.
set_constant() { printf 's/^\\(#define %s\\)\\s.*/\\1 %s/\n' "$1" "$2"; }

record_on() { env LD_LIBRARY_PATH="$work/$1" "$build/rewind-cli" record -o "$work/$1.rwd" -- "$work/$1/game" >/dev/null 2>&1; }

build_box2d slower "$debian" "$(set_constant b2_maxTranslation 0.1f)"
record_on slower
for check in replay oracle; do
  expect "$check names the one constant that was changed" 3 \
    '*edits: b2_maxTranslation: "0.1" against "2.0" here.*another build of Box2D*_FAIL reason=fingerprint *cause=build*' \
    "$build/rewind-cli" "$check" "$work/slower.rwd"
done

build_box2d fatter "$debian" "$(set_constant b2_aabbMultiplier 2.0f)"
env LD_LIBRARY_PATH="$work/fatter" "$build/rewind-cli" record -o "$work/fatter.rwd" -- "$build/platformer" >/dev/null 2>&1
expect 'a timeline follows a run that parts in hidden state first' 0 '*does not replay here*REWIND_TIMELINE_PASS * tick=600 *' \
  "$build/rewind-cli" timeline "$work/fatter.rwd" <<<status

build_box2d stickier "$debian" 's/b2Sqrt(friction1 \* friction2)/friction1 * friction2/'
record_on stickier
expect 'other contact logic is another build' 0 '*it was edited, or compiled in another way*' "$build/rewind-cli" info "$work/stickier.rwd"

script='' named='*'
for edit in maxRotation=0.9 linearSlop=0.002 angularSlop=0.02 baumgarte=0.3 maxLinearCorrection=0.15 maxAngularCorrection=0.25 \
  timeToSleep=1.5 linearSleepTolerance=0.04 angularSleepTolerance=0.06 aabbMultiplier=2.5; do
  script+=$(set_constant "b2_${edit%=*}" "${edit#*=}f")$'\n'
  named+="b2_${edit%=*}: \"${edit#*=}\" against*"
done
build_box2d retuned "$debian" "$script"
record_on retuned
expect 'each other constant is measured' 0 "${named}fingerprint_match=false*" "$build/rewind-cli" info "$work/retuned.rwd"

build_box2d old "$debian" 's/b2_version = {2, 4, 0}/b2_version = {2, 3, 1}/'
expect_named old 'it is older than 2.4.1'
expect_refusal 'is Box2D 2.3.1' "$work/old/game"

# Debian has no 2.4.2. These two builds each have one of the marks that it is known by.
check_variant gear 'its version is 2.4.2, not 2.4.1' \
  '/class B2_API b2GearJoint/,/^};/s/float m_impulse;/float m_slop = 1;&/'
build_box2d hull "$debian" '/class B2_API b2PolygonShape/,/^};/s/b2PolygonShape();/&void Set(const struct b2Hull\&);/
  s/^void b2PolygonShape::SetAsBox(float hx, float hy)\s*$/void b2PolygonShape::Set(const b2Hull\&) {}\n&/'
expect_refusal 'its version is 2.4.2, not 2.4.1' "$work/hull/game"
expect_refusal 'loads its own Box2D 2.4.2' "$host" "$work/hull/plug-in.so"

for other in "${@:2}"; do
  version=${other%%=*}
  build_box2d "$version" "${other#*=}"
  expect "the library refuses $version" 1 '*another Box2D*' "$work/$version/small-game"
  expect_refusal "$version" "$work/$version/game"
  expect_refusal "loads its own Box2D $version" "$host" "$work/$version/plug-in.so"
done

conclude OTHER_BOX2D

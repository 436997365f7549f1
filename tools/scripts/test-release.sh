#!/usr/bin/env bash
# Uses Rewind as each kind of user gets it, away from the checkout. See docs/contributing.md.
set -euo pipefail
shopt -s inherit_errexit

usage='usage: test-release.sh install BUILD_FOLDER | deb BUILD_FOLDER | fetch | debian 12|13'
last_release=e8852c6

fail() {
  echo "test-release.sh: $*" >&2
  exit 1
}

# Shows a command's output only if it fails.
quietly() {
  "$@" >"$work/log" 2>&1 || { cat "$work/log" >&2 && fail "this failed: $*"; }
}

# build_project FOLDER CMAKE_OPTION...: into ./build, with what only Rewind's developers need hidden.
build_project() {
  quietly cmake -S "$1" -B build -G Ninja -DCMAKE_DISABLE_FIND_PACKAGE_{GTest,benchmark,CLI11}=ON \
    "${@:2}"
  quietly cmake --build build -j "$(nproc)"
}

check_library() {
  local platformer=$1
  "$platformer" --sync-test
  "$platformer" --record library.rwd
}

check_programs() {
  local prefix=$1 preload
  local PATH=$prefix/bin:$PATH
  mkdir runs
  rewind-cli record pyramid_stack --ticks 120 -o runs/preset.rwd
  rewind-cli record -o runs/preloaded.rwd -- build/platformer
  rewind-cli diff library.rwd runs/preloaded.rwd
  rewind-gate runs

  preload=$(find "$prefix" -path '*/rwd/librwd-preload.so')
  rm -- "$preload"
  if rewind-cli record -o stray.rwd -- build/platformer >/dev/null 2>&1; then
    fail "rewind-cli used a preload from outside its prefix."
  fi
}

check_prefix() {
  local prefix=$1 header
  if grep -rIlF -e "$source/" -e "$build/" "$prefix" --include '*.cmake'; then
    fail "those files point into the checkout."
  fi
  [[ -z $(ar t "$(find "$prefix" -name librwd.a)" | sort | uniq -d) ]] ||
    fail "librwd.a has two members with one name."
  cmp "$source/schemas/recording.fbs" "$prefix/share/rwd/schemas/recording.fbs"
  cmp "$source/docs/install.md" "$prefix/share/doc/rewind/docs/install.md"

  cp -r "$prefix/share/doc/rewind/examples" examples
  build_project examples -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_DISABLE_FIND_PACKAGE_zstd=ON
  grep -qF "rwd_DIR:PATH=$prefix/" build/CMakeCache.txt || fail "CMake found another Rewind."
  ninja -C build -t deps >included
  while IFS= read -r header; do
    grep -qF "$header" included || fail "$header is installed, but rwd.h does not include it."
  done < <(find "$prefix/include" -type f ! -name c.h)

  check_library build/platformer
  check_programs "$prefix"
}

# The whole programs in the last release's manual must still build and run, linked as it says.
check_released_manual() {
  local prefix=$1 program
  mkdir released && cd released
  git -C "$source" archive "$last_release" docs | tar x ||
    fail "this needs a clone that has commit $last_release."
  awk '/^```/ { file = $0 == "```cpp" ? "listing" ++count ".cpp" : ""; next } file { print >file }' docs/*.md
  grep -l '^int main' listing*.cpp >programs || fail "the manual has no program."
  while IFS= read -r program; do
    quietly c++ -std=c++20 -I "$prefix/include" "$program" "$(find "$prefix" -name librwd.a)" \
      -lbox2d -lzstd -lfmt -ltomlplusplus -o program
    # One takes a file to write and a force. The others ignore those.
    quietly ./program run.rwd 300
  done <programs
  cd ..
}

check_small_game() {
  mkdir small && cd small
  build_project "$source/tests/small_game" -DCMAKE_PREFIX_PATH="$1" \
    -DCMAKE_DISABLE_FIND_PACKAGE_{zstd,tomlplusplus,fmt}=ON
  build/small-game
  # Without COMPONENTS, a missing package must make Rewind count as not found.
  cat >CMakeLists.txt <<'CMAKE'
cmake_minimum_required(VERSION 3.10)
project(optional LANGUAGES CXX)
find_package(rwd QUIET)
if(rwd_FOUND)
  message(FATAL_ERROR "rwd_FOUND is true, though rwd::rwd lacks toml++.")
endif()
CMAKE
  quietly cmake -S . -B optional -G Ninja -DCMAKE_PREFIX_PATH="$1" \
    -DCMAKE_DISABLE_FIND_PACKAGE_tomlplusplus=ON
  echo 'rwd_portable_math(box2d::box2d)' >>CMakeLists.txt
  [[ $(cmake optional 2>&1) == *'rwd_portable_math needs Rewind to be compiled'* ]] ||
    fail "the installed package does not explain rwd_portable_math."
  cd ..
}

# link_by_pkg_config PREFIX PACKAGE COMPILER ARGUMENT...: xargs reads the escapes that pkg-config writes.
link_by_pkg_config() {
  PKG_CONFIG_PATH=$(dirname "$(find "$1" -name rwd.pc)") pkg-config --cflags --libs "$2" | xargs "${@:3}" -o "$2"
}

check_pkg_config() {
  local package
  c++ -c "$source/examples/ctypes/world.cpp" -o world.o
  link_by_pkg_config "$1" rwd-c cc "$source/tests/c/c99.c" world.o
  [[ $(./rwd-c) == 'in sync' ]] || fail "the program in C does not work."
  c++ -std=c++20 -c -I "$1/include" "$source"/tests/{small_game/main,programs/flight,platforms/play_back}.cpp
  for package in rwd-snapshot:main rwd-record:flight rwd:play_back; do
    link_by_pkg_config "$1" "${package%:*}" c++ "${package#*:}.o"
  done
}

test_install() {
  quietly cmake --install "$build" --prefix "$work/first"
  mv first 'moved prefix'
  check_released_manual "$work/moved prefix"
  check_small_game "$work/moved prefix"
  check_pkg_config "$work/moved prefix"
  check_prefix "$work/moved prefix"
}

test_deb() {
  local depends package
  quietly cpack --config "$build/CPackConfig.cmake" -B package
  depends=$(dpkg-deb --field package/*.deb Depends)
  echo "Depends: $depends"
  for package in libbox2d2 libstdc++6 lib{box2d,fmt,tomlplusplus,zstd}-dev; do
    [[ ", $depends," == *", $package"[\ ,]* ]] || fail "the package does not depend on $package."
  done
  quietly dpkg-checkbuilddeps -I -d "$depends" /dev/null
  dpkg-deb -x package/*.deb root
  check_prefix "$work/root/usr"
}

# This one takes the last commit, as a user's FetchContent would.
test_fetch() {
  mkdir game
  cp -r "$source/examples" game
  cat >game/CMakeLists.txt <<'CMAKE'
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)
include(FetchContent)
FetchContent_Declare(rewind GIT_REPOSITORY "${url}" GIT_TAG "${commit}")
FetchContent_MakeAvailable(rewind)
add_subdirectory(examples)
CMAKE
  build_project game -Durl="file://$source" -Dcommit="$(git -C "$source" rev-parse HEAD)" \
    -DCMAKE_BUILD_TYPE= -DCMAKE_CXX_FLAGS=
  check_library build/examples/platformer

  ninja -C build -t commands platformer | grep -e ' -c ' >compiles
  grep -q -e ' -O2 .*/rwd-snapshot.dir/' compiles || fail "the library was not optimised."
  if grep -E -e ' -(O|W|f|DNDEBUG).*/platformer.dir/' compiles; then
    fail "Rewind's options reached the parent project."
  fi
  quietly cmake --install build --prefix "$work/prefix"
  [[ ! -e prefix ]] || fail "Rewind added to what the parent project installs."
}

# Runs a command in the new system. Its mounts vanish with it.
in_chroot() {
  # shellcheck disable=SC2016  # For the inner shell.
  env -i PATH=/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 unshare --mount bash -ec '
    mount -t proc proc root/proc
    mount --rbind /dev root/dev
    exec chroot root env -C /rewind "$@"' - "$@"
}

# As a new user of a new system, with the last commit.
test_debian() {
  local mirror
  ((EUID == 0)) || fail "debootstrap needs root."
  # shellcheck disable=SC2016  # apt expands it.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
  quietly debootstrap --variant=minbase --include=make "${suites[$version]}" root ${mirror:+"$mirror"}
  git -C "$source" archive --prefix=root/rewind/ HEAD | tar x

  # First with only the packages that rwd::snapshot needs.
  quietly in_chroot tools/scripts/deps.sh snapshot
  quietly in_chroot cmake -S tests/small_game -B /small -G Ninja -DREWIND=/rewind
  without_warnings in_chroot cmake --build /small
  in_chroot /small/small-game

  quietly in_chroot tools/scripts/deps.sh build test
  without_warnings in_chroot make demo
  without_warnings in_chroot make test
  grep 'tests passed' "$work/log"
}

without_warnings() {
  quietly "$@"
  ! grep -E -A 5 'warning:|CMake.*Warning' "$work/log" >&2 || fail "this gave warnings: $*"
}

declare -A suites=([12]=bookworm [13]=trixie)
case ${1-}:$# in
  install:2 | deb:2) build=$(realpath -e -- "$2") ;;
  fetch:1) ;;
  debian:2)
    version=$2
    [[ -v suites[$version] ]] || fail "$usage"
    ;;
  *) echo "$usage" >&2 && exit 2 ;;
esac
source=$(realpath -- "$(dirname -- "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf --one-file-system -- "$work"' EXIT
cd "$work"

"test_$1"
echo "REWIND_RELEASE_PASS way=$1${version-}"

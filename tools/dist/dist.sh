#!/usr/bin/env bash
# Builds the programs that need no installation, and packs them and the amalgamation into BUILD_FOLDER/dist.
# Usage: dist.sh BUILD_FOLDER. That must have the amalgamation, and the stock rewind-cli, whose modules
# the Linux one gets.
set -euo pipefail
shopt -s inherit_errexit

build=$(realpath -e "${1:?usage: dist.sh BUILD_FOLDER}")
checkout=$(realpath "$(dirname "$0")/../..")
work=$build/dist-build
name=rewind-$("$build/rewind-cli" --version | cut -d ' ' -f 2)

for package in box2d libzstd cpp-httplib; do
  "$checkout/tools/scripts/debian-source.sh" "$package" "$build/sources/${package#lib}"
done
rm -rf -- "$build/dist"
mkdir -p "$work/headers" "$build/dist"
ln -sf /usr/include/{fmt,flatbuffers,xxhash.h,toml++,nlohmann,CLI} "$work/headers"

# compile SYSTEM CMAKE_OPTION...
compile() {
  cmake -S "$checkout/tools/dist" -B "$work/$1" -G Ninja --log-level=WARNING -Wno-deprecated -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_CXX_FLAGS_RELEASE='-O2 -DNDEBUG' \
    -DBOX2D_SOURCE="$build/sources/box2d" -DHEADERS="$work/headers" "${@:2}"
  cmake --build "$work/$1" -j "$(nproc)" --target rewind-cli
}

licences() {
  cat "$checkout/LICENSE"
  for package in libbox2d-dev libzstd-dev libfmt-dev libxxhash-dev libflatbuffers-dev libtomlplusplus-dev nlohmann-json3-dev \
    libcli11-dev libcpp-httplib-dev; do
    printf '\n\n==== %s ====\n\n' "$package"
    cat "/usr/share/doc/$package/copyright"
  done
}

# pack FOLDER SUFFIX FORMAT FILE...: the folder stays beside its archive.
pack() (
  cd "$build/dist"
  mkdir "$1"
  cp -r "${@:4}" "$1"
  cmake -E tar "$3" "$1.$2" --format="${2/tar.gz/gnutar}" "$1"
  echo "$PWD/$1.$2"
)

compile windows -DZSTD_SOURCE="$build/sources/zstd" -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64 \
  -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc-posix -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix
compile linux -DHTTPLIB_SOURCE="$build/sources/cpp-httplib"

licences >"$work/LICENSES.txt"
pack "$name-amalgamation" zip cf "$build"/amalgamation/{rwd.cpp,rwd_box2d3.c,rwd}
pack "$name-windows-x86_64" zip cf "$work"/{LICENSES.txt,windows/rewind/rewind-cli.exe}
pack "$name-linux-$(uname -m)" tar.gz czf "$work"/{LICENSES.txt,linux/rewind/{rewind-cli,librwd-one-core.so}} \
  "$build"/librwd-{preload,recorder}.so

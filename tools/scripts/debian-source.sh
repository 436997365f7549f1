#!/usr/bin/env bash
# Unpacks a source package of Debian's as FOLDER, unless that is there. It needs no root, and
# leaves the system's package lists alone. Usage: debian-source.sh PACKAGE FOLDER
set -euo pipefail
shopt -s nullglob

target=$(realpath -m "${2:?usage: debian-source.sh PACKAGE FOLDER}")
[[ ! -d $target ]] || exit 0

work=$(mktemp -d)
trap 'rm -rf -- "$work"' EXIT
chmod 755 "$work"
cd "$work"
mkdir -p sources lists/partial unpacked

# The system's own sources, asked for source packages.
for list in /etc/apt/sources.lis[t] /etc/apt/sources.list.d/*.{list,sources}; do
  sed -E 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$list" >"sources/${list##*/}"
done
apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$work/sources"
  -o "Dir::State::Lists=$work/lists" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=
  -o APT::Sandbox::User="$(id -un)")
# A repository that offers no sources fails, and is not needed.
"${apt[@]}" update || true
(cd unpacked && "${apt[@]}" source "$1" >/dev/null)
mkdir -p "$(dirname "$target")"
mv unpacked/*/ "$target"

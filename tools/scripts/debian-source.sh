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
options=(-qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$work/sources"
  -o "Dir::State::Lists=$work/lists" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=
  -o APT::Sandbox::User="$(id -un)")
# A repository that offers no sources fails, and is not needed.
apt-get "${options[@]}" update || true

# A mirror may list a version whose files it does not have, and then an older one will do.
for version in $(apt-cache "${options[@]}" showsrc --only-source "$1" | sed -n 's/^Version: //p'); do
  (cd unpacked && apt-get "${options[@]}" source "$1=$version" >/dev/null) || continue
  mkdir -p "$(dirname "$target")"
  mv unpacked/*/ "$target"
  exit
done
echo "debian-source.sh: cannot get the source of $1." >&2
exit 1

#!/usr/bin/env bash
# Installs the Debian packages that are missing for each named purpose, and says so.
set -euo pipefail

packages_for() {
  case $1 in
    snapshot) echo g++ cmake ninja-build libbox2d-dev libfmt-dev libxxhash-dev ;;
    build) echo "$(packages_for snapshot)" pkg-config libcli11-dev libflatbuffers-dev libzstd-dev \
      libtomlplusplus-dev nlohmann-json3-dev libcpp-httplib-dev ;;
    test) echo libgtest-dev libgmock-dev flatbuffers-compiler zstd jq bsdutils \
      libxml2-utils parallel time strace valgrind python3 ;;
    amalgamation) echo python3 ;;
    bench) echo libbenchmark-dev ;;
    sanitize) echo clang-19 libclang-rt-19-dev llvm-19 ;;
    platforms) echo clang-19 libc++-19-dev libc++abi-19-dev g++-aarch64-linux-gnu qemu-user \
      g++-i686-linux-gnu g++-mingw-w64-x86-64-posix wine wine64 googletest "$(packages_for node)" ;;
    # Node from another source brings its own npm, which Debian's would conflict with.
    node) command -v npm >/dev/null || echo nodejs npm ;;
    viewer) echo chromium "$(packages_for node)" ;;
    lint) echo git clang-format-19 clang-tidy-22 shellcheck flake8 mypy g++-mingw-w64-x86-64-posix ;;
    package) echo git dpkg-dev file ;;
    dist) echo g++-mingw-w64-x86-64-posix ;;
    chroot) echo debootstrap ;;
    game) echo caveexpress xvfb xauth xdotool iproute2 ;;
    *) echo "usage: $0 snapshot|build|test|amalgamation|bench|sanitize|platforms|node|viewer|lint|package|dist|chroot|game..." >&2 && return 2 ;;
  esac
}

wanted=()
for purpose in "$@"; do
  names=$(packages_for "$purpose")
  read -ra more <<<"$names"
  wanted+=("${more[@]}")
done

if ! command -v dpkg-query >/dev/null; then
  echo "This is not Debian. Install the equivalents of: ${wanted[*]}" >&2
  exit 0
fi

missing=()
for package in "${wanted[@]}"; do
  status=$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null || true)
  [[ $status == installed* ]] || missing+=("$package")
done
((${#missing[@]} > 0)) || exit 0

echo "Installing missing packages: ${missing[*]}" >&2
as_root=()
if ((EUID != 0)); then
  if ! command -v sudo >/dev/null; then
    echo "That needs root. As root, run: apt-get install ${missing[*]}" >&2
    exit 1
  fi
  as_root=(sudo)
fi
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
  apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null

# shellcheck shell=bash
# Source it. Debian 12's Emscripten is too old for C++20's ranges, so this takes conda-forge's.

# use_emscripten FOLDER: puts emcc on the PATH. If there is none, it installs one in the folder.
use_emscripten() {
  command -v emcc >/dev/null && return
  if [[ ! -x $1/bin/emcc ]]; then
    if ! command -v micromamba >/dev/null; then
      echo 'The tests of WebAssembly need Emscripten 4 on the PATH, or micromamba to install it.' >&2
      return 1
    fi
    micromamba create --yes --quiet --prefix "$1" --override-channels --channel conda-forge emscripten=4.0.9
  fi
  PATH=$1/bin:$PATH
}

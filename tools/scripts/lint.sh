#!/usr/bin/env bash
# The checks of all code, tests too, that take seconds. The slow one is in tidy.sh.
set -euo pipefail

git ls-files -z '*.c' '*.cpp' '*.h' | xargs -0 clang-format-19 --dry-run --Werror
git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck
git ls-files -z '*.py' | xargs -0 flake8 --max-line-length 100
git ls-files -z '*.py' ':!tests' | xargs -0 mypy --strict --cache-dir /dev/null

tools/scripts/test-viewer.sh lint
(cd examples/box2d3 && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error)
bin=tools/viewer/node_modules/.bin
"$bin/eslint" --config tools/viewer/eslint.config.mjs --max-warnings 0 examples/box2d3/*.mjs
"$bin/tsc" --allowJs --checkJs --noEmit --strict --skipLibCheck --target es2023 --module nodenext \
  --typeRoots examples/box2d3/node_modules/@types examples/box2d3/*.mjs

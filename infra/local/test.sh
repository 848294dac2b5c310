#!/usr/bin/env bash
# test.sh [MAVEN_ARGUMENT...]: runs the format check, the linter, the null checker and the tests.
# With no argument, it also checks the scripts, the Python client, and the JavaScript that biome.json lists.
source "$(dirname -- "${BASH_SOURCE[0]}")/lib/base.sh"

# Sets PREFIX to a Python that has what the client's tests need. Other requirements get another folder.
need_python() {
  local requirements=clients/python/requirements-test.txt
  need_packages "python-$(checksum <"$requirements")" python=3.11 pip
  if [ ! -e "$PREFIX/.requirements" ]; then
    say "Installing $requirements from PyPI into $PREFIX (once)"
    with_lock "$CACHE/install.lock" "$PREFIX/bin/python" -m pip install --quiet --requirement "$requirements"
    touch "$PREFIX/.requirements"
  fi
}

need_jdk
cd "$ROOT"

need_packages linters shellcheck=0.11.0 biome=2.4.10
linters=$PREFIX/bin

if [ -z "${LASTRO_TEST_CHROMIUM:-}${LASTRO_TEST_REQUIRE_TOOLS:-}" ] && ! command -v chromium >/dev/null; then
  say "The console's browser tests will be skipped: there is no chromium on the PATH, and no LASTRO_TEST_CHROMIUM."
fi

# Installed here, so that no test's deadline has to allow for a download.
need_packages servers "${SERVER_PACKAGES[@]}"
need_packages llama "${LLAMA_PACKAGES[@]}"
export LASTRO_TEST_LLAMA=$PREFIX/bin/llama-server
need_packages ocr "${OCR_PACKAGES[@]}"
export LASTRO_TEST_TESSERACT=$PREFIX/bin/tesseract
need_packages mysql mysql-server=9.6
export LASTRO_TEST_MYSQL=$PREFIX/bin/mysqld
need_python
export LASTRO_TEST_PYTHON=$PREFIX/bin/python
maven=(./mvnw -B -T2 -Pchecks clean verify)
[ $# -eq 0 ] || exec "${maven[@]}" "$@"

"$linters/biome" ci
(
  cd clients/python
  "$LASTRO_TEST_PYTHON" -m ruff format --check --no-cache
  "$LASTRO_TEST_PYTHON" -m ruff check --no-cache
  "$LASTRO_TEST_PYTHON" -m mypy --cache-dir=target/mypy
)

# ShellCheck takes what the build leaves idle. Its findings come last, where they are seen.
findings=$(mktemp)
nice "$linters/shellcheck" lastro .ci/run infra/local/*.sh infra/local/lib/*.sh >"$findings" &
linting=$!
"${maven[@]}" &
building=$!
trap 'kill "$linting" "$building" 2>/dev/null || true; rm "$findings"; wait; exit 130' INT TERM
status=0
wait "$linting" || status=$?
wait "$building" || status=$?
cat "$findings" && rm "$findings"
exit "$status"

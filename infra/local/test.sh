#!/usr/bin/env bash
# test.sh [MAVEN_ARGUMENT...]: runs the format check, the linter, the null checker and the tests.
# With no argument, it also lints the scripts, and the console's files that biome.json lists.
source "$(dirname -- "${BASH_SOURCE[0]}")/lib/base.sh"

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
maven=(./mvnw -B -T2 -Pchecks clean verify)
[ $# -eq 0 ] || exec "${maven[@]}" "$@"

"$linters/biome" ci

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

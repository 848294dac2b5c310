#!/usr/bin/env bash
# bench.sh [NAME...] --data DIR: runs benchmarks against the built jar.
source "$(dirname -- "${BASH_SOURCE[0]}")/lib/base.sh"
source "$SCRIPTS/lib/bench.sh"

need_jar
# Spring AI pools its vectors with PyTorch, whose library is large and comes in one build for each platform.
case $(uname -sm) in
  "Darwin arm64") torch=osx-aarch64 ;;
  "Linux aarch64") torch=linux-aarch64 ;;
  *) torch=linux-x86_64 ;;
esac
compile_bench -Dtorch.platform=$torch
# With no benchmark named, the first argument is an option, and all of them run.
peers=()
if [[ " $* " == *" files "* || ${1-} == --data* ]]; then
  need_packages ocr "${OCR_PACKAGES[@]}"
  peers+=("-Dlastro.tesseract=$PREFIX/bin/tesseract")
  need_packages pdfplumber pdfplumber=0.11
  peers+=("-Dlastro.python=$PREFIX/bin/python")
fi
exec_bench ${peers[@]+"${peers[@]}"} dev.lastro.bench.Bench "$@"

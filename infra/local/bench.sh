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
exec_bench dev.lastro.bench.Bench "$@"

#!/usr/bin/env bash
# chaos.sh --seed N [--short|--soak], or chaos.sh --limits: runs the built jar through faults, or up to its limits.
source "$(dirname -- "${BASH_SOURCE[0]}")/lib/base.sh"
source "$SCRIPTS/lib/bench.sh"

need_jar
# shellcheck disable=SC2119 # The arguments are for the run, and none is for Maven.
compile_bench
# The clients and the providers do little work, and an optimising compiler would take the cores from Lastro.
exec_bench -XX:TieredStopAtLevel=1 -XX:+UseSerialGC dev.lastro.bench.chaos.Chaos "$@"

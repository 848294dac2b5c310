# shellcheck shell=bash
# What every script starts from. The scripts keep to bash 3.2, which is what macOS ships.
set -euo pipefail
unset CDPATH

SCRIPTS=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd -P)
ROOT=${SCRIPTS%/infra/local}
LASTRO_HOME=${LASTRO_HOME:-$ROOT/.lastro}
POLL_SECONDS=0.2

case $OSTYPE in
  darwin*) UTF8_LOCALE=en_US.UTF-8 ;;
  *) UTF8_LOCALE=C.UTF-8 ;;
esac

# Progress goes to standard error, so that the CLI's output can be piped.
say() {
  printf '%s\n' "$*" >&2
}

die() {
  say "lastro: $*"
  exit 1
}

usage() {
  say "Usage: lastro $*"
  exit 2
}

has() {
  command -v "$1" >/dev/null
}

checksum() {
  cksum | cut -d ' ' -f 1
}

# Writes standard input to a file that only its owner can read. A reader sees the old content or the new, never a part.
write_private() {
  (umask 077 && cat >"$1.$$")
  mv -f "$1.$$" "$1"
}

source "$SCRIPTS/lib/lock.sh"
source "$SCRIPTS/lib/account.sh"
source "$SCRIPTS/lib/micromamba.sh"
source "$SCRIPTS/lib/conda.sh"
source "$SCRIPTS/lib/jdk.sh"
source "$SCRIPTS/lib/jar.sh"
source "$SCRIPTS/lib/unpacked.sh"
source "$SCRIPTS/lib/ports.sh"
source "$SCRIPTS/lib/home.sh"
source "$SCRIPTS/lib/process.sh"

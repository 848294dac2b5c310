#!/usr/bin/env bash
# down.sh [--erase]: stops the stack. It keeps the data unless asked to erase it.
source "$(dirname -- "${BASH_SOURCE[0]}")/lib/base.sh"

# Removes only what the launcher makes, in case the home is a folder that holds other things too.
erase() {
  local outside
  cd "$LASTRO_HOME"
  if outside=$(readlink postgres) && [ "${outside%/*}" = "$OUTSIDE_DATA" ]; then
    rm -rf "$outside"
  fi
  rm -rf postgres rabbitmq jars logs run env settings
  cd /
  rmdir "$LASTRO_HOME" 2>/dev/null || say "Kept $LASTRO_HOME, which holds other files."
}

case $* in
  "" | --erase) ;;
  *) usage "down [--erase]" ;;
esac
if ! home_exists; then
  say "There is no stack in $LASTRO_HOME."
  exit
fi

open_home
# The roles go first, since they need both servers to finish the work in hand.
both_roles stop
"$SCRIPTS/provider.sh" stop
"$SCRIPTS/chat.sh" stop
"$SCRIPTS/rabbitmq.sh" stop
"$SCRIPTS/postgres.sh" stop
if [ $# -eq 0 ]; then
  say "Lastro is down. Its data stays in $LASTRO_HOME."
else
  erase
  say "Lastro is down, and its data is erased."
fi

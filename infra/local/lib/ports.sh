# shellcheck shell=bash disable=SC2034 # Sets variables for the scripts that load it.
# Each home keeps a block of ports. The blocks lie below the ephemeral range (32768 and up on Linux, 49152 on macOS),
# so no outgoing connection can take a port while its server is stopped.

LOWEST_PORT=20000
PORTS_PER_BLOCK=20
BLOCKS=500

# Whether anything on this machine listens on a port.
is_listening() {
  if [ -r /proc/net/tcp ]; then
    # Ports are in hexadecimal there, and state 0A is LISTEN.
    grep -qsE ":$(printf %04X "$1") [0-9A-F]+:0000 0A " /proc/net/tcp /proc/net/tcp6
  else
    netstat -an | grep -E "[.:]$1 .*LISTEN" >/dev/null
  fi
}

block_is_free() {
  local port
  for ((port = $1; port < $1 + PORTS_PER_BLOCK; port++)); do
    if is_listening $port; then
      return 1
    fi
  done
}

# Sets FIRST_PORT. A link in the cache marks the block as taken for as long as its home exists, running or not.
reserve_ports() {
  local start=$RANDOM step reservation
  for ((step = 0; step < BLOCKS; step++)); do
    FIRST_PORT=$((LOWEST_PORT + (start + step) % BLOCKS * PORTS_PER_BLOCK))
    reservation=$CACHE/ports/$FIRST_PORT
    if [ ! -e "$reservation" ] && block_is_free $FIRST_PORT; then
      touch "$LASTRO_HOME/run/ports-$FIRST_PORT"
      ln -sf "$LASTRO_HOME/run/ports-$FIRST_PORT" "$reservation"
      return
    fi
  done
  die "found no $PORTS_PER_BLOCK free ports in a row from $LOWEST_PORT up."
}

name_ports() {
  API_PORT=$FIRST_PORT
  API_METRICS_PORT=$((FIRST_PORT + 1))
  WORKER_PORT=$((FIRST_PORT + 2))
  WORKER_METRICS_PORT=$((FIRST_PORT + 3))
  POSTGRES_PORT=$((FIRST_PORT + 4))
  AMQP_PORT=$((FIRST_PORT + 5))
  BROKER_MANAGEMENT_PORT=$((FIRST_PORT + 6))
  ERLANG_PORT=$((FIRST_PORT + 7))
  EPMD_PORT=$((FIRST_PORT + 8))
  PROVIDER_PORT=$((FIRST_PORT + 9))
  CHAT_PORT=$((FIRST_PORT + 10))
  FIRST_CTL_PORT=$((FIRST_PORT + 11))
  LAST_CTL_PORT=$((FIRST_PORT + PORTS_PER_BLOCK - 1))
}

# Allows a moment for a process that was just killed to let go of its ports.
require_free_ports() {
  local port deadline=$((SECONDS + 2))
  for port in "$@"; do
    while is_listening "$port"; do
      [ $SECONDS -lt $deadline ] ||
        die "another program listens on port $port. Stop it, or change FIRST_PORT in $LASTRO_HOME/settings."
      sleep "$POLL_SECONDS"
    done
  done
}

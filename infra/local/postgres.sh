#!/usr/bin/env bash
# postgres.sh start|stop|crash: PostgreSQL with pgvector, on loopback.
# If LASTRO_POSTGRES_FOLLOW names another home, whose server is running, a new server is a streaming replica of that one.
source "$(dirname -- "${BASH_SOURCE[0]}")/lib/base.sh"

start() {
  need_packages servers "${SERVER_PACKAGES[@]}"
  postgres_can_reach "$PREFIX" ||
    die "PostgreSQL runs as $POSTGRES_ACCOUNT, who cannot enter $PREFIX. Set LASTRO_CACHE to a folder open to all."
  # PostgreSQL's programs fail in a working directory that they cannot read.
  cd /
  [ -d "$LASTRO_HOME/postgres" ] || make_folder
  FOLDER=$(cd "$LASTRO_HOME/postgres" && pwd -P)
  [ -d "$FOLDER/data" ] || create_cluster
  is_running postgres || launch
  await postgres "$PREFIX/bin/pg_isready" --quiet --host 127.0.0.1 --port "$POSTGRES_PORT" --username lastro --dbname lastro
  say "postgres is up on 127.0.0.1:$POSTGRES_PORT"
}

# SIGINT is the fast shutdown: it rolls open transactions back and does not wait for clients to leave.
stop() {
  halt postgres INT
}

# SIGQUIT ends it with nothing written out, so the next start has to recover from the log.
crash() {
  halt postgres QUIT
}

# Where PostgreSQL's account cannot reach the home (under /root, say), the home gets a link to a folder that it can.
make_folder() {
  local folder=$LASTRO_HOME/postgres
  [ ! -L "$folder" ] || die "$folder points to $(readlink "$folder"), which is gone. Start afresh with: lastro down --erase"
  if postgres_can_reach "$LASTRO_HOME"; then
    mkdir -m 700 "$folder"
  else
    (umask 022 && mkdir -p "$OUTSIDE_DATA")
    folder=$(mktemp -d "$OUTSIDE_DATA/postgres.XXXXXXXX")
    ln -s "$folder" "$LASTRO_HOME/postgres"
    say "PostgreSQL runs as $POSTGRES_ACCOUNT, who cannot enter $LASTRO_HOME, so its data is in $folder"
  fi
}

# The cluster gets its final name last, so an interrupted set-up is simply done again.
create_cluster() {
  local draft=$FOLDER/draft
  rm -rf "$draft"
  write_private "$FOLDER/password" <<<"$POSTGRES_SECRET"
  give_to_postgres "$FOLDER"
  if [ -n "${LASTRO_POSTGRES_FOLLOW-}" ]; then
    copy_primary "$draft"
  else
    # Text search needs a UTF-8 character type to tell letters from punctuation beyond ASCII.
    run_tool initdb --pgdata "$draft" --username lastro --pwfile "$FOLDER/password" --auth scram-sha-256 \
      --encoding UTF8 --locale C --lc-ctype "$UTF8_LOCALE" --no-instructions
    run_tool postgres --single -D "$draft" -c exit_on_error=on postgres <<<"CREATE DATABASE lastro"
  fi
  rm "$FOLDER/password"
  mv "$draft" "$FOLDER/data"
}

# In a subshell, since it takes on the other home's port and password.
copy_primary() (
  # shellcheck source=/dev/null
  source "$LASTRO_POSTGRES_FOLLOW/settings"
  name_ports
  write_private "$FOLDER/primary.pgpass" <<<"*:*:*:*:$POSTGRES_SECRET"
  give_to_postgres "$FOLDER"
  run_tool pg_basebackup --pgdata "$1" --dbname "passfile='$FOLDER/primary.pgpass'" --host 127.0.0.1 \
    --port "$POSTGRES_PORT" --username lastro --checkpoint fast --write-recovery-conf --no-sync
)

run_tool() {
  "${AS_POSTGRES[@]}" "$PREFIX/bin/$1" "${@:2}" >>"$LASTRO_HOME/logs/postgres.log" 2>&1 ||
    die_with_log postgres "could not be set up"
}

launch() {
  require_free_ports "$POSTGRES_PORT"
  # After a crash this file names a pid that may be in use again, and PostgreSQL would refuse to start. It still refuses
  # while any process holds the old shared memory, so two servers cannot share the data.
  rm -f "$FOLDER/data/postmaster.pid"
  # shellcheck disable=SC2086 # The caller's options are several words.
  spawn postgres "${AS_POSTGRES[@]}" "$PREFIX/bin/postgres" -D "$FOLDER/data" \
    -c "cluster_name=$(tag_of postgres)" \
    -c listen_addresses=127.0.0.1 -c "port=$POSTGRES_PORT" -c unix_socket_directories= \
    -c max_connections=200 -c shared_buffers=512MB \
    ${LASTRO_POSTGRES_OPTS-}
}

run_action postgres "$1"

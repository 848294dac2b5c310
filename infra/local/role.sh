#!/usr/bin/env bash
# role.sh start|stop api|worker: the jar in one of its roles, on loopback.
source "$(dirname -- "${BASH_SOURCE[0]}")/lib/base.sh"

ROLE=$2
# How long to wait for a sign of life when a server is down, and the role cannot become ready.
OUTAGE_SECONDS=45

start() {
  local missing
  has curl || die "install curl and run this again."
  need_jar
  case $ROLE in
    api) PORT=$API_PORT METRICS_PORT=$API_METRICS_PORT ;;
    worker) PORT=$WORKER_PORT METRICS_PORT=$WORKER_METRICS_PORT ;;
  esac
  need_unpacked

  if ! is_running "$ROLE"; then
    launch
  elif [[ $(command_line_of "$(pid_of "$ROLE")") != *"$UNPACKED/"* ]]; then
    say "$ROLE still runs an earlier build. To change that: lastro stop $ROLE && lastro start $ROLE"
  fi

  if missing=$(first_missing_server); then
    await_during_outage "$missing"
  else
    await "$ROLE" is_connected
    [ "$ROLE" != api ] || [ -n "$TENANT_KEY" ] || with_lock "$LASTRO_HOME/run/settings.lock" create_tenant_key
    say "$ROLE is up on http://127.0.0.1:$PORT"
  fi
  train_in_background
}

stop() {
  halt "$ROLE" TERM
}

launch() {
  require_free_ports "$PORT" "$METRICS_PORT"
  use_aot_cache roles
  # The home's settings win over the caller's, which may well point at another project's database.
  set -a
  # shellcheck source=/dev/null
  source "$LASTRO_HOME/env"
  set +a
  export SERVER_ADDRESS=127.0.0.1 SERVER_PORT=$PORT MANAGEMENT_SERVER_ADDRESS=127.0.0.1 MANAGEMENT_SERVER_PORT=$METRICS_PORT
  # The models allocate outside the heap, and glibc would otherwise keep a pool for nearly every thread.
  export MALLOC_ARENA_MAX=2
  if [ -z "${LASTRO_FILES_OCR_PROGRAM-}" ]; then
    locate_packages ocr "${OCR_PACKAGES[@]}"
    export LASTRO_FILES_OCR_PROGRAM=$PREFIX/bin/tesseract LASTRO_FILES_OCR_INSTALLER=$SCRIPTS/ocr.sh
  fi
  # shellcheck disable=SC2086 # The caller's options are several words.
  spawn "$ROLE" "$JAVA_HOME/bin/java" "-Dprocess.tag=$(tag_of "$ROLE")" "${ROLE_FLAGS[@]}" ${AOT[@]+"${AOT[@]}"} \
    ${LASTRO_JAVA_OPTS-} -jar "$UNPACKED/lastro.jar" "$ROLE"
}

first_missing_server() {
  local server
  for server in postgres rabbitmq; do
    if ! is_running $server; then
      echo $server
      return
    fi
  done
  return 1
}

await_during_outage() {
  local deadline=$((SECONDS + OUTAGE_SECONDS))
  await "$ROLE" is_alive_or_past $deadline
  if is_alive; then
    say "$ROLE runs on http://127.0.0.1:$PORT, but $1 is down. Start it with: lastro start $1"
  else
    say "$ROLE is started and does not answer yet: $1 is down. Start it with: lastro start $1"
  fi
}

is_alive_or_past() {
  is_alive || [ $SECONDS -ge "$1" ]
}

is_alive() {
  call /healthz --fail >/dev/null
}

# The api calls itself ready with only one of the two servers.
is_connected() {
  local reply
  reply=$(call /ready --fail) && [[ $reply == *'"postgres":"up"'* && $reply == *'"rabbitmq":"up"'* ]]
}

create_tenant_key() {
  local reply pattern='"key":"([A-Za-z0-9_.+/=-]+)"'
  # The admin key goes through standard input, since any user can read a command line.
  reply=$(call /v1/keys --show-error --header @- --header 'Content-Type: application/json' \
    --data '{"tenant":"default","roles":["read","write"]}' <<<"Authorization: Bearer $ADMIN_SECRET") || true
  [[ $reply =~ $pattern ]] || die "the api gave no key for the tenant default: ${reply:-no reply}"
  TENANT_KEY=${BASH_REMATCH[1]}
  save_settings
  write_env
}

# call PATH CURL_ARGUMENT...
call() {
  curl --disable --silent --noproxy '*' --max-time 20 "${@:2}" "http://127.0.0.1:$PORT$1"
}

run_action "$ROLE" "$1"

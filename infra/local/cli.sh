#!/usr/bin/env bash
# cli.sh ARGUMENT...: the jar's CLI, pointed at the local stack unless LASTRO_URL names another server.
source "$(dirname -- "${BASH_SOURCE[0]}")/lib/base.sh"

# The local keys are never sent to another server.
targets_local_stack() {
  [ -f "$LASTRO_HOME/env" ] && { [ -z "${LASTRO_URL-}" ] || grep -qxF "LASTRO_URL=${LASTRO_URL%/}" "$LASTRO_HOME/env"; }
}

export_defaults() {
  local line name
  while read -r line; do
    name=${line%%=*}
    if [[ $name == LASTRO_* && -z ${!name-} ]]; then
      export "$name=${line#*=}"
    fi
  done <"$LASTRO_HOME/env"
}

need_jar
if targets_local_stack; then
  export_defaults
fi
# A command needs no cache, and may run where none can be made.
if UNPACKED=$(locate_unpacked 2>/dev/null && echo "$UNPACKED") && [ -d "$UNPACKED" ]; then
  JAR=$UNPACKED/lastro.jar
  use_aot_cache cli
fi
# The JVM would report a cache that it cannot use on standard output, which is the command's.
exec "$JAVA_HOME/bin/java" "${CLI_FLAGS[@]}" -Xlog:disable ${AOT[@]+"${AOT[@]}"} -jar "$JAR" "$@"

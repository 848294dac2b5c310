#!/usr/bin/env bash
# train.sh FOLDER: makes the ahead-of-time caches of the build that is unpacked there. No training run reaches a server.
source "$(dirname -- "${BASH_SOURCE[0]}")/lib/base.sh"

UNPACKED=$1

# train NAME JAVA_ARGUMENT...
# The cache gets its name last, so no JVM reads a part of one.
train() {
  local cache=$UNPACKED/$1.aot
  if [ ! -f "$cache" ]; then
    # The command's own status says nothing: the search is meant to find no server.
    env -i PATH="$PATH" LASTRO_URL=http://127.0.0.1:1 LASTRO_KEY=training \
      "$JAVA_HOME/bin/java" "${AOT_FLAGS[@]}" "-XX:AOTCacheOutput=$cache.draft" "${@:2}" || true
    [ ! -f "$cache.draft" ] || mv "$cache.draft" "$cache"
  fi
}

train_both() {
  train cli "${CLI_FLAGS[@]}" -jar "$UNPACKED/lastro.jar" search --collection training text
  train roles "${ROLE_FLAGS[@]}" -Dspring.context.exit=onRefresh \
    -Dspring.datasource.url=jdbc:postgresql://127.0.0.1:1/training -Dspring.rabbitmq.port=1 -jar "$UNPACKED/lastro.jar" all
}

need_jdk
with_lock "$UNPACKED/training.lock" train_both

#!/usr/bin/env bash
# provider.sh start|stop: a stand-in for a provider of embeddings and chat, on loopback. docs/drill.md uses it.
source "$(dirname -- "${BASH_SOURCE[0]}")/lib/base.sh"

MODULE=$ROOT/shared/testing
LIBRARIES=$MODULE/target/provider.classpath

start() {
  if ! is_running provider; then
    need_jdk
    open_cache
    with_build_lock build
    require_free_ports "$PROVIDER_PORT"
    spawn provider "$JAVA_HOME/bin/java" "-Dprocess.tag=$(tag_of provider)" -Xmx256m -XX:+UseSerialGC \
      -XX:TieredStopAtLevel=1 -XX:+ExitOnOutOfMemoryError -cp "$MODULE/target/classes:$(cat "$LIBRARIES")" \
      dev.lastro.testing.provider.MockProviderMain "$PROVIDER_PORT"
  fi
  await provider is_listening "$PROVIDER_PORT"
  say "provider is up on http://127.0.0.1:$PROVIDER_PORT/v1"
}

stop() {
  halt provider TERM
}

build() {
  if [ -f "$LIBRARIES" ] && [ -z "$(find "$ROOT/pom.xml" "$MODULE/pom.xml" "$MODULE/src/main" -newer "$LIBRARIES")" ]; then
    return
  fi
  say "Building the stand-in provider"
  (cd "$ROOT" && ./mvnw -q -B -pl shared/testing compile dependency:build-classpath -Dmdep.outputFile="$LIBRARIES") >&2 ||
    die "the build failed."
  # Maven leaves the file alone when the list has not changed.
  touch "$LIBRARIES"
}

run_action provider "$1"

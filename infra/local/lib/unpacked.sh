# shellcheck shell=bash disable=SC2034 # Sets variables for the scripts that load it.
# Keeps the jar unpacked in the cache, with the JDK's ahead-of-time caches for it. A JVM reads its jars for as long as it
# runs, so each build has a folder of its own, which no later build overwrites.

# The JVM's own adapters are left out of a cache, because they are compiled for one processor and can crash another.
AOT_FLAGS=(-XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching)
OLDEST_JAVA_WITH_AOT=25
ROLE_FLAGS=(-Xmx512m -XX:+UseSerialGC -XX:+ExitOnOutOfMemoryError --enable-native-access=ALL-UNNAMED)
CLI_FLAGS=(-XX:TieredStopAtLevel=1 -XX:+UseSerialGC)
BUILDS_KEPT=2

# Sets UNPACKED to the folder for this jar and this JDK, which may not exist yet.
locate_unpacked() {
  open_cache
  UNPACKED=$CACHE/builds/$({ ls -i "$JAR" && wc -c <"$JAR" && date -r "$JAR" +%s && cat "$JAVA_HOME/release"; } | checksum)
}

need_unpacked() {
  locate_unpacked
  with_lock "$CACHE/builds.lock" unpack
}

unpack() {
  if [ ! -d "$UNPACKED" ]; then
    remove_old_builds
    rm -rf "$UNPACKED.draft"
    "$JAVA_HOME/bin/java" -Djarmode=tools -jar "$JAR" extract --destination "$UNPACKED.draft" \
      --application-filename lastro.jar >&2 || die "$JAR could not be unpacked into $CACHE."
    mv "$UNPACKED.draft" "$UNPACKED"
  fi
  touch "$UNPACKED"
}

remove_old_builds() {
  local name running
  mkdir -p "$CACHE/builds"
  running=$(ps -A -ww -o args=) || return 0
  # shellcheck disable=SC2012 # The names are numbers.
  for name in $(ls -t "$CACHE/builds" | tail -n +$((BUILDS_KEPT + 1))); do
    [[ $running == *"$CACHE/builds/$name/"* ]] || rm -rf "${CACHE:?}/builds/$name"
  done
}

# use_aot_cache roles|cli
# Sets AOT to the flags for that cache, or to none while it is not made.
use_aot_cache() {
  AOT=()
  if [ -f "$UNPACKED/$1.aot" ]; then
    AOT=("${AOT_FLAGS[@]}" "-XX:AOTCache=$UNPACKED/$1.aot")
  fi
}

# Making the caches takes longer than a start without them, so nobody waits for it.
train_in_background() {
  if [ "$JAVA_VERSION" -ge $OLDEST_JAVA_WITH_AOT ] && [ ! -f "$UNPACKED/roles.aot" ] &&
    ! kill -0 "$(readlink "$UNPACKED/training.lock")" 2>/dev/null; then
    nohup nice "$SCRIPTS/train.sh" "$UNPACKED" </dev/null >>"$UNPACKED/training.log" 2>&1 &
    disown
  fi
}

# shellcheck shell=bash
# Builds the jar when its sources have changed.

JAR=${LASTRO_JAR:-$ROOT/server/target/lastro.jar}
# Lists the sources of the last build, and has the time at which that build began.
BUILD_RECORD=$ROOT/server/target/lastro.sources

# Afterwards, JAR can be run with the JDK in JAVA_HOME.
need_jar() {
  need_jdk
  if [ -n "${LASTRO_JAR-}" ]; then
    [ -f "$JAR" ] || die "LASTRO_JAR is $JAR, which is not a file."
  elif ! jar_is_current; then
    open_cache
    with_build_lock build_jar
  fi
}

with_build_lock() {
  with_lock "$CACHE/build-$(echo "$ROOT" | checksum).lock" "$@"
}

# Folders count as sources, since removing a file changes nothing but its folder.
find_sources() (
  cd "$ROOT" || exit
  shopt -s nullglob
  find .mvn pom.xml {.,shared,clients}/*/pom.xml {.,shared,clients}/*/src/main "$@"
)

jar_is_current() {
  [ -f "$JAR" ] && [ -f "$BUILD_RECORD" ] && [ -z "$(find_sources -newer "$BUILD_RECORD")" ]
}

a_source_is_gone() {
  [ -f "$BUILD_RECORD" ] && [ -n "$(find_sources | sort | comm -13 - <(sort "$BUILD_RECORD"))" ]
}

build_jar() {
  local goals=(package) record=$CACHE/build-$$.sources
  if jar_is_current; then
    return
  fi
  # Maven would go on packing a removed resource, such as a migration under its old name.
  if a_source_is_gone; then
    goals=(clean package)
  fi
  say "Building Lastro with the JDK in $JAVA_HOME"
  find_sources >"$record"
  # Standard input and output belong to the CLI command that is waiting for this build.
  if ! (cd "$ROOT" && ./mvnw -q -B -DskipTests -pl server -am "${goals[@]}") </dev/null >&2; then
    rm "$record"
    die "the build failed."
  fi
  mv "$record" "$BUILD_RECORD"
}

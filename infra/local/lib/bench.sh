# shellcheck shell=bash
# Runs the programs of the bench module, which start the built jar on servers of their own.

# compile_bench MAVEN_OPTION...
compile_bench() {
  (cd "$ROOT" && ./mvnw -q -B -pl bench -am "$@" compile dependency:build-classpath -Dmdep.outputFile=target/classpath >&2)
}

# exec_bench JVM_FLAG... CLASS ARGUMENT...
exec_bench() {
  exec "$JAVA_HOME/bin/java" --enable-native-access=ALL-UNNAMED -Dlastro.root="$ROOT" -Dlastro.jar="$JAR" \
    -Dlastro.native-servers=true -cp "$ROOT/bench/target/classes:$(cat "$ROOT/bench/target/classpath")" "$@"
}

# shellcheck shell=bash disable=SC2034 # Sets variables for the scripts that load it.
# Finds a JDK that is new enough, which the machine's default may not be.

OLDEST_JAVA=21
JDK_PACKAGE=openjdk=25.0.2

# Exports JAVA_HOME, and sets JAVA_VERSION to its major version.
need_jdk() {
  if ! find_jdk; then
    need_packages jdk "$JDK_PACKAGE"
    try_jdk "$PREFIX/lib/jvm" || die "$PREFIX holds no JDK."
  fi
  export JAVA_HOME
  # Under an ASCII locale, the default in containers, Java garbles accents in arguments and file names.
  case $(locale charmap 2>/dev/null) in
    ANSI_X3.4-1968 | US-ASCII | "") export LC_ALL=$UTF8_LOCALE ;;
  esac
}

find_jdk() {
  local folder
  try_jdk "${JAVA_HOME-}" && return
  folder=$(readlink -f "$(command -v javac)" 2>/dev/null) && try_jdk "${folder%/bin/javac}" && return
  for folder in /usr/lib/jvm/*; do
    try_jdk "$folder" && return
  done
  try_jdk "$(/usr/libexec/java_home -v "$OLDEST_JAVA+" 2>/dev/null)"
}

# Reads the version from the JDK's release file, because every CLI call comes through here and starting a JVM is slow.
try_jdk() {
  local pattern='JAVA_VERSION="([0-9]+)'
  [[ -n $1 && -x $1/bin/javac && -r $1/release && $(<"$1/release") =~ $pattern ]] || return 1
  [ "${BASH_REMATCH[1]}" -ge "$OLDEST_JAVA" ] || return 1
  JAVA_HOME=$1 JAVA_VERSION=${BASH_REMATCH[1]}
}

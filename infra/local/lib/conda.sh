# shellcheck shell=bash disable=SC2034 # Sets variables for the scripts that load it.
# Programs from conda-forge, installed once in the user's cache and shared by every clone and home.

SERVER_PACKAGES=(postgresql=18.6 pgvector=0.8 rabbitmq-server=4.2.5)
OCR_PACKAGES=(tesseract=5.5)
# The build for processors alone, where there is a choice: the others bring gigabytes of libraries for graphics cards.
case $OSTYPE in
  linux*) LLAMA_PACKAGES=('llama.cpp=9222=cpu*') ;;
  *) LLAMA_PACKAGES=(llama.cpp=9222) ;;
esac

# Sets CACHE.
open_cache() {
  CACHE=${LASTRO_CACHE:-${XDG_CACHE_HOME:-~/.cache}/lastro}
  if [ -z "${LASTRO_CACHE-}" ] && ! postgres_can_reach "$CACHE"; then
    CACHE=/var/cache/lastro
  fi
  (umask 022 && mkdir -p "$CACHE/ports") || die "cannot make the cache $CACHE. Set LASTRO_CACHE to another folder."
  CACHE=$(cd -- "$CACHE" && pwd -P)
}

# need_packages NAME PACKAGE...
# Sets PREFIX to the folder that holds the packages. Other versions get another folder.
need_packages() {
  locate_packages "$@"
  shift
  [ -e "$PREFIX/.complete" ] || with_lock "$CACHE/install.lock" install_packages "$@"
}

# The same, without installing them.
locate_packages() {
  open_cache
  PREFIX=$CACHE/$1-$(echo "${@:2}" | checksum)
}

install_packages() {
  [ ! -e "$PREFIX/.complete" ] || return 0
  find_package_manager
  say "Installing $* from conda-forge into $PREFIX (once)"
  rm -rf "$PREFIX"
  # Readable by all, for PostgreSQL's account.
  if ! (umask 022 && "$PACKAGE_MANAGER" create --yes --prefix "$PREFIX" --override-channels --channel conda-forge "$@") \
    >"$CACHE/install.log" 2>&1 </dev/null; then
    tail -n 20 "$CACHE/install.log" >&2
    die "$PACKAGE_MANAGER could not install $*. The whole log is $CACHE/install.log."
  fi
  touch "$PREFIX/.complete"
}

# Sets PACKAGE_MANAGER.
find_package_manager() {
  for PACKAGE_MANAGER in micromamba mamba conda; do
    if has "$PACKAGE_MANAGER"; then
      return
    fi
  done
  need_micromamba
}

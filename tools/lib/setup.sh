# shellcheck shell=bash
# Installing and building, for the scripts in tools/. All that it prints goes to stderr.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=${KILN_BUILD:-$root/build}

# Installs those of the named Debian packages that are missing.
need_packages() {
  local package missing=() as_root=()
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so nothing is installed. Needed, by Debian's names: $*" >&2
    return
  fi
  for package in "$@"; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing with apt-get: ${missing[*]}" >&2
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo. Run this as root, then try again: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq >&2 </dev/null
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

need_build_packages() {
  need_packages g++ cmake ninja-build pkgconf openjdk-17-jdk-headless \
    libasmjit-dev libgc-dev libzip-dev libzydis-dev libisal2 libssl3 \
    libgtest-dev libgmock-dev node-dagre-layout "$@"
}

# configure FOLDER [CMake options]. A folder that exists keeps its generator.
configure() {
  local folder=$1
  shift
  [[ -f $folder/CMakeCache.txt ]] || set -- -G Ninja "$@"
  cmake --log-level=WARNING -S "$root" -B "$folder" "$@" >/dev/null
}

# build_kiln TARGETS. With CI=true, a compiler warning is an error.
build_kiln() {
  if [[ ${CI:-} == true ]]; then
    configure "$build" -DKILN_WERROR=ON
  elif [[ ! -f $build/build.ninja && ! -f $build/Makefile ]]; then
    echo "Building Kiln in $build. The first time takes a few minutes." >&2
    configure "$build"
  fi
  cmake --build "$build" --parallel "$(nproc)" --target "$@" >&2 </dev/null
}

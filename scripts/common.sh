# shellcheck shell=bash
# The steps that the other scripts share.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
build=$root/build

fail() {
  echo "scripts/${0##*/}: $*" >&2
  exit 1
}

# Shows a command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || { echo "$output" >&2 && fail "'$*' failed"; }
}

# usage: configure [CMAKE OPTIONS]
# shellcheck disable=SC2120 # The options are optional.
configure() {
  # Unlike -G, the variable leaves an existing build folder with the generator that it has.
  CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja} cmake -S "$root" -B "$build" --log-level=WARNING "$@"
}

# usage: build_targets TARGET...
build_targets() {
  cmake --build "$build" --parallel "$(nproc)" --target "$@"
}

# Builds everything with warnings as errors. Through ccache, the build for another GCC compiles only the plugin.
# usage: build_for_tests [CMAKE OPTIONS]
# shellcheck disable=SC2120 # The options are optional.
build_for_tests() {
  configure -DOPTREE_WERROR=ON -DCMAKE_CXX_COMPILER_LAUNCHER=ccache "$@" && build_targets all
}

# usage: run_tests [CTEST ARGUMENTS]
run_tests() {
  ctest --test-dir "$build" -j"$(nproc)" --output-on-failure --no-tests=error "$@"
}

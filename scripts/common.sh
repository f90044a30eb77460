# shellcheck shell=bash
# The configure and build steps that the other scripts share.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
build=$root/build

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

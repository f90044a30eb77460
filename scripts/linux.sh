# shellcheck shell=bash disable=SC2154 # The caller sets root and scratch.
# Builds Linux 6.1 (tinyconfig) in the scratch folder, which must be the current one.

kernel=$root/.corpus/linux-source-6.1
# Otherwise two builds differ in their banner.
export KBUILD_BUILD_TIMESTAMP=@0 KBUILD_BUILD_VERSION=1

unpack_kernel() {
  [[ ! -d $kernel ]] || return 0
  tar -xf /usr/src/linux-source-6.1.tar.xz --no-same-owner
  mkdir -p "${kernel%/*}"
  mv linux-source-6.1 "$kernel"
}

# Both builds run in one folder, whose name ends up in some objects.
# usage: build_kernel FOLDER KCFLAGS
build_kernel() {
  quietly make -C "$kernel" O="$scratch/out" tinyconfig
  quietly timeout 3600 prlimit --as=$((4 << 30)) --fsize=$((1 << 30)) \
    /usr/bin/time -f '%U %S' -o "$1.time" make -C out -j2 KCFLAGS="$2"
  mv out "$1"
}

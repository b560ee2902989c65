#!/bin/sh
# Checks, in a copy of the sources, that `make pack` refuses a library that was built from other ones.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$root"
cp -R CMakeLists.txt CMakePresets.json Makefile cmake core make packaging scripts "$work"
cd "$work"
# A caller's --keep-going would have `make pack` go on building after it refuses.
unset MAKEFLAGS

fail() {
    cat log >&2
    echo "FAILED: $*" >&2
    exit 1
}

accepts() {
    make check-runtimes >log 2>&1 || fail "refused $1"
}

# refuses WHAT LIBRARY
refuses() {
    ! make pack >log 2>&1 || fail "packed $1"
    grep -qF "$2" log || fail "did not name $2 for $1"
    [ ! -e artifacts/native ] || fail "began to build before it refused $1"
}

stamp() {
    cmake -DMODE=digest -P packaging/Runtimes.cmake >"artifacts/runtimes/$1.sources"
}

accepts "no libraries"
for library in linux-x64/libtidelock_lua53.so win-x64/tidelock_lua54.dll osx/libtidelock_lua54.dylib \
    ios-arm64/libtidelock_lua54.a webgl/tidelock_include_tidelock.h; do
    mkdir -p "artifacts/runtimes/${library%/*}"
    : >"artifacts/runtimes/$library"
    refuses "a library of unknown sources" "$library"
    stamp "$library"
done
touch core/include/tidelock.h core/.DS_Store
accepts "libraries whose sources have only been touched"

for source in core/include/tidelock.h core/lua/xlua.util.lua cmake/Platform.cmake; do
    echo >>"$source"
    touch artifacts/runtimes/*/*
    refuses "a library from before a change to $source" win-x64/tidelock_lua54.dll
    cp "$root/$source" "$source"
done
accepts "libraries whose sources are back as they were"
echo "make pack refuses stale libraries"

#!/bin/sh
# Usage: check-runtimes.sh FOLDER...
# Checks that each native library in the folders, and the source for WebGL, has all that the host imports,
# and that those named after a target would load there.
set -eu

host=$(cd "$(dirname "$0")/../../host" && pwd)
PATH="$(llvm-config --bindir):$PATH"
status=0

fail() {
    echo "FAILED: $*" >&2
    status=1
}

# An import is named by its EntryPoint, or else by the method on the next line.
imports=$(grep -rh -A 1 --include='*.cs' '\[DllImport' "$host" | awk '
    /\[DllImport/ {
        name = match($0, /EntryPoint = "[^"]+/) ? substr($0, RSTART + 14, RLENGTH - 14) : ""
        getline
        if (name == "" && / extern / && match($0, /[A-Za-z0-9_]+\(/)) name = substr($0, RSTART, RLENGTH - 1)
        print name == "" ? "(unreadable)" : name
    }' | sort -u)
[ -n "$imports" ] || fail "found no imports in $host"
# Debuggers and C modules look for Lua's own API.
stock="lua_gettop lua_sethook luaL_ref"

# expect_names WHAT NAMES EXPECTED
expect_names() {
    for name in $3; do
        printf '%s\n' "$2" | grep -qxF -- "$name" || fail "$1 lacks $name"
    done
}

check_apple() {
    architectures=$(llvm-lipo -archs "$1")
    for architecture in $architectures; do
        expect_names "$1 ($architecture)" "$(llvm-nm -gj --defined-only --arch="$architecture" "$1" | cut -c 2-)" \
            "$imports $stock"
    done
    case $1 in
    */osx/*) expect_names "$1" "$(echo "$architectures" | tr ' ' '\n')" "x86_64 arm64" ;;
    esac
}

check_windows() {
    expect_names "$1" "$(llvm-readobj --coff-exports "$1" | sed -n 's/^ *Name: //p')" "$imports $stock"
    others=$(llvm-readobj --coff-imports "$1" | sed -n 's/^ *Name: //p' |
        grep -viE '^(api-ms-win-.*|kernel32|ws2_32)\.dll$' || true)
    [ -z "$others" ] || fail "$1 needs $others"
}

check_elf() {
    expect_names "$1" "$(llvm-nm -Dj --defined-only "$1" | cut -d @ -f 1)" "$imports $stock"
    others=$(llvm-readelf -d "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p' |
        grep -vE '^(ld-linux.*|lib(c|m|dl|rt|pthread|gcc_s))\.so' || true)
    [ -z "$others" ] || fail "$1 needs $others"
    case $1 in
    */runtimes/linux-*)
        newest=$(llvm-nm -Dj "$1" | sed -n 's/.*@GLIBC_2\.\([0-9]*\).*/\1/p' | sort -n | tail -n 1)
        [ "$newest" -le 17 ] || fail "$1 needs glibc 2.$newest"
        ;;
    */runtimes/android-*)
        for alignment in $(llvm-readelf -lW "$1" | awk '$1 == "LOAD" { print $NF }'); do
            [ $((alignment)) -ge 16384 ] || fail "$1 is not laid out for pages of 16 KB"
        done
        ;;
    esac
}

check_source() {
    expect_names "$1" "$(cat "$1"/*.c | sed -n '/;$/!s/^[a-z][^(]*[ *]\(tl_[a-z0-9_]*\)(.*/\1/p')" "$imports"
}

for folder in "$@"; do
    checked=
    for file in "$folder"/libtidelock_* "$folder"/tidelock_*.dll "$folder"/tidelock_include_tidelock.h; do
        [ -f "$file" ] || continue
        case $file in
        *.dylib | */ios-*/*.a) check_apple "$file" ;;
        *.dll) check_windows "$file" ;;
        *.so) check_elf "$file" ;;
        *.h) check_source "$folder" ;;
        *) continue ;;
        esac
        checked=$((checked + 1))
    done
    [ -n "$checked" ] || fail "$folder holds no library"
    echo "$folder: checked ${checked:-0}"
done
exit $status

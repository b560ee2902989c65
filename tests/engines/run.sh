#!/bin/sh
# Runs the conformance suite on each engine but the default, and compares the two builds on Lua 5.4.
# `make test-engines` builds what it needs.
set -eu
cd "$(dirname "$0")/../.."

bin=artifacts/bin
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# stand_in FOLDER ENGINE: prints a copy of the folder in which that engine replaces the default one.
stand_in() {
    copy=$(mktemp -d "$work/XXXXXX")
    cp -R "$1"/. "$copy"
    cp artifacts/native/engines/"$2"/libtidelock_lua54.* "$copy"
    echo "$copy"
}

# conform TITLE COMMAND...: shows the whole log only if something failed.
conform() {
    title=$1
    shift
    "$@" tests/conformance >"$work/log" || { cat "$work/log"; echo "FAILED: $title" >&2; exit 1; }
    echo "$title: $(tail -n 1 "$work/log"), $(grep -c '^SKIP' "$work/log") skipped"
}

runner=$bin/Tidelock.Conformance/release
for engine in lua54-portable lua55; do
    conform "$engine" dotnet "$(stand_in "${runner}_net10.0" $engine)/Tidelock.Conformance.dll"
done
for engine in lua53 luajit; do
    conform "$engine" env CONFORMANCE_ENGINE=$engine dotnet "${runner}_net10.0/Tidelock.Conformance.dll"
    conform "$engine on Mono" env CONFORMANCE_ENGINE=$engine MONO_THREADS_SUSPEND=preemptive \
        mono-boehm "${runner}_netstandard2.1/Tidelock.Conformance.dll"
done

tool=$bin/Tidelock.Tool/release
portable=$(stand_in $tool lua54-portable)
for seed in ${SEEDS:-1 2}; do
    set -- run tests/engines/differential.lua -r "${runner}_net10.0/Tidelock.Fixtures.dll" -- "$seed" 10000
    dotnet $tool/Tidelock.Tool.dll "$@" >"$work/fast"
    dotnet "$portable/Tidelock.Tool.dll" "$@" >"$work/portable"
    diff -a "$work/fast" "$work/portable" >"$work/log" ||
        { head -n 20 "$work/log"; echo "FAILED: the builds differ with seed $seed" >&2; exit 1; }
    echo "seed $seed: both builds on Lua 5.4 gave the same $(wc -l <"$work/fast") outcomes"
done

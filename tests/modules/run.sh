#!/bin/sh
# Usage: run.sh ENGINE...
# Runs the tests of native modules on .NET with each engine, and on Mono with the first.
set -eu
cd "$(dirname "$0")/../.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

case $(uname -s) in
Darwin) unlinked=-Wl,-undefined,dynamic_lookup ;;
*) unlinked=-fPIC ;;
esac
"${CC:-cc}" -shared "$unlinked" tests/modules/greeting.c -o "$work/greeting.so"
echo 'no library' >"$work/broken.so"
export LUA_CPATH="$work/?.so" LUA_PATH='tests/conformance/support/?.lua'

runner=artifacts/bin/Tidelock.Conformance/release
for engine in "$@"; do
    CONFORMANCE_ENGINE=$engine dotnet "${runner}_net10.0/Tidelock.Conformance.dll" tests/modules/suite
done
CONFORMANCE_ENGINE=$1 MONO_THREADS_SUSPEND=preemptive \
    mono-boehm "${runner}_netstandard2.1/Tidelock.Conformance.dll" tests/modules/suite

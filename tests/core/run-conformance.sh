#!/bin/sh
# Usage: run-conformance.sh RUNNER_FOLDER NATIVE_FOLDER [ARGUMENT...]
# Runs the conformance suite on .NET with a library that was built with sanitizers.
set -eu
tests="$(dirname "$0")/.."

# .NET takes the library from beside the program.
copy="$2/conformance"
rm -rf "$copy"
cp -R "$1" "$copy"
cp "$2"/libtidelock_*.so "$copy"
shift 2

# ASan must be loaded first, and must leave .NET the signals that it turns into exceptions.
# .NET frees little at exit, so the checked core looks for leaks itself, as each environment closes.
LD_PRELOAD="$("${CC:-cc}" -print-file-name=libasan.so)" \
    ASAN_OPTIONS=handle_segv=0:handle_sigfpe=0:use_sigaltstack=0:detect_leaks=0:handle_abort=1 \
    UBSAN_OPTIONS=print_stacktrace=1 \
    exec dotnet "$copy/Tidelock.Conformance.dll" "$tests/conformance" "$@"

#!/bin/sh
# Usage: run.sh PACKAGE_FOLDER
# Uses the packages as a newcomer would: from a project outside the checkout, and as an installed tool.
set -eu

packages=$(cd "$1" && pwd)
here=$(cd "$(dirname "$0")" && pwd)
example=$here/../../examples/hello
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# expect_line FILE PATTERN
expect_line() {
    grep -qx -- "$2" "$1" && return
    printf 'FAILED: expected a line "%s" in:\n' "$2" >&2
    cat "$1" >&2
    exit 1
}

# The shared cache would serve an older package of the same version.
export NUGET_PACKAGES="$work/cache"
cat >nuget.config <<EOF
<configuration>
  <packageSources>
    <clear />
    <add key="local" value="$packages" />
  </packageSources>
</configuration>
EOF

dotnet new console --output app --no-restore --no-update-check >/dev/null
cp "$example"/*.cs app
dotnet add app package Tidelock
dotnet build app --output bin --verbosity quiet
cp "$example/arena.lua" bin
dotnet bin/app.dll >app.txt
expect_line app.txt '\[Lua\] Ada takes 20 damage'
expect_line app.txt '\[C#\]  round 2 leaves Ada with 65 health'
expect_line app.txt '\[C#\]  caught: .*Hurt.*'
expect_line app.txt '\[Lua\] Ada fights on'

# With no JIT, a member that only Lua uses works through the package's generator.
dotnet new console --output strict --no-restore --no-update-check >/dev/null
cp "$here/Strict.cs" strict/Program.cs
dotnet add strict package Tidelock
dotnet build strict --output strict-bin --verbosity quiet -warnaserror
dotnet strict-bin/strict.dll >strict.txt
expect_line strict.txt 'Sum: 7'

(cd cache/tidelock/*/ && find . -type f) >files.txt
expect_line files.txt './lib/netstandard2.1/Tidelock.dll'
expect_line files.txt './LICENSE'
runtimes=$here/../../artifacts/runtimes
for library in "$runtimes"/*/*.so "$runtimes"/*/*.dll "$runtimes"/*/*.dylib; do
    [ ! -f "$library" ] || expect_line files.txt "./runtimes/$(basename "$(dirname "$library")")/native/${library##*/}"
done

dotnet tool install Tidelock.Tool --tool-path tools --configfile nuget.config
echo 'print(CS.Game.Hero(arg[1]).Name .. " joins")' >script.lua
tools/tidelock run script.lua -r bin/app.dll -- Grace >tool.txt
expect_line tool.txt 'Grace joins'

for engine in lua53 luajit; do
    echo 'print(tidelock.engine)' | tools/tidelock run - --engine $engine >engine.txt
    expect_line engine.txt $engine
    expect_line files.txt ".*/native/.*tidelock_$engine\\..*"
done

echo "Both packages work outside the checkout."

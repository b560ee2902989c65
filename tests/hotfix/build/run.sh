#!/bin/sh
# Usage: run.sh PACKAGE_FOLDER
# Builds a project outside the checkout, again and again, with the weaver from the package.
set -eu

packages=$(cd "$1" && pwd)
source=$(cd "$(dirname "$0")" && pwd)/Game.cs
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/my game"
cd "$work/my game"

# The shared cache would serve an older package of the same version.
export NUGET_PACKAGES="$work/package cache"
cp "$source" .
cat >game.csproj <<EOF
<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <TargetFramework>net10.0</TargetFramework>
    <OutputType>Exe</OutputType>
    <RestoreSources>$packages</RestoreSources>
  </PropertyGroup>
  <ItemGroup><PackageReference Include="Tidelock" Version="*" /></ItemGroup>
</Project>
EOF

# expect STEP PATTERN...
expect() {
    step=$1
    shift
    for pattern; do
        grep -q -- "$pattern" log && continue
        printf 'FAILED: %s: expected "%s" in:\n' "$step" "$pattern" >&2
        cat log >&2
        exit 1
    done
}

# run BUILD_OPTION...
run() {
    { dotnet build --no-restore --output bin "$@" >log && dotnet bin/game.dll >log; } ||
        echo 'It failed.' >>log
}

woven='price 6, line 1000, 2 originals, primes 5'
dotnet restore >/dev/null
run
expect 'a clean build' "$woven"
cp -p bin/game.dll first.bin

run
expect 'a repeated build' "$woven"
find bin/game.dll -newer first.bin | wc -l >log
expect 'a repeated build writes nothing' '^ *0$'

# As if the build had been stopped just after weaving.
rm obj/*/*/Tidelock.woven
run
expect 'a build that was cut short' "$woven"

touch Game.cs
run
expect 'an incremental build' "$woven"
cmp bin/game.dll first.bin

run -p:TidelockWeave=false
expect 'a build without the weaver' 'its build did not run the weaver' 'price 2, line 1000, 0 originals'

run -p:DefineConstants=BROKEN
expect 'a method that cannot be woven' 'It failed' \
    "Game.cs([0-9]*): error TLW002: .*Shop.Stock.*returns a reference" 'TLW002: .*static constructor'
expect 'bad lists' 'TLW003: .*Shop.Foreign.* names System.Uri' 'TLW003: .*no list today'

run -p:DebugType=embedded
expect 'embedded symbols' "$woven"

echo "The package weaves once in every kind of build."

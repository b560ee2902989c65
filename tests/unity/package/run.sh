#!/bin/sh
# Usage: run.sh PACKAGE_FOLDER STAND_IN_FOLDER THIS_TARGET
# Checks the Unity package, then installs it outside the checkout as Unity would: read-only, compiled assembly by
# assembly as C# 9 for .NET Standard 2.1 with the generator, and woven. Its sample then runs on Mono.
set -eu

root=$(cd "$(dirname "$0")/../../.." && pwd)
tarball=$(echo "$(cd "$1" && pwd)"/com.tidelock.lua-*.tgz)
stand_in=$(cd "$2" && pwd)
work=$(mktemp -d)
trap 'chmod -R u+w "$work"; rm -rf "$work"' EXIT
cd "$work"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

guids() { (cd "$1" && grep -r --include='*.meta' '^guid: ' . | sort); }

tar xzf "$tarball"
unlisted=$(find package -mindepth 1 ! -name '*.meta' ! -name 'Samples~' ! -path '*/Documentation~*' \
    -exec sh -c 'for path; do [ -f "$path.meta" ] || echo "$path"; done' - {} +)
[ -z "$unlisted" ] || fail "no .meta for $unlisted"
[ -z "$(guids package | cut -d ' ' -f 2 | sort | uniq -d)" ] || fail "two files share a GUID"

# Scenes name these, so they must be the same in every build and release.
guids package | grep -E 'Glue/Lua(Asset|Behaviour|Runtime)\.cs|asmdef' | diff - "$root/tests/unity/package/guids.txt" ||
    fail "a GUID has changed"

# A git URL gives the same files as the tarball, in a second release too.
git init --quiet --bare remote.git
for _ in 1 2; do "$root/packaging/publish-unity-branch.sh" package "file://$work/remote.git"; done
git clone --quiet --branch upm "file://$work/remote.git" installed
diff -r --exclude=.git package installed || fail "the branch differs from the tarball"
chmod -R a-w installed

mkdir -p project/Assets project/bin
cp -R "package/Samples~/Spinner" project/Assets/
cp "$stand_in/UnityStandIn.dll" "$stand_in"/Mono.Cecil*.dll "installed/Plugins/$3"/libtidelock_* project/bin/
cd project

sdk=$(dotnet --list-sdks | tail -n 1 | sed 's/\(.*\) \[\(.*\)\]/\2\/\1/')
standard="$root/artifacts/bin/Tidelock.Generator.Tests/release/reference/netstandard.dll"

# compile NAME FOLDER OPTION...
compile() {
    name=$1 folder=$2
    shift 2
    [ ! -f "$folder/csc.rsp" ] || set -- "$@" "@$folder/csc.rsp"
    dotnet "$sdk/Roslyn/bincore/csc.dll" -shared -nologo -noconfig -nostdlib -langversion:9 -warnaserror -nowarn:1701 -debug:portable \
        -define:UNITY_EDITOR,TIDELOCK_PHYSICS,TIDELOCK_PHYSICS_2D,TIDELOCK_LUA_IMPORTER -target:library \
        -analyzer:../installed/Runtime/Tidelock.Generator.dll -r:"$standard" -out:"bin/$name.dll" "$@" "-recurse:$folder/*.cs"
}

glue="-r:bin/UnityStandIn.dll,bin/Tidelock.dll,bin/Tidelock.Unity.dll"
compile Tidelock ../installed/Runtime -unsafe
compile Tidelock.Unity ../installed/Glue -r:bin/UnityStandIn.dll,bin/Tidelock.dll
compile Tidelock.Unity.Editor ../installed/Editor "$glue"
compile Unity.Tidelock.CodeGen ../installed/CodeGen -r:bin/UnityStandIn.dll,bin/Mono.Cecil.dll,bin/Mono.Cecil.Rocks.dll
compile Listed "$root/tests/unity/package/Listed" "$glue"
compile Computed "$root/tests/unity/package/Computed" "$glue"
compile Game Assets "$glue"
compile Editor "$root/tests/unity/package/Editor" -target:exe "$glue,bin/Tidelock.Unity.Editor.dll,bin/Unity.Tidelock.CodeGen.dll"

MONO_THREADS_SUSPEND=preemptive mono-boehm bin/Editor.dll "$standard" >out.txt
# Mono may add a line of its own as it exits.
grep -v '^Waiting on threads' out.txt | diff - "$root/tests/unity/package/expected.txt" || fail "the sample did not run as expected"
echo "The Unity package works outside the checkout."

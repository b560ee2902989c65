#!/bin/sh
# Usage: require.sh TOOL...
# Installs each tool that is missing or, where it cannot, says what to install and fails.
set -eu

tools="$(cd "$(dirname "$0")/.." && pwd)/artifacts/tools"
PATH="$PATH:$tools/bin"

has() { command -v "$1" >/dev/null 2>&1; }

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

is_installed() {
    case $1 in
    cmocka)
        printf '#include <%s.h>\n' stdarg stddef stdint setjmp cmocka | "${CC:-cc}" -E - >/dev/null 2>&1
        ;;
    cc) has "${CC:-cc}" ;;
    dotnet) dotnet --list-sdks 2>/dev/null | grep -q '^[1-9][0-9]\.' ;;
    libfuzzer) has clang && ls "$(clang -print-resource-dir)"/lib/*/libclang_rt.fuzzer* >/dev/null 2>&1 ;;
    llvm) has llvm-config && has llvm-nm ;;
    # mcs comes with the class libraries, which the bare runtime lacks.
    mono) has mono-boehm && has mono-sgen && has mcs ;;
    qemu) has qemu-aarch64 && [ -d /usr/aarch64-linux-gnu/lib ] && [ -d /usr/arm-linux-gnueabihf/lib ] ;;
    *) has "$1" ;;
    esac
}

debian_packages() {
    case $1 in
    cc) echo build-essential ;;
    cmocka) echo libcmocka-dev ;;
    emcc) echo emscripten ;;
    libfuzzer) echo clang libclang-rt-dev ;;
    luacheck) echo lua-check ;;
    mono) echo mono-devel mono-runtime-boehm ;;
    qemu) echo qemu-user libc6-arm64-cross libc6-armhf-cross ;;
    wine) echo wine wine64 ;;
    Xvfb) echo xvfb libgl1 libgl1-mesa-dri ;;
    *) echo "$1" ;;
    esac
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    elif [ -t 0 ]; then
        sudo "$@"
    else
        sudo -n "$@"
    fi
}

install_from_debian() {
    has apt-get || fail "Install the following with your package manager (these are Debian's names): $*"
    echo "Installing $*"
    # One unreachable repository fails the update, though the others may serve these packages.
    as_root apt-get update -qq || true
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" ||
        fail "Packages are missing. Install them with: sudo apt-get install $*"
}

# install_from_conda PROGRAM VERSION
install_from_conda() {
    has micromamba || fail "$1 $2 is missing. Put it on PATH, or install micromamba, and it will be fetched from conda-forge."
    # An environment of its own, since creating one empties its folder.
    micromamba create -y -q -p "$tools/$1" -c conda-forge "$1=$2"
    mkdir -p "$tools/bin"
    printf '#!/bin/sh\nexec "%s" "$@"\n' "$tools/$1/bin/$1" >"$tools/bin/$1"
    chmod +x "$tools/bin/$1"
}

packages=
for tool in "$@"; do
    is_installed "$tool" && continue
    case $tool in
    dotnet) fail "The .NET SDK, version 10 or later, is missing. Install it from https://dot.net" ;;
    lua-language-server) install_from_conda lua-language-server 3.17 ;;
    actionlint) install_from_conda actionlint 1.7 ;;
    zig) install_from_conda zig 0.15.2 ;;
    *) packages="$packages $(debian_packages "$tool")" ;;
    esac
done

if [ -n "$packages" ]; then
    # shellcheck disable=SC2086 # one argument per package
    install_from_debian $packages
fi

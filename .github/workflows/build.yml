# Tests each change and builds every platform. A tag such as v1.2.3 also publishes a release and the branch `upm`.
name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  # Some pinned sources come only from Debian's archive, which the other runners cannot ask.
  sources:
    runs-on: ubuntu-24.04
    container: buildpack-deps:bookworm
    steps:
      - uses: actions/checkout@v4
      - run: make sources
      - run: tar cf sources.tar artifacts/sources
      - uses: actions/upload-artifact@v4
        with:
          name: sources
          path: sources.tar

  test:
    needs: sources
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: sources
      - run: tar xf sources.tar
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 10.0.x
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run

  # On Debian, whose wine, QEMU and Emscripten the tests are known to pass with.
  desktop-and-web:
    runs-on: ubuntu-24.04
    container: buildpack-deps:bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: make runtimes TARGETS="linux-x64 linux-arm64 win-x64 webgl"
      - run: make test-platforms
      - uses: actions/upload-artifact@v4
        with:
          name: runtimes-desktop-and-web
          path: artifacts/runtimes

  vendor-sdks:
    needs: sources
    strategy:
      matrix:
        include:
          # This image has the NDK, and sets ANDROID_NDK_HOME.
          - { name: android, runner: ubuntu-24.04, targets: android-arm64 android-arm android-x64 }
          - { name: apple, runner: macos-15, targets: osx ios-arm64 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: sources
      - run: tar xf sources.tar
      - run: make runtimes TARGETS="${{ matrix.targets }}"
      - uses: actions/upload-artifact@v4
        with:
          name: runtimes-${{ matrix.name }}
          path: artifacts/runtimes

  publish:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [test, desktop-and-web, vendor-sdks]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag is the version
        run: grep -F "<Version>${GITHUB_REF_NAME#v}</Version>" Directory.Build.props
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 10.0.x
      - uses: actions/download-artifact@v4
        with:
          name: sources
      - run: tar xf sources.tar
      - uses: actions/download-artifact@v4
        with:
          pattern: runtimes-*
          merge-multiple: true
          path: artifacts/runtimes
      - run: make test-runtimes test-package test-unity-package
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes artifacts/packages/*
      - run: |
          gh auth setup-git
          packaging/publish-unity-branch.sh artifacts/unity/package "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"

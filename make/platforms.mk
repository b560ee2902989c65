# The native libraries of every platform, from the presets of CMakePresets.json. See docs/platforms.md.

RUNTIMES := artifacts/runtimes

ZIG_TARGETS     := linux-x64 linux-arm64 win-x64
ANDROID_TARGETS := android-arm64 android-arm android-x64
IS_MAC          := $(filter Darwin,$(shell uname -s))
# What this machine can build.
TARGETS ?= $(ZIG_TARGETS) osx webgl $(if $(ANDROID_NDK_HOME),$(ANDROID_TARGETS)) $(if $(IS_MAC),ios-arm64)

.PHONY: runtimes runtime-osx runtime-webgl sources zig test-platforms test-webgl test-runtimes lint-workflows
test: test-runtimes
lint: lint-workflows

# build-preset PRESET, BUILD_FOLDER, CMAKE_OPTIONS
define build-preset
	cmake --preset $(1) -B artifacts/native/$(2) $(3)
	cmake --build artifacts/native/$(2) --parallel $(JOBS)
endef

# install-preset PRESET
define install-preset
	$(call build-preset,$(1),$(1),-DTIDELOCK_TESTS=OFF)
	cmake --install artifacts/native/$(1)
endef

runtimes: $(TARGETS:%=runtime-%) ## Build the native library for every platform that this machine can, or for TARGETS

# Fetches every engine's source to artifacts/sources/, from where it can be taken to a machine without apt.
sources:
	@scripts/require.sh cc cmake
	for engine in lua54 lua53 lua55 luajit; do \
		cmake -S . -B artifacts/native/sources/$$engine -DTIDELOCK_ENGINE=$$engine || exit; \
	done

zig:
	@scripts/require.sh cc make cmake zig

$(ZIG_TARGETS:%=runtime-%) runtime-osx-x64 runtime-osx-arm64: runtime-%: zig
	$(call install-preset,$*)

$(ANDROID_TARGETS:%=runtime-%) runtime-ios-arm64: runtime-%:
	$(call install-preset,$*)

ifdef IS_MAC
runtime-osx:
	$(call install-preset,osx)
else
runtime-osx: runtime-osx-x64 runtime-osx-arm64
	@scripts/require.sh llvm
	mkdir -p $(RUNTIMES)/osx
	"$$(llvm-config --bindir)/llvm-lipo" -create $(^:runtime-%=artifacts/native/%/install/libtidelock_lua54.dylib) \
		-output $(RUNTIMES)/osx/libtidelock_lua54.dylib
endif

runtime-webgl:
	@scripts/require.sh cc cmake
	cmake --preset webgl
	cmake --build artifacts/native/webgl --target generated
	cmake --install artifacts/native/webgl

test-runtimes: native
	@scripts/require.sh llvm
	tests/platforms/check-runtimes.sh $(RELEASE) $(wildcard $(RUNTIMES)/*)

PLATFORM_CTEST = ctest --parallel $(JOBS) --output-on-failure --no-tests=error --test-dir

test-platforms: $(ZIG_TARGETS:%=test-on-%) test-on-arm-tests test-webgl ## Run the core's tests on Arm, Windows and WebAssembly

test-on-%: export WINEPREFIX := $(CURDIR)/artifacts/tools/wine
test-on-%: export WINEDEBUG := -all
test-on-%: zig
	@scripts/require.sh qemu wine
	$(call build-preset,$*,$*,-DTIDELOCK_TESTS=ON)
	$(PLATFORM_CTEST) artifacts/native/$*

test-webgl: runtime-webgl
	@scripts/require.sh emcc
	emcmake cmake --preset wasm-tests -DTIDELOCK_TESTS=ON
	cmake --build artifacts/native/wasm-tests --parallel $(JOBS)
	$(PLATFORM_CTEST) artifacts/native/wasm-tests

lint-workflows:
	@scripts/require.sh actionlint shellcheck
	actionlint .github/workflows/*.yml

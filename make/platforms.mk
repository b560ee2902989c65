# The native libraries of every platform, from the presets of CMakePresets.json. See docs/platforms.md.

RUNTIMES := artifacts/runtimes

ZIG_TARGETS     := linux-x64 linux-arm64 win-x64
ANDROID_TARGETS := android-arm64 android-arm android-x64
IS_MAC          := $(filter Darwin,$(shell uname -s))
# What this machine can build.
TARGETS ?= $(ZIG_TARGETS) osx webgl $(if $(ANDROID_NDK_HOME),$(ANDROID_TARGETS)) $(if $(IS_MAC),ios-arm64)
RUNTIME_ENGINES ?= lua54 lua53 luajit

.PHONY: runtimes runtime-osx runtime-webgl sources zig test-platforms test-webgl test-runtimes lint-workflows \
	check-runtimes test-stale-runtimes
test: test-runtimes test-stale-runtimes
lint: lint-workflows

# The default engine is built in the preset's own folder.
preset-folder = artifacts/native/$(1)$(filter-out -lua54,-$(2))

# build-preset PRESET, ENGINE, CMAKE_OPTIONS
define build-preset
	cmake --preset $(1) -B $(preset-folder) -DTIDELOCK_ENGINE=$(2) $(3)
	cmake --build $(preset-folder) --parallel $(JOBS)
endef

# Make expands a whole recipe before it runs any of it, so a source that changes during the build is noticed.
SOURCES_DIGEST = $(shell scripts/require.sh cmake >&2; cmake -DMODE=digest -P packaging/Runtimes.cmake)

check-runtimes:
	@scripts/require.sh cmake
	@cmake -DMODE=check -P packaging/Runtimes.cmake

# install-engine PRESET, ENGINE
define install-engine
	$(call build-preset,$(1),$(2),-DTIDELOCK_TESTS=OFF)
	cmake --install $(preset-folder)
	echo $(SOURCES_DIGEST) >"$$(cat $(preset-folder)/install_manifest.txt).sources"

endef

# install-preset PRESET, THE_ENGINES_THAT_IT_CAN_HAVE
install-preset = $(foreach engine,$(filter $(2),$(RUNTIME_ENGINES)),$(call install-engine,$(1),$(engine)))

runtimes: $(TARGETS:%=runtime-%) ## Build the native library for every platform that this machine can, or for TARGETS

# Fetches every engine's source to artifacts/sources/, from where it can be taken to a machine without apt.
sources:
	@scripts/require.sh cc cmake
	for engine in lua54 lua53 lua55 luajit; do \
		cmake -S . -B artifacts/native/sources/$$engine -DTIDELOCK_ENGINE=$$engine || exit; \
	done

zig:
	@scripts/require.sh cc make cmake zig

$(ZIG_TARGETS:%=runtime-%): runtime-%: zig
	$(call install-preset,$*,lua54 lua53 luajit)

$(ANDROID_TARGETS:%=runtime-%): runtime-%:
	$(call install-preset,$*,lua54 lua53)

runtime-ios-arm64:
	$(call install-preset,ios-arm64,lua54)

LIPO = $(if $(IS_MAC),lipo,"$$(llvm-config --bindir)/llvm-lipo")
# Zig's linker cannot read LuaJIT's unwind tables for Mach-O.
OSX_ENGINES = $(filter lua54 lua53 $(if $(IS_MAC),luajit),$(RUNTIME_ENGINES))
runtime-osx:
	@scripts/require.sh cc make cmake $(if $(IS_MAC),,zig llvm)
	$(foreach half,osx-x64 osx-arm64,$(call install-preset,$(half),$(OSX_ENGINES)))
	mkdir -p $(RUNTIMES)/osx
	for library in $(OSX_ENGINES:%=libtidelock_%.dylib); do \
		$(LIPO) -create artifacts/native/osx-*/install/$$library -output $(RUNTIMES)/osx/$$library || exit; \
		echo $(SOURCES_DIGEST) >$(RUNTIMES)/osx/$$library.sources; \
	done

runtime-webgl:
	@scripts/require.sh cc cmake
	cmake --preset webgl
	cmake --build artifacts/native/webgl --target generated
	cmake --install artifacts/native/webgl
	echo $(SOURCES_DIGEST) >$(RUNTIMES)/webgl/tidelock_include_tidelock.h.sources

test-runtimes: native
	@scripts/require.sh llvm
	tests/platforms/check-runtimes.sh $(RELEASE) $(wildcard $(RUNTIMES)/*)

test-stale-runtimes:
	tests/platforms/stale-runtimes.sh

PLATFORM_CTEST = ctest --parallel $(JOBS) --output-on-failure --no-tests=error --test-dir

test-platforms: $(ZIG_TARGETS:%=test-on-%) test-on-arm-tests test-webgl ## Run the core's tests on Arm, Windows and WebAssembly

test-on-%: export WINEPREFIX := $(CURDIR)/artifacts/tools/wine
test-on-%: export WINEDEBUG := -all
test-on-%: zig
	@scripts/require.sh qemu wine
	$(call build-preset,$*,lua54,-DTIDELOCK_TESTS=ON)
	$(PLATFORM_CTEST) artifacts/native/$*

test-webgl: runtime-webgl
	@scripts/require.sh emcc
	emcmake cmake --preset wasm-tests -DTIDELOCK_TESTS=ON -DCMAKE_CROSSCOMPILING_EMULATOR=node
	cmake --build artifacts/native/wasm-tests --parallel $(JOBS)
	$(PLATFORM_CTEST) artifacts/native/wasm-tests

lint-workflows:
	@scripts/require.sh actionlint shellcheck
	actionlint .github/workflows/*.yml

# The engines other than the default, each in a build folder of its own.

ENGINES := artifacts/native/engines

.PHONY: native-engines native-lua53 native-luajit native-lua54-portable native-lua55 test-engines lint-engines

# build-engine NAME, CMAKE_OPTIONS
define build-engine
	@scripts/require.sh cc make cmake
	cmake -S . -B $(ENGINES)/$(1) -DTIDELOCK_ENGINE=$(1) $(2)
	cmake --build $(ENGINES)/$(1) --parallel $(JOBS)
endef

native-engines: native-lua53 native-luajit ## Build the native libraries on Lua 5.3 and LuaJIT

# These go beside the default library, from where every project and package takes them.
native-lua53 native-luajit:
	$(call build-engine,$(@:native-%=%),-DCMAKE_LIBRARY_OUTPUT_DIRECTORY="$(CURDIR)/$(RELEASE)")

# These are only tested, so they are built quickly, with Lua checking each use of its API.
native-lua54-portable native-lua55:
	$(call build-engine,$(@:native-%=%),-DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG=-O0)

build pack-nuget: native-engines
test: test-engines
lint: lint-engines

test-engines: build native-lua54-portable native-lua55
	@scripts/require.sh mono
	dotnet test tests/Tidelock.Engines.Tests -c Release --no-build
	tests/engines/run.sh

# The portable layer has compile commands only in its own builds, some with options that only GCC uses.
TIDY_ENGINE = clang-tidy --quiet --extra-arg=-Wno-unused-command-line-argument -p $(ENGINES)
lint-engines: native-engines
	@scripts/require.sh clang-tidy
	@printf '%s\n' core/engine/portable/*.c | xargs -P $(JOBS) -n 3 $(TIDY_ENGINE)/lua53
	@printf '%s\n' core/engine/portable/luajit/*.c | xargs -P $(JOBS) -n 2 $(TIDY_ENGINE)/luajit

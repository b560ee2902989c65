# The entry points for working on Tidelock. Everything built or fetched goes to artifacts/.

RELEASE  := artifacts/native/release
SANITIZE := artifacts/native/sanitize
BIN      := artifacts/bin
JOBS     ?= $(shell getconf _NPROCESSORS_ONLN)

C_FILES     = $(shell find core tests -name '*.[ch]')
SHELL_FILES = .ci/run $(shell find examples packaging scripts tests -name '*.sh')
TYPED_LUA   = $(wildcard core/lua) cli

export PATH := $(PATH):$(CURDIR)/artifacts/tools/bin
MAKEFLAGS += --no-print-directory

# Targets share build folders. Each build uses all cores by itself.
.NOTPARALLEL:
.PHONY: help demo native native-sanitize build bench pack clean format \
	test test-core test-host test-conformance test-soak test-sweep test-cli test-package \
	lint lint-c lint-csharp lint-lua lint-shell

help:
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-15s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

demo: native ## Build and run the example
	@scripts/require.sh dotnet
	dotnet run --project examples/hello -c Release

native: ## Build the native library
	@scripts/require.sh cc cmake
	cmake -S . -B $(RELEASE)
	cmake --build $(RELEASE) --parallel $(JOBS)

native-sanitize:
	@scripts/require.sh cc cmake cmocka
	cmake -S . -B $(SANITIZE) -DCMAKE_BUILD_TYPE=Debug -DTIDELOCK_SANITIZE=ON -DTIDELOCK_TESTS=ON
	cmake --build $(SANITIZE) --parallel $(JOBS)

build: native ## Build the native library and every C# project
	@scripts/require.sh dotnet
	dotnet build Tidelock.slnx -c Release

# OPTIONS may hold --dialect ToLua, --engine LuaJit, --code Generated and so on; --help lists them.
BENCH_NATIVE = native $(if $(findstring --engine,$(OPTIONS)),native-engines)
bench: $(BENCH_NATIVE) ## Compare with NLua and Lua-CSharp; CASES="method. struct." picks cases by prefix
	@scripts/require.sh dotnet
	dotnet run --project bench -c Release -- $(OPTIONS) $(CASES)

.PHONY: bench-features
bench-features: $(BENCH_NATIVE) ## The same for each feature on small and large inputs, and for whole frames
	@scripts/require.sh dotnet
	dotnet run --project bench -c Release -- --features $(OPTIONS) $(CASES)

.PHONY: soak
soak: native ## Run ten million mixed operations, and check that both heaps return to their baseline
	@scripts/require.sh dotnet
	dotnet run --project tests/Tidelock.Soak -c Release -- 10000000

pack: pack-nuget ## Write the NuGet and Unity packages to artifacts/packages/

.PHONY: pack-nuget
pack-nuget: check-runtimes native
	@scripts/require.sh dotnet
	rm -rf artifacts/packages
	dotnet pack host -c Release
	dotnet pack cli -c Release

test: test-core test-host test-conformance test-soak test-sweep test-cli test-package ## Run every test

test-core: native-sanitize
	ctest --test-dir $(SANITIZE) --parallel $(JOBS) --output-on-failure --no-tests=error

test-host: build
	dotnet test tests/Tidelock.Tests -c Release --no-build

# Boehm with preemptive suspend is how Unity runs Mono; SGen moves objects.
CONFORMANCE = $(BIN)/Tidelock.Conformance/release_$(1)/Tidelock.Conformance.dll tests/conformance
test-conformance: build
	@scripts/require.sh mono
	dotnet $(call CONFORMANCE,net10.0)
	MONO_THREADS_SUSPEND=preemptive mono-boehm $(call CONFORMANCE,netstandard2.1)
	mono-sgen $(call CONFORMANCE,netstandard2.1)

test-soak: build
	dotnet $(BIN)/Tidelock.Soak/release/Tidelock.Soak.dll 300000

# SWEEP=--all takes every library of the runtime, and --list names each member that is refused.
test-sweep: build
	@scripts/require.sh mono
	dotnet $(BIN)/Tidelock.Sweep/release_net10.0/Tidelock.Sweep.dll $(SWEEP)
	MONO_THREADS_SUSPEND=preemptive mono-boehm $(BIN)/Tidelock.Sweep/release_netstandard2.1/Tidelock.Sweep.dll $(SWEEP)

test-cli: build
	@scripts/require.sh lua-language-server
	dotnet test tests/Tidelock.Cli.Tests -c Release --no-build

test-package: pack
	tests/package/run.sh artifacts/packages

include make/aot.mk

lint: lint-c lint-csharp lint-lua lint-shell ## Run the linters and type checks

# clang-tidy needs the compile commands and generated files of a build that has the tests.
lint-c: native-sanitize
	@scripts/require.sh clang-format clang-tidy
	@clang-format --dry-run --Werror $(C_FILES)
	@printf '%s\n' $(filter-out core/engine/portable/%,$(filter %.c,$(C_FILES))) \
		| xargs -P $(JOBS) -n 4 clang-tidy --quiet -p $(SANITIZE)

lint-csharp:
	@scripts/require.sh dotnet
	dotnet format Tidelock.slnx --verify-no-changes

lint-lua:
	@scripts/require.sh luacheck lua-language-server
	luacheck --quiet .
	for folder in $(TYPED_LUA); do \
		lua-language-server --check $$folder --checklevel Warning --configpath "$(CURDIR)/.luarc.json" \
			--logpath "$(CURDIR)/artifacts/luals" --metapath "$(CURDIR)/artifacts/luals/meta" || exit; \
	done

lint-shell:
	@scripts/require.sh shellcheck
	shellcheck $(SHELL_FILES)

format: ## Format the C and C# code
	@scripts/require.sh clang-format dotnet
	@clang-format -i $(C_FILES)
	dotnet format Tidelock.slnx

include make/checked.mk

clean: ## Remove all that was built, keeping what was fetched
	rm -rf artifacts/bin artifacts/obj artifacts/native artifacts/packages artifacts/publish artifacts/runtimes

include make/dialects.mk
include make/engines.mk
include make/hints.mk
include make/hotfix.mk
include make/platforms.mk
include make/unity.mk
include make/game.mk
include make/modules.mk

# Tests of the source generator, and of running with no JIT.

.PHONY: test-generator test-generated test-native-aot test-large-exports
test: test-generator test-generated test-native-aot test-large-exports

test-generator: build
	dotnet test tests/Tidelock.Generator.Tests -c Release --no-build

# Reflection boxes, so it is spared the tests of allocation.
GENERATED      = $(BIN)/Tidelock.Aot/release_$(1)/Tidelock.Aot.dll $(2) tests/conformance
BOXING_ALLOWED = $(filter-out allocation.lua,$(notdir $(wildcard tests/conformance/*.lua)))
test-generated: build
	@scripts/require.sh mono
	dotnet $(call GENERATED,net10.0,Automatic)
	dotnet $(call GENERATED,net10.0,Strict)
	dotnet $(call GENERATED,net10.0,Reflection) $(BOXING_ALLOWED)
	MONO_THREADS_SUSPEND=preemptive mono-boehm $(call GENERATED,netstandard2.1,Strict)

# Warnings are errors here as everywhere, so this also fails on a trim or AOT warning.
test-native-aot: native
	@scripts/require.sh dotnet cc
	dotnet publish tests/Tidelock.Aot -c Release -f net10.0 -p:Native=true -o artifacts/publish/aot
	artifacts/publish/aot/Tidelock.Aot Automatic tests/conformance
	LUA_PATH='tests/conformance/support/?.lua' artifacts/publish/aot/Tidelock.Aot Automatic tests/Tidelock.Aot/stripped

test-large-exports: native
	@scripts/require.sh dotnet
	dotnet run --project tests/Tidelock.LargeExports -c Release

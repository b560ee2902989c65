# Tests of hotfix.

.PHONY: test-hotfix test-hotfix-build test-hotfix-aot
test: test-hotfix test-hotfix-build

HOTFIX_FILES = $(wildcard tests/hotfix/suite/*.lua)
HOTFIX_SUITE = $(BIN)/Tidelock.Hotfix.Woven/release_$(1)/Tidelock.Hotfix.Woven.dll
HOTFIX_JSON  = $(BIN)/Tidelock.Hotfix.Json/release_$(1)/Tidelock.Hotfix.Json.dll
test-hotfix: build
	@scripts/require.sh mono
	dotnet test tests/hotfix/Weaver.Tests -c Release --no-build
	dotnet $(call HOTFIX_SUITE,net10.0) Automatic $(HOTFIX_FILES)
	MONO_THREADS_SUSPEND=preemptive mono-boehm $(call HOTFIX_SUITE,netstandard2.1) Automatic $(HOTFIX_FILES)
	mono-sgen $(call HOTFIX_SUITE,netstandard2.1) Automatic $(HOTFIX_FILES)
	dotnet $(call HOTFIX_SUITE,net10.0) Reflection $(HOTFIX_FILES)
	dotnet $(call HOTFIX_SUITE,net10.0) Generated $(HOTFIX_FILES)
	dotnet $(call HOTFIX_JSON,net10.0)
	MONO_THREADS_SUSPEND=preemptive mono-boehm $(call HOTFIX_JSON,netstandard2.1)

test-hotfix-build: pack
	tests/hotfix/build/run.sh artifacts/packages

# Not part of `test`, for the time that it takes.
test-hotfix-aot: native
	@scripts/require.sh dotnet cc
	dotnet publish tests/hotfix/Woven -c Release -f net10.0 -p:Native=true -o artifacts/publish/hotfix
	artifacts/publish/hotfix/Tidelock.Hotfix.Woven Automatic $(filter-out %/garbage.lua,$(HOTFIX_FILES))

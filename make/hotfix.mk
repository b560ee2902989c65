# Tests of hotfix.

.PHONY: test-hotfix test-hotfix-build
test: test-hotfix test-hotfix-build

HOTFIX_SUITE = $(BIN)/Tidelock.Hotfix.Woven/release_$(1)/Tidelock.Hotfix.Woven.dll tests/hotfix/suite
HOTFIX_JSON  = $(BIN)/Tidelock.Hotfix.Json/release_$(1)/Tidelock.Hotfix.Json.dll
test-hotfix: build
	@scripts/require.sh mono
	dotnet test tests/hotfix/Weaver.Tests -c Release --no-build
	dotnet $(call HOTFIX_SUITE,net10.0)
	MONO_THREADS_SUSPEND=preemptive mono-boehm $(call HOTFIX_SUITE,netstandard2.1)
	mono-sgen $(call HOTFIX_SUITE,netstandard2.1)
	dotnet $(call HOTFIX_JSON,net10.0)
	MONO_THREADS_SUSPEND=preemptive mono-boehm $(call HOTFIX_JSON,netstandard2.1)

test-hotfix-build: pack
	tests/hotfix/build/run.sh artifacts/packages

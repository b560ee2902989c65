# Tests of the ToLua and ZLua dialects. Each run covers every engine.

.PHONY: test-dialects
test: test-dialects

DIALECTS = $(BIN)/Tidelock.Dialects.Tests/release_$(1)/Tidelock.Dialects.Tests.dll
test-dialects: build
	@scripts/require.sh mono
	dotnet $(call DIALECTS,net10.0) Automatic
	dotnet $(call DIALECTS,net10.0) Strict
	dotnet $(call DIALECTS,net10.0) Reflection
	MONO_THREADS_SUSPEND=preemptive mono-boehm $(call DIALECTS,netstandard2.1) Automatic

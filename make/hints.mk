# Definitions of the examples' C# types, for lua-language-server.

.PHONY: hints test-hints
test: test-hints

hints: build ## Write artifacts/hints/, with which an editor completes the examples' C# types
	dotnet $(BIN)/Tidelock.Tool/release/Tidelock.Tool.dll hints -o artifacts/hints \
		-r $(BIN)/Hello/release/Hello.dll -r $(BIN)/Moonguard/release/Moonguard.dll

test-hints: hints
	@scripts/require.sh lua-language-server
	tests/hints/run.sh artifacts/hints

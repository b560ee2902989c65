# Tests of the native modules.

.PHONY: test-modules
test: test-modules

test-modules: build
	@scripts/require.sh cc mono
	tests/modules/run.sh lua54 lua53 luajit

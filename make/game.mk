# The example game.

GAME := examples/moonguard

.PHONY: game test-game

game: native ## Play the example game; OPTIONS="--feed URL --key FILE" makes it take patches
	@scripts/require.sh dotnet
	dotnet run --project $(GAME) -c Release -- --scripts $(GAME)/lua $(OPTIONS)

# Not part of `test`, since it needs an X server and OpenGL.
test-game: native
	@scripts/require.sh dotnet python3 Xvfb
	dotnet build $(GAME) -c Release
	dotnet build cli -c Release
	tests/game/run.sh artifacts/game

#!/bin/sh
# Usage: run.sh SCREENSHOT_FOLDER
# Plays the example under Xvfb through a reload, a patch that fixes its C#, and a broken patch.
set -eu
mkdir -p "$1"
shots=$(cd "$1" && pwd)
cd "$(dirname "$0")/../.."

example=examples/moonguard
work=$(mktemp -d)
servers='' game=''
# shellcheck disable=SC2086 # one argument per process
trap 'kill $servers $game 2>/dev/null || true; rm -rf "$work"' EXIT
trap 'exit 1' INT TERM

tidelock() { dotnet artifacts/bin/Tidelock.Tool/release/Tidelock.Tool.dll "$@"; }

fail() {
    cat "$work"/*.log
    echo "FAILED: $1" >&2
    exit 1
}

# await FILE PATTERN: prints the first line that matches, once there is one.
await() {
    tries=0
    until grep -s -m 1 -E "$2" "$1"; do
        [ $((tries += 1)) -lt 900 ] || fail "no line matches: $2" >&2
        sleep 0.2
    done
}

expect() { await "$log" "$1"; }

# The game runs each line of its input as Lua.
tell() { echo "local main = require 'main'; local game = main.game; $1" >&3; }

# check NAME CONDITION
check() {
    tell "print('$1: ' .. tostring($2))"
    expect "^$1: " | grep true || fail "$1"
}

# Waits for a stopped meteor, whose reward must pass the test, and takes a picture of it.
shoot() {
    tell "tidelock.after(0, function() local burst repeat tidelock.wait_frames() burst = main.world.bursts[1] \
        until burst and burst.points and burst.points $2 and burst.age > 0.15 and burst.age < 0.3 \
        game:Screenshot('$shots/$1.png') print('saved $1.png') end)"
    expect "^saved $1"
}

start() {
    log=$work/$1.log
    dotnet artifacts/bin/Moonguard/release/Moonguard.dll --scripts "$work/lua" --data "$work/installed" \
        --feed "http://127.0.0.1:$port" --key "$work/game.pub" <"$work/console" >"$log" 2>&1 &
    game=$!
    exec 3>"$work/console"
}

# finish STATUS
finish() {
    status=0
    wait "$game" || status=$?
    game=
    exec 3>&-
    [ $status -eq "$1" ] || fail "the game ended with status $status"
}

offer() { echo "$1" >"$work/latest" && mv "$work/latest" "$work/feed/"; }

# publish VERSION FOLDER: adds the folder's scripts to those of the last set.
publish() {
    cp "$example/patches/$2"/*.lua "$work/set/"
    tidelock pack "$work/set" --key "$work/game.key" --app moonguard --app-version 1.0 --version "$1" \
        -o "$work/feed/$1.patch"
    offer "$1"
}

mkdir "$work/feed" "$work/set"
mkfifo "$work/console"
cp -R $example/lua "$work/lua"
tidelock keygen "$work/game"
offer 0

python3 -u -m http.server 0 --bind 127.0.0.1 --directory "$work/feed" >"$work/http.log" 2>/dev/null &
servers=$!
Xvfb -displayfd 4 -screen 0 800x450x24 -nolisten tcp 4>"$work/display" 2>"$work/xvfb.log" &
servers="$servers $!"
port=$(await "$work/http.log" 'port [0-9]+' | sed 's/.* port \([0-9]*\).*/\1/')
DISPLAY=:$(await "$work/display" '^[0-9]+$')
export DISPLAY SDL_VIDEODRIVER=x11 no_proxy=127.0.0.1

echo '-- The game ships with its bug'
start first
expect '^running patch 0'
shoot 1-shipped '< 0'
check 'points are lost' 'game.Scoreboard.Score < 0 and game.Scoreboard:Reward(2) == -20'

echo '-- A saved file is reloaded, and the game goes on'
tell 'BEFORE = { world = main.world, time = main.world.time }'
check 'the orbit is narrow' 'select(2, main.world.sizes()) == 128'
sed 's/^local ORBIT = 128/local ORBIT = 150/' $example/lua/world.lua >"$work/lua/world.lua"
expect "^reloaded 'world'"
same_game='main.world == BEFORE.world and main.world.time > BEFORE.time'
check 'the orbit is wide' "select(2, main.world.sizes()) == 150 and $same_game"
shoot 2-reloaded '< 0'

echo '-- A signed patch fixes the C#'
publish 1 fix
expect '^confirmed patch 1'
check 'points are won' "game.Scoreboard:Reward(2) == 40 and $same_game"
shoot 3-patched '> 0'

echo '-- A broken patch crashes the game'
publish 2 broken
expect '^running patch 2'
expect '^crashed: .*view.lua.*Glow'
finish 1

echo '-- Its next start rolls back, and does not take that patch again'
start second
expect '^confirmed patch 1'
check 'rolled back' 'game.Scripts.IsRolledBack and game.Scoreboard:Reward(2) == 40'
shoot 4-rolled-back '> 0 and game.Scoreboard.Streak > 4'
check 'still on patch 1' 'game.Scripts.Version == 1'
tell 'game:Exit()'
finish 0

if grep -E '^no update|stack traceback' "$log"; then fail 'the game reported an error'; fi
echo "Passed. The screenshots are in $shots"

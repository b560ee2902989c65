#!/bin/sh
# Usage: run.sh HINTS
# With the generated hints, lua-language-server must pass the examples, and flag just the planted mistakes.
set -eu

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/artifacts"
cp -R "$1" "$work/artifacts/hints"
cp -R examples "$work/examples"

cat >"$work/examples/moonguard/lua/planted.lua" <<'LUA'
---@param game Moonguard.MoonguardGame
---@param canvas Moonguard.Drawing.Canvas
return function(game, canvas)
  print(game.Scoreboard.Scroe)
  canvas:Planet("left", 0, 10)
end
LUA

lua-language-server --check "$work/examples" --checklevel Warning \
    --logpath "$work/log" --metapath "$work/meta" >"$work/report" || true

expect() {
    grep -q "$1" "$work/report" || {
        cat "$work/report"
        echo "FAIL: the language server did not report $1" >&2
        exit 1
    }
}
expect 'planted.lua:4:.*Scroe'
expect 'planted.lua:5:.*string.*number'
expect ' 2 problems found'
echo "The examples pass with the generated hints, and both planted mistakes are flagged."

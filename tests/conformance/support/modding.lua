-- Runs a modder's scripts in a sandbox with the rules of Fixtures.Town, whose namespace they have as `T`.
local harness = require 'harness'
local Town, Mods = CS.Fixtures.Town, CS.Fixtures.Mods

local modding = {}

function modding.open(rules)
  local mod = Town.Gate.Open(rules or Town.Gate.Rules())
  mod:DoString('T = CS.Fixtures.Town; Api = T.Api')
  return mod
end

local shared = modding.open()

function modding.gives(code, expected)
  harness.equal(shared:DoString(code:find('return') and code or 'return ' .. code, '=mod')[0], expected)
end

function modding.refuses(code, ...)
  local failure = Mods.FailureOf(shared, code)
  harness.contains(failure and failure.Message or 'no error from: ' .. code, ...)
end

return modding

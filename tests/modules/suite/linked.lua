-- How `require` finds the modules that are linked in.
local harness = require 'harness'
local modding = require 'modding'
local test, equal = harness.test, harness.equal

local NAMES = {
  'cjson', 'cjson.safe', 'lpeg', 're', 'socket', 'socket.core', 'socket.ftp', 'socket.headers', 'socket.http',
  'socket.smtp', 'socket.tp', 'socket.url', 'mime', 'mime.core', 'ltn12',
}

test('none is touched until it is required', function()
  for _, name in ipairs(NAMES) do equal(package.loaded[name] or package.preload[name], nil) end
  for _, name in ipairs(NAMES) do equal(type(require(name)), 'table') end
end)

test('a sandbox has none', function()
  for _, name in ipairs(NAMES) do modding.refuses(('require %q'):format(name), 'not found') end
end)

test("a project's own copy comes first", function()
  local env = harness.own(CS.Tidelock.LuaEnv())
  env:AddLoader(function(name) return name == 'socket' and 'return "own"' or nil, name end)
  equal(env:DoString('return (require "socket")')[0], 'own')
end)

test('lpeg and re match', function()
  local lpeg = require 'lpeg'
  local word = lpeg.C(lpeg.R('az') ^ 1)
  harness.returns({ 'sword', 'shield' }, (word * (',' * word) ^ 0):match('sword,shield'))
  equal(require('re').gsub('3 coins', '[0-9]+', 'many'), 'many coins')
end)

-- Shared C modules. LUA_CPATH leads to greeting.c's library, and to broken.so, which is no library.
local harness = require 'harness'
local test, equal, contains = harness.test, harness.equal, harness.contains
local Tidelock = CS.Tidelock

local function open(engine)
  local options = Tidelock.LuaOptions()
  options.Engine = engine
  return harness.own(Tidelock.LuaEnv(options))
end

local OWN = ({ lua54 = 'Lua54', lua53 = 'Lua53', luajit = 'LuaJit' })[tidelock.engine]
local OTHER = OWN == 'Lua54' and 'Lua53' or 'Lua54'

test('require and loadlib load one, in any environment of this engine', function()
  equal(require('greeting').text, 'hello from C')
  equal(package.loadlib(package.searchpath('greeting', package.cpath), 'luaopen_greeting')().text,
    'hello from C')
  equal(open(OWN):DoString('return require("greeting").text')[0], 'hello from C')
end)

test('another engine is refused one, and keeps its own linked modules', function()
  require 'greeting'
  local other = open(OTHER)
  contains(other:DoString('return select(2, pcall(require, "greeting"))')[0],
    'only one Lua in a process can load shared C modules', 'tidelock_' .. tidelock.engine)
  equal(other:DoString('return require("cjson").encode({ require("lpeg").P("ab"):match("abc") })')[0], '[3]')
end)

test("a file that is no library gives the system's reason", function()
  contains(select(2, pcall(require, 'broken')), "error loading module 'broken'", 'broken.so')
end)

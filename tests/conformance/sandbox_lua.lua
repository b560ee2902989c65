-- What is left of Lua in a sandbox, and its memory limit.
local harness = require 'harness'
local modding = require 'modding'
local test, equal, contains, gives, refuses = harness.test, harness.equal, harness.contains, modding.gives,
  modding.refuses
local F = CS.Fixtures

local BYTECODE = ('%q'):format(string.dump(load('return 1'))):gsub('[\128-\255]', function(byte)
  return ('\\%03d'):format(byte:byte())
end)

local function has_only(library, expected)
  gives('local names = {} for name in pairs(' .. library .. ') do names[#names + 1] = name end ' ..
    'table.sort(names) return table.concat(names, " ")', expected)
end

test('only these globals and functions are left', function()
  local function if_any(names)
    return (names:gsub('(%w+) ', function(name) return not _G[name] and '' end))
  end
  has_only('_G', 'Api CS T _G _VERSION assert ' .. if_any('bit bit32 ') ..
    'cast collectgarbage coroutine debug error getmetatable ' ..
    'ipairs load math next os pairs pcall print rawequal rawget rawlen rawset require select ' ..
    'setmetatable string table tidelock tonumber tostring type typeof uint64 ' ..
    if_any('unpack utf8 warn ') .. 'xlua xpcall')
  has_only('os', 'clock date difftime time')
  has_only('tidelock', 'after after_frames alive await box every every_frames step wait wait_frames')
  has_only('debug', 'traceback')
  has_only('xlua', 'cast get_generic_method')
  gives('("").dump', nil)
end)

test('require does not bring back what was removed', function()
  refuses('require "io"', "module 'io' not found")
  refuses('require "package"', "module 'package' not found")
  gives('require("os").getenv', nil)
  gives('require("debug").getregistry', nil)
  refuses('require("xlua.util").state(T.Villager(), {})', 'xlua.util')
  refuses('require("xlua.util").createdelegate(nil, nil, T.Villager, "Destroy")', 'xlua.util')
end)

test('require asks the loaders, and searches no files', function()
  local mod = harness.own(modding.open())
  F.LuaValues.Serve(mod, 'quests.first', 'first.lua', 'return 5')
  equal(mod:DoString('return (require "quests.first")')[0], 5)
  local message = F.Mods.FailureOf(mod, 'require "tests.conformance.support.harness"').Message
  contains(message, 'not found')
  harness.lacks(message, 'no file')
end)

test('a module name cannot lead out of a folder', function()
  local names = { '../save', 'a/../../b', '/save', '.save', 'a..b', 'C:save', 'a\\b', 'a\0b', 'a.', '' }
  for _, name in ipairs(names) do
    refuses(('require(%q)'):format(name), 'does not allow the module name')
  end
end)

test('bytecode is refused by every route', function()
  gives('return load("return 2")()', 2)
  gives('return load("return x", "chunk", "t", { x = 3 })()', 3)
  gives('return load(string.gmatch("return 4", "."))()', 4)
  refuses('assert(load(' .. BYTECODE .. ', "chunk", "b"))', 'does not allow bytecode')
  refuses('assert(load("#!lua\\n" .. ' .. BYTECODE .. '))', 'does not allow bytecode')
  refuses('assert(load("\\xEF\\xBB\\xBF" .. ' .. BYTECODE .. '))', 'does not allow bytecode')
  refuses('assert(load(string.gmatch(' .. BYTECODE .. ', "."), "chunk", "b"))',
    _VERSION == 'Lua 5.1' and 'wrong mode' or 'a binary chunk')

  local mod = harness.own(modding.open())
  local compiled = string.dump(load('return 1'))
  local run = mod['DoString(byte[], string, LuaTable)']
  contains(select(2, pcall(run, mod, compiled)), 'does not allow bytecode')
  mod:AddLoader(function() return compiled, 'compiled' end)
  contains(F.Mods.FailureOf(mod, 'require "compiled"').Message, 'does not allow bytecode')
end)

test('metatables lead nowhere', function()
  gives('getmetatable(T.Villager())', false)
  gives('getmetatable(cast(Api.Mayor(), T.IGreeter))', false)
  refuses('setmetatable(T.Villager(), {})', 'table expected')
  gives('getmetatable(T.Shop).__index(Api.Treasury(), "Total")', nil)
  refuses('T.Villager().Move(Api.Treasury())', 'Villager expected')
end)

test('the collector stays as the host set it', function()
  gives('collectgarbage() == 0 and collectgarbage("count") > 0', true)
  refuses('collectgarbage("stop")', "does not allow collectgarbage('stop')")
  refuses('collectgarbage("stop\\0")', 'does not allow collectgarbage')
  refuses('collectgarbage("generational")', 'does not allow collectgarbage')
end)

local function stops_at_memory_limit(ways)
  for _, code in ipairs(ways) do
    -- LuaJIT's stack is full long before the memory is.
    refuses(code, _VERSION == 'Lua 5.1' and code:find('f()', 1, true) and 'overflow' or 'not enough memory')
    gives('collectgarbage() return T.Villager().name', 'Ann')
  end
end

test('the memory limit stops each way of making a large value, and the mod goes on', function()
  stops_at_memory_limit {
    'local t = {} for i = 1, 1e9 do t[i] = i end',
    'local s = "x" while true do s = s .. s end',
    'local _ = ("x"):rep(1e9)',
    'local _ = string.pack and string.pack("c1000000000", "") or ("c"):rep(1e9)',
    'Api.Sum(setmetatable({}, { __len = function() return 1e9 end }))',
  }
end)

harness.test_large('the memory limit stops each way of making many values', function()
  stops_at_memory_limit {
    'local function f() return 1 + f() end f()',
    'local t = {} for i = 1, 1e9 do t[i] = coroutine.create(print) end',
    'local t = {} for i = 1, 1e9 do t[i] = T.Villager() end',
  }
end)

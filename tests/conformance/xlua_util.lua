-- The xlua.util module.
-- luacheck: read globals luaenv
local harness = require 'harness'
local test, equal, returns = harness.test, harness.equal, harness.returns
local util = require 'xlua.util'
local F, System = CS.Fixtures, CS.System

test('bind fixes the first argument', function()
  local unit = F.Unit()
  equal(util.bind(unit.Add, unit)(1, 2), 3)
end)

test('cs_generator is an IEnumerator', function()
  local steps = util.cs_generator(function(first)
    coroutine.yield(first)
    coroutine.yield(nil)
    coroutine.yield(F.Team.Red)
  end, 'a')
  equal(F.ScriptHost.Drain(steps), '["a", null, Red]')
end)

test('async_to_sync waits for a callback', function()
  local bell, heard = F.Bell(), nil
  local wait = util.async_to_sync(function(callback) bell:Rung('+', callback) end)
  util.coroutine_call(function() heard = wait() end)()
  equal(heard, nil)
  bell:Ring('a')
  equal(heard, 'a')
end)

test('async_to_sync takes a callback that comes at once, at any position', function()
  local double, result = util.async_to_sync(function(callback, value) callback(value * 2) end, 1), nil
  util.coroutine_call(function(value) result = double(value) end)(4)
  equal(result, 8)
end)

test('createdelegate wraps a C# method', function()
  local IntToInt = System.Func(System.Int32, System.Int32)
  equal(util.createdelegate(IntToInt, nil, F.Delegates, 'Triple', { typeof(System.Int32) })(2), 6)
  equal(util.createdelegate(IntToInt, F.Delegates(), F.Delegates, 'CallStored').Method.Name, 'CallStored')
end)

test('state adds Lua fields to one object', function()
  local unit = F.Unit()
  util.state(unit, { mood = 'calm' })
  unit.mood, unit.hp = 'angry', 3
  returns({ 'angry', 3, 5 }, unit.mood, unit.hp, unit:Add(2, 3))
  equal(F.Faults.HpOf(unit), 3)
  equal(F.Unit().mood, nil)
end)

test('loadpackage compiles a module without running it', function()
  F.LuaValues.Serve(luaenv, 'later', 'later.lua', 'return 5')
  local chunk = util.loadpackage('later')
  equal(package.loaded.later, nil)
  equal(chunk(), 5)
end)

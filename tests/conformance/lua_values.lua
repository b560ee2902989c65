-- LuaTable, LuaFunction and LuaThread, as C# uses them.
-- luacheck: read globals luaenv
local harness = require 'harness'
local test, equal, returns, fails = harness.test, harness.equal, harness.returns, harness.fails
local contains = harness.contains
local F = CS.Fixtures
local V = F.LuaValues

test('Get and Set honour metatables', function()
  local store = { hp = 4, 'first' }
  local front = setmetatable({}, { __index = store, __newindex = store })
  equal(V.GetInt(front, 'hp'), 4)
  equal(V.GetAt(front, 1), 'first')
  V.SetPoint(front, 'point')
  equal(store.point, F.Vec3(1, 2, 3))
end)

test('an error in a metamethod is an exception', function()
  local function refuse() error('locked') end
  local locked = setmetatable({}, { __index = refuse, __newindex = refuse })
  for _, use in ipairs({ V.GetInt, V.SetPoint }) do
    contains(F.Faults.Catch(function() use(locked, 'key') end).Message, 'locked')
  end
end)

test('paths', function()
  local root = { a = { b = { c = 1 } } }
  V.SetPath(root, 'a.b.c', V.GetPath(root, 'a.b.c') + 1)
  equal(root.a.b.c, 2)
  fails(function() V.GetPath(root, 'a.missing.c') end, 'missing')
  fails(function() V.SetPath(root, 'a.missing.c', 1) end, 'missing')
end)

test('keys, entries and length', function()
  equal(V.Has({ off = false }, 'off'), true)
  equal(V.Has({}, 'off'), false)
  equal(V.LengthOf({ 1, 2, 3, other = 4 }), 3)
  equal(V.Keys({ b = 1, a = 2 }), 'a b')
  equal(V.Entries({ b = 1, a = 2 }), 'a=2 b=1')
end)

test('Cast and SetMetaTable', function()
  equal(V.AsRecipe({ name = 'soup', cost = 2 }), 'soup 2 None 0x0 null null')
  local object, class = {}, {}
  V.SetMetaTable(object, class)
  equal(getmetatable(object), class)
end)

test('Call passes and returns any number of values', function()
  equal(V.Call(function(...) return ... end), '[1, "two", null, (1, 2, 3)]')
  equal(V.Call(function() end), 'null')
end)

test('typed calls', function()
  local got
  V.Send(function(text) got = text end, 'hello')
  equal(got, 'hello')
  equal(V.Add(function(a, b) return a + b end, 1, 2), 3)
  equal(V.CastAndCall(function(value) return -value end, 4), -4)
end)

test('SetEnv changes the globals of one function alone', function()
  local read, sibling = load('return function() return mark end, function() return mark end')()
  V.SetEnv(read, { mark = 'own' })
  equal(read(), 'own')
  equal(sibling(), nil)
end)

test('C# drives a coroutine', function()
  equal(V.Drive(luaenv, function(first)
    local second = coroutine.yield(first * 10)
    local third = coroutine.yield(second * 10, 'more')
    return third * 10
  end), '[10][20, "more"][30]Dead')
end)

test('a coroutine made in Lua is a LuaThread', function()
  local thread = coroutine.create(function(value) return coroutine.yield(value + 1) end)
  equal(V.StatusOf(thread), 'Suspended')
  equal(V.Resume(thread, 1), '[2]')
  returns({ true, 'last' }, coroutine.resume(thread, 'last'))
  equal(V.StatusOf(thread), 'Dead')
  fails(function() V.Resume(thread, 1) end, 'dead')
end)

test('the status of active coroutines', function()
  coroutine.wrap(function()
    local outer = coroutine.running()
    equal(V.StatusOf(outer), 'Running')
    coroutine.wrap(function() equal(V.StatusOf(outer), 'Normal') end)()
  end)()
end)

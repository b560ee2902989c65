-- What scripts written for xLua rely on.
-- luacheck: read globals getfenv setfenv
local harness = require 'harness'
local test, equal, returns, fails = harness.test, harness.equal, harness.returns, harness.fails
local F, System = CS.Fixtures, CS.System

test('objects are userdata that can be probed', function()
  local unit = F.Unit()
  equal(type(unit), 'userdata')
  equal(unit.IsNull ~= nil, false)
  equal(unit.Tick ~= nil, true)
end)

test("cast shows an interface's members", function()
  local spy = F.Spy()
  cast(spy, typeof(F.INamed))
  equal(spy.Name, 'explicit')
  equal(F.Spy.NameOf(spy), 'explicit')
  equal(F.Spy().Name, 'public')
end)

test('cast refuses a type that the object is not', function()
  fails(function() cast(F.Actor(), typeof(F.Unit)) end, 'Actor', 'Unit')
end)

test('base calls the overridden method', function()
  equal(base(F.Unit()):Rank(), 0)
end)

test('a vector table with a class of its own is a struct', function()
  local Vector = { Length = function() return 0 end }
  Vector.__index = Vector
  local unit = F.Unit()
  unit:Push(setmetatable({ x = 1, y = 2, z = 3 }, Vector))
  equal(unit.velocity, F.Vec3(2, 2, 3))
end)

test('a type that was used can be overwritten in its namespace', function()
  local Size, replacement = F.Size, {}
  F.Size = replacement
  local seen = CS.Fixtures.Size
  F.Size = Size
  equal(seen, replacement)
end)

test('xlua.setclass replaces a type and keeps typeof', function()
  local Overlay, replacement = F.Overlay, {}
  xlua.setclass(F, 'Overlay', replacement)
  equal(F.Overlay, replacement)
  equal(typeof(F.Overlay), typeof(Overlay))
end)

test('xlua.getmetatable and xlua.setmetatable extend a type', function()
  local original, extended = xlua.getmetatable(F.Replaceable), {}
  equal(getmetatable(F.Replaceable()), original)
  for key, value in pairs(original) do extended[key] = value end
  function extended.__index(object, key)
    if key == 'extra' then return 'from Lua' end
    return original.__index(object, key)
  end
  xlua.setmetatable(F.Replaceable, extended)
  local object = F.Replaceable()
  object.value = 2
  returns({ 'from Lua', 2 }, object.extra, object.value)
end)

test('xlua.access reads and writes private members', function()
  local vault = F.Vault()
  xlua.access(vault, 'gold', 5)
  xlua.access(F.Vault, 'opened', 6)
  returns({ 5, 5, 6 }, vault.Gold, xlua.access(vault, 'gold'), xlua.access(F.Vault, 'opened'))
  equal(xlua.access(vault, 'Motto'), 'mine')
  fails(function() xlua.access(vault, 'silver') end, 'silver')
end)

test('xlua.tofunction calls a MethodInfo', function()
  equal(xlua.tofunction(typeof(F.Unit):GetMethod('Max'))(1, 2), 2)
  equal(xlua.tofunction(typeof(F.Unit):GetMethod('Add'))(F.Unit(), 1, 2), 3)
end)

test("an enum's metatable has __bor", function()
  local Flags = System.Reflection.BindingFlags
  equal(debug.getmetatable(Flags.Public).__bor(Flags.Public, Flags.Static), Flags.Public | Flags.Static)
end)

test('uint64 reads integers as unsigned', function()
  local most = System.UInt64.MaxValue
  equal(uint64.tostring(most), '18446744073709551615')
  equal(uint64.parse('18446744073709551615'), most)
  returns({ 1, 0, -1 }, uint64.compare(most, 1), uint64.compare(1, 1), uint64.compare(1, most))
  equal(uint64.divide(most, 2), math.maxinteger)
  equal(uint64.remainder(most, 10), 5)
  fails(function() uint64.divide(1, 0) end, 'zero')
end)

test('setfenv and getfenv exist', function()
  local read, scope = load('return mark'), { mark = 1 }
  setfenv(read, scope)
  returns({ 1, scope }, read(), getfenv(read))
end)

-- What scripts written for xLua rely on.
-- luacheck: read globals getfenv setfenv
local engine = require 'engine'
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
  equal(debug.getmetatable(Flags.Public).__bor(Flags.Public, Flags.Static),
    engine.bor(Flags.Public, Flags.Static))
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
  fails(function() setfenv(nil, scope) end, 'expected, got nil')
end)

test('tostring tells two objects of one name apart', function()
  local a, b = F.Unit(), F.Unit()
  equal(a:ToString(), b:ToString())
  equal(tostring(a), a:ToString() .. ': ' .. a:GetHashCode())
  equal(tostring(a) == tostring(b), false)
end)

test('typeof gives nil for a table, an object or a string that is no type', function()
  returns({ n = 3 }, typeof({}), typeof(F.Unit()), typeof('Fixtures.Unit'))
  equal(typeof(typeof(F.Unit)), typeof(F.Unit))
  fails(function() typeof(nil) end, 'typeof', 'type expected')
end)

test('typeof a missing type fails only where it is used', function()
  local missing = typeof(F.Unitt)
  fails(function() typeof(F.Actor):IsAssignableFrom(missing) end, 'CS.Fixtures.Unitt', 'not a type', "'Unit'")
end)

test('cast lets nil through', function()
  returns({ n = 1 }, cast(nil, typeof(F.Unit)))
end)

test('a look-up that misses gives nil', function()
  returns({ n = 1 }, xlua.import_type('Fixtures.Absent'))
  returns({ n = 1 }, xlua.get_generic_method(F.Unit, 'Absent'))
end)

test("the library's own types are in CS.XLua too", function()
  equal(typeof(CS.XLua.LuaTable), typeof(CS.Tidelock.LuaTable))
  equal(CS.XLua.Cast.Any(System.Int16)(3).Target, 3)
end)

test('a RawObject arrives as its target where object is wanted', function()
  local Cast = CS.XLua.Cast
  equal(F.Parameters.Anything('', Cast.Int32(1), Cast.Float(1), Cast.Char(65)), ':Int32,Single,Char')
  equal(F.Text.TypeOf(Cast.Byte(1)), 'Byte')
  equal(F.Wrapped.Unwrap(Cast.UInt16(7)), 7)
  equal(F.Text.TypeOf(F.Wrapped()), 'Vec3')
  fails(function() Cast.Byte(256) end, 'out of range')
end)

harness.test_once("'&' names the delegate behind an event, with private access", function()
  local alarm, heard = F.Alarm(), {}
  alarm:Raised('+', function(level) heard[#heard + 1] = level end)
  equal(alarm['&Raised'], nil)
  xlua.access(alarm, 'Raised')(1)
  xlua.private_accessible(F.Alarm)
  alarm['&Raised'](2)
  xlua.access(alarm, 'Raised', nil)
  returns({ '1 2', nil, nil, n = 3 }, table.concat(heard, ' '), alarm['&Raised'], alarm['&serial'])
end)

test("private access writes an instance's readonly field, and never a static one", function()
  local alarm = F.Alarm()
  xlua.access(alarm, 'serial', 9)
  equal(alarm.serial, 9)
  fails(function() xlua.access(F.Alarm, 'Limit', 9) end, 'read-only')
end)

test('xlua.structclone makes an independent copy', function()
  local original = F.Vec3(1, 2, 3)
  local copy = xlua.structclone(original)
  copy.x = 9
  returns({ F.Vec3(1, 2, 3), F.Vec3(9, 2, 3) }, original, copy)
  fails(function() xlua.structclone(F.Unit()) end, 'struct with no references')
end)

test('xlua.genaccessor reaches a field by its offset', function()
  local INT, FLOAT = 4, 8
  local get_y, set_y = xlua.genaccessor(4, FLOAT)
  local point = F.Vec3(1, 2, 3)
  set_y(point, 5)
  returns({ 5.0, F.Vec3(1, 5, 3) }, get_y(point), point)
  fails(function() set_y(point, 'abc') end, 'Vec3.y', 'float expected')
  fails(function() xlua.genaccessor(12, FLOAT)(point) end, "'Vec3' has no float field at offset 12")
  fails(function() xlua.genaccessor(4, INT)(point) end, "'Vec3' has no int field at offset 4")
  fails(function() get_y({}) end, 'struct with no references')
  fails(function() xlua.genaccessor(0, 10) end, 'type code')
end)

test('a table whose __index is a function gives its fields', function()
  local unit, stored, asked = F.Unit(), { x = 1, y = 2, z = 'abc' }, {}
  local function proxy(own)
    return setmetatable(own, { __index = function(_, key)
      asked[key] = true
      return stored[key]
    end })
  end
  unit.velocity = proxy({ z = 3 })
  equal(unit.velocity, F.Vec3(1, 2, 3))
  returns({ true, n = 3 }, asked.x, asked.z, asked.Sum)
  fails(function() unit.velocity = proxy({}) end, "['z']", 'float expected')
end)

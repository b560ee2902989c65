-- Choosing among overloads.
local engine = require 'engine'
local harness = require 'harness'
local test, equal, returns, fails = harness.test, harness.equal, harness.returns, harness.fails
local F = CS.Fixtures
local O = F.Overloads

test('numbers choose alike in any order of declaration or of calls', function()
  local cases = {
    { 1, 'int' }, { 0x10000000000, 'long' }, { 1.5, 'double' }, { '1', 'object' },
    { 2.0, engine.has 'whole floats' and 'double' or 'int' },
    { 2147483647, 'int' }, { 2147483648, 'long' }, { -2147483648, 'int' }, { -2147483649, 'long' },
  }
  for _, class in ipairs({ F.NarrowFirst, F.WideFirst }) do
    for _, earlier in ipairs(cases) do
      for _, later in ipairs(cases) do
        equal(class.Of(earlier[1]), earlier[2])
        equal(class.Of(later[1]), later[2])
      end
    end
  end
end)

test('a float prefers double, then float, then integers', function()
  equal(O.Real(1.5), 'double')
  if engine.has 'whole floats' then equal(O.IntOrFloat(2.0), 'float') end
  equal(O.IntOrFloat(2), 'int')
  equal(O.IntOrFloat(0x10000000000), 'float')
end)

test('a number prefers a numeric type that holds it to object', function()
  for _ = 1, 2 do
    equal(O.IntOrObject(2), 'int')
    equal(O.IntOrObject(2.0), 'int')
    equal(O.IntOrObject(2.5), 'object')
    equal(O.IntOrObject(0x10000000000), 'object')
  end
end)

test('object comes before a coercion', function()
  equal(O.IntOrObject('2'), 'object')
  equal(O.StringOrObject(2), 'object')
  equal(O.StringOrObject('2'), 'string')
end)

test('a coercion serves when nothing else does, and depends on the value', function()
  for _ = 1, 2 do
    equal(O.IntOrUnit('2'), 'int')
    fails(function() O.IntOrUnit('abc') end, 'Overloads.IntOrUnit')
    equal(O.ByteOrString(255), 'byte')
    equal(O.ByteOrString(256), 'string')
    equal(O.ByteOrString(-1), 'string')
  end
end)

test('each Lua type finds its own C# type', function()
  equal(O.Simple(true), 'bool')
  equal(O.Simple(1), 'int')
  equal(O.Simple('Red'), 'string')
  equal(O.Simple('x'), 'string')
  equal(O.Simple(F.Team.Red), 'Team')
  equal(O.Simple(F.Access.Read), 'Access')
  equal(O.Simple(print), 'Action')
end)

test('an object chooses the nearest type', function()
  local shelf = F.Shelf()
  for _ = 1, 2 do
    equal(O.Nearest(F.Actor()), 'Actor')
    equal(O.Nearest(F.Unit()), 'Unit')
    equal(O.Nearest(F.Transform()), 'object')
    equal(O.Nearest(shelf.list), 'IList')
    equal(O.Nearest(shelf.set), 'IEnumerable')
  end
end)

test('nil chooses a type that can be null', function()
  equal(O.IntOrUnit(nil), 'Unit')
  equal(O.StringOrObject(nil), 'string')
end)

test('a table prefers LuaTable, then the type that matches most keys', function()
  equal(O.Raw({ x = 1, y = 2, z = 3 }), 'LuaTable')
  equal(O.Raw(F.Vec3()), 'Vec3')
  for _ = 1, 2 do
    equal(O.Shape({ x = 1, y = 2, width = 3 }), 'Vec3')
    equal(O.Shape({ x = 1, height = 2, width = 3 }), 'Size')
  end
end)

test('an exact count beats a default, which beats params', function()
  equal(O.Tail(), 'params')
  equal(O.Tail(1), 'one')
  equal(O.Tail(1, 2), 'two')
  equal(O.Tail(1, 2, 3), 'optional')
  equal(O.Tail(1, 2, 3, 4), 'params')
end)

test('a plain method beats a generic one that is no better', function()
  equal(O.Open(1), 'int')
  equal(O.Open(F.Unit()), 'generic')
end)

test('a tie lists the candidates', function()
  fails(function() O.Crossed(F.Unit(), F.Unit()) end,
    "call to 'Overloads.Crossed' is ambiguous", '(Unit', '(Actor')
  fails(function() O.Unrelated(nil) end, 'ambiguous', 'Unit', 'Transform')
  equal(O.Crossed(F.Unit(), F.Actor()), 'Unit, Actor')
end)

test('a miss lists the candidates', function()
  fails(function() F.Unit():Hit(true) end, "no overload of 'Unit.Hit' takes (boolean)", 'candidates', 'Vec3')
  fails(function() F.Unit():Hit(F.Unit(), 1, 2) end, "no overload of 'Unit.Hit'")
end)

test('methods that differ only in an out parameter can both be called', function()
  returns({ 'plain' }, O.Scan(1))
  returns({ 'plain' }, O['Scan(int)'](1))
  returns({ 'out', 2 }, O['Scan(int,out int)'](1))
end)

test('a signature names one overload', function()
  local unit = F.Unit()
  equal(F.NarrowFirst['Of(long)'](1), 'long')
  equal(F.NarrowFirst['Of(System.Double)'](1), 'double')
  equal(O['Nearest(Actor)'](unit), 'Actor')
  equal(O['Nearest(Fixtures.Actor)'](unit), 'Actor')
  equal(O['Nearest(IEnumerable<int>)'](F.Shelf().list), 'IEnumerable')
  equal(O['Tail(int[])'](1), 'params')
  equal(unit['Hit(Unit, int)'](unit, nil, 1), 'unit, amount')
  fails(function() F.NarrowFirst['Of(int)'](1.5) end, 'int expected', 'fraction')
  fails(function() F.NarrowFirst['Of(bool)'](true) end, 'Of(bool)')
end)

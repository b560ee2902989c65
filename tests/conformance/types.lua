-- Finding and constructing types.
local harness = require 'harness'
local test, equal, returns, fails = harness.test, harness.equal, harness.returns, harness.fails
local F, System = CS.Fixtures, CS.System
local Generic = System.Collections.Generic

test('a type has one table', function()
  equal(rawequal(F.Unit, CS.Fixtures.Unit), true)
  equal(type(F.Unit), 'table')
end)

test('typeof gives the System.Type', function()
  equal(typeof(F.Unit).FullName, 'Fixtures.Unit')
  equal(typeof(F.Unit), F.Unit.UnderlyingSystemType)
  equal(typeof(F.Team).IsEnum, true)
  equal(typeof(F.INamed):IsAssignableFrom(F.Pet), true)
end)

test('constructors are overloaded', function()
  equal(F.Unit().name, 'archer')
  equal(F.Unit('ann').name, 'ann')
  equal(F.Unit('ann', 3).hp, 3)
  fails(function() F.Unit(true, true) end, 'no overload', 'Unit', 'boolean')
end)

test('types without a public constructor say so', function()
  fails(function() F.Shape() end, 'Shape')
  fails(function() F.INamed() end, 'INamed')
  fails(function() F.Singleton() end, 'Singleton')
  fails(function() F.Text() end, 'Text')
  equal(F.Singleton.Instance, F.Singleton.Instance)
end)

test('nested types', function()
  equal(F.Outer.Inner().depth, 1)
  equal(F.Outer.Inner.Core().depth, 0)
  equal(tostring(F.Outer.Mode.On), 'On: 1')
  equal(F.Outer.Cell(System.Int32)().value, 0)
end)

test('a generic type takes type tables or Type objects', function()
  local list = Generic.List(System.Int32)()
  list:Add(4)
  equal(list[0], 4)
  equal(rawequal(Generic.List(System.Int32), Generic.List(typeof(System.Int32))), true)
  equal(list:GetType(), typeof(Generic.List(System.Int32)))
end)

test('generic types nest', function()
  local Row = Generic.List(F.Vec3)
  local rows = Generic.Dictionary(System.String, Row)()
  rows:Add('first', Row())
  rows.first:Add({ x = 2 })
  equal(rows.first[0].x, 2.0)
end)

test('a generic type is found by its metadata name', function()
  equal(typeof(Generic['List`1[System.String]']), typeof(Generic.List(System.String)))
end)

test('generic arity is chosen by the number of arguments', function()
  equal(typeof(System.Func(System.Int32)).Name, 'Func`1')
  equal(typeof(System.Func(System.Int32, System.Int32)).Name, 'Func`2')
  equal(F.Arity().Count, 0)
  equal(F['Arity`1[System.Int32]']().Count, 1)
end)

harness.test_once('each instantiation has its own statics', function()
  F.Crate(System.Int16)(1)
  F.Crate(System.Int16)(2)
  F.Crate(System.Char)('a')
  returns({ 2, 1 }, F.Crate(System.Int16).made, F.Crate(System.Char).made)
end)

test('bad type arguments are refused', function()
  fails(function() F.StructsOnly(F.Unit) end, 'StructsOnly')
  fails(function() Generic.List(5) end, 'List')
  fails(function() Generic.List(System.Int32, System.Int32) end, 'List')
end)

test('a missing type is an empty namespace until it is used', function()
  equal(type(CS.No.Such.Thing), 'table')
  fails(function() CS.No.Such.Thing() end, 'No.Such.Thing')
  fails(function() CS.No.Such.Thing.value = 1 end, 'No.Such.Thing')
end)

test('a failing static constructor is an error each time', function()
  for _ = 1, 2 do
    fails(function() local _ = F.BrokenStatics.Value end, 'TypeInitializationException')
  end
end)

-- After warm-up, everyday calls allocate no managed memory in either direction.
local engine = require 'engine'
local harness = require 'harness'
local test, equal = harness.test, harness.equal
local F = CS.Fixtures
local Unit, Vec3, Team, Callers = F.Unit, F.Vec3, F.Team, F.Callers

if not F.Heap.CountsAllocations then
  harness.skip('managed allocation', 'This runtime does not count allocations.')
  return
end

local function allocates_nothing(name, call, turns)
  test(name, function() equal(Callers.SteadyBytes(call, harness.many(turns or 2000)), 0) end)
end

local function identity(value) return value end

local unit, other, point, shelf, ship = Unit(), Unit(), Vec3(1, 2, 3), F.Shelf(), F.Ship()
local transform, numbers, list, prices = unit.transform, shelf.numbers, shelf.list, shelf.prices
local twice = F.Delegates().twice
unit:Damaged('+', identity)

test('the measure sees an allocation', function()
  equal(Callers.SteadyBytes(function() Unit() end, 100) > 0, true)
end)

allocates_nothing('number members', function() unit.hp, unit.Level = unit.Level, unit.hp end)
allocates_nothing('static members', function() Unit.Spawned = Unit.Max(Unit.Spawned, 1) end)
allocates_nothing('number arguments', function() unit:Blend(unit:Add(1, 2), 0.5, 0.5, 0.5) end)
allocates_nothing('enums', function() unit.Side = unit:IsOn(unit.Side) and Team.Blue end)
allocates_nothing('flags', function() return engine.bor(F.Access.Read, F.Access.Run) end)
allocates_nothing('struct members', function() transform.position = unit.velocity end)
allocates_nothing('struct arithmetic', function() point.x = (Vec3(0, 1, 0) + point * 0):Dot(Vec3.Up) end)
allocates_nothing('a struct with IntPtr and bool fields', function() ship:GetPacked() end, 100000)
allocates_nothing('known objects', function() unit.target = other; unit:Targets(unit.target) end)
allocates_nothing('repeated strings', function() unit:Measure('fire_ball'); unit:Measure(unit.name) end)
allocates_nothing('out and default parameters', function() unit:Scale(select(2, unit:TryGetHp())) end)
allocates_nothing('overloads', function() unit:Hit(other, 1); unit:Hit(point) end)
allocates_nothing('elements', function() numbers[0], list[0] = list[1], numbers[1] end)
allocates_nothing('dictionary look-ups', function() prices:TryGetValue('pear') end)
allocates_nothing('a C# delegate', function() twice(1) end)
allocates_nothing('an event', function() unit:Damage(1) end)

allocates_nothing('to Lua: numbers', Callers.Numbers(identity))
allocates_nothing('to Lua: enums', Callers.Enum(identity))
allocates_nothing('to Lua: structs', Callers.Struct(identity))
allocates_nothing('to Lua: repeated strings', Callers.String(identity))
allocates_nothing('to Lua: known objects', Callers.Object(identity, unit))
allocates_nothing('to Lua: LuaFunction.Func', Callers.Function(identity))
allocates_nothing('to Lua: LuaTable.Get and Set', Callers.Table({ count = 0 }))
allocates_nothing('to Lua: an interface', Callers.Interface({ Next = function() return 1 end }))

-- Classes, their members and their proxies.
local harness = require 'harness'
local test, equal, returns, fails = harness.test, harness.equal, harness.returns, harness.fails
local F = CS.Fixtures

test('fields', function()
  local unit = F.Unit(5, 'ann')
  for _ = 1, 2 do
    unit.hp, unit.name = unit.hp + 1, unit.name .. '!'
  end
  returns({ 7, 'ann!!', 'ann!!' }, unit.hp, unit.name, tostring(unit))
  fails(function() unit.hp = 'x' end, "bad value for 'Unit.hp'")
  fails(function() unit.hpp = 1 end, "did you mean 'hp'")
end)

test('inheritance', function()
  local unit, hero = F.Unit(), F.Hero(3)
  unit.target = hero
  returns({ 3, F.Team.Red, 4 }, unit.target.hp, unit.target.team, F.Calls.Drive(hero, 4))
  fails(function() F.Echo.Hero(unit) end, 'Hero expected, got Unit')
  fails(function() hero.Move(unit, 1) end, 'Move')
  equal(cast(hero, F.IMover):Move(2), 2)
end)

test('types', function()
  equal(F.Echo.Type(F.Unit), typeof(F.Unit))
  fails(function() F.Unti() end, 'no such type', 'Unit')
end)

test('an object has one proxy', function()
  local unit = F.Unit()
  unit.target = F.Unit()
  local seen = { [unit.target] = true }
  harness.collect()
  equal(seen[unit.target], true)
end)

test('an object outlives its proxy', function()
  local unit = F.Unit()
  unit.target = F.Unit(9)
  for _ = 1, 20 do
    collectgarbage('step')
    equal(unit.target.hp, 9)
  end
end)

test('a released object is refused, and its handle means nothing', function()
  local unit = F.Unit(1)
  xlua.release(unit)
  harness.collect()
  local other = F.Unit(2)
  returns({ false, 2 }, tidelock.alive(unit), other.hp)
  fails(function() return unit.hp end, 'released')
  fails(function() other.target = unit end, 'released')
end)

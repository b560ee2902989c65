-- Fields, properties and methods, of objects and of types.
local harness = require 'harness'
local test, equal, returns, fails = harness.test, harness.equal, harness.returns, harness.fails
local F = CS.Fixtures
local Unit = F.Unit

test('fields and properties are read and written', function()
  local unit = Unit()
  returns({ 10, 0.5, 'archer', 1 }, unit.hp, unit.speed, unit.name, unit.Level)
  unit.hp, unit.speed, unit.name, unit.Level = 3, 2, 'mage', 9
  returns({ 3, 2.0, 'mage', 9 }, unit.hp, unit.speed, unit.name, unit.Level)
end)

test('static fields, properties, constants and methods', function()
  Unit.Spawned, Unit.DeltaTime = 5, 0.25
  returns({ 5, 0.25, 60, 'goblin' }, Unit.Spawned, Unit.DeltaTime, Unit.MaxLevel, Unit.Species)
  equal(Unit.Max(3, 4), 4)
end)

test('a static value is read afresh each time', function()
  for i = 1, 3 do
    Unit.Spawned = i
    equal(Unit.Spawned, i)
  end
end)

test('a void method returns nothing, and null is one nil', function()
  local unit = Unit()
  returns({}, unit:Tick())
  equal(unit.calls, 1)
  returns({ n = 1 }, F.Slot(Unit)():Give())
end)

test('a method is a function that serves any instance', function()
  local add = Unit().Add
  equal(type(add), 'function')
  equal(add(Unit(), 1, 2), 3)
end)

test('a property without a getter is only written', function()
  local unit = Unit()
  unit.Heal = 5
  equal(unit.hp, 15)
  fails(function() local _ = unit.Heal end, 'Unit.Heal')
end)

test('read-only members refuse writes', function()
  local unit = Unit()
  fails(function() unit.serial = 1 end, "'Unit.serial' is read-only")
  fails(function() unit.transform = nil end, "'Unit.transform' is read-only")
  fails(function() unit.Armor = 1 end, "'Unit.Armor' is read-only")
  fails(function() Unit.MaxLevel = 1 end, "'Unit.MaxLevel' is read-only")
  fails(function() Unit.Species = 'elf' end, "'Unit.Species' is read-only")
  fails(function() unit.Add = print end, 'Unit.Add')
  returns({ 7, 2, 60, 'goblin' }, unit.serial, unit.Armor, Unit.MaxLevel, Unit.Species)
end)

test('a missing member reads as nil', function()
  equal(Unit().IsNull, nil)
  equal(Unit.Nothing, nil)
  equal(F.Vec3().w, nil)
  equal(Unit()[1], nil)
end)

test('long names, built at run time too, and names beyond ASCII', function()
  local unit, ending = Unit(), 'WhoseNameIsLongerThanTheFortyBytesThatLuaInterns'
  unit['aField' .. ending] = 5
  equal(unit.aFieldWhoseNameIsLongerThanTheFortyBytesThatLuaInterns, 5)
  equal(unit['AMethod' .. ending](unit), 2)
  equal(unit['等级'], 3)
end)

test('a name with more after a NUL is another name', function()
  equal(Unit()['hp\0x'], nil)
end)

test('members are inherited, static ones too', function()
  local unit = Unit()
  unit.id, Unit.Population = 4, 8
  returns({ 4, 8, 'animals' }, unit.id, F.Actor.Population, Unit.Kingdom())
end)

test('an object shows the members of its run-time type', function()
  local actor = Unit.SpawnActor()
  returns({ 10, 'unit', 1 }, actor.hp, actor.Kind, actor:Rank())
end)

test('a virtual method taken from a base still dispatches', function()
  equal(F.Actor().Rank(Unit()), 1)
end)

test('a new member hides its namesake, and overloads span the hierarchy', function()
  equal(Unit():Title(), "unit's title")
  equal(F.Actor():Title(), "actor's title")
  equal(Unit():Greet(), 'hello')
  equal(Unit():Greet('you'), 'hello you')
end)

test("System.Object's methods work, and tostring starts with ToString", function()
  local unit = Unit('ann')
  equal(unit:ToString(), 'Unit ann')
  equal(unit:GetType(), typeof(Unit))
  equal(unit:Equals(unit), true)
  equal(unit:Equals(nil), false)
  equal(tostring(unit):sub(1, 8), 'Unit ann')
end)

test('explicit interface members are reached', function()
  local spy = F.Spy()
  spy.Count = 4
  equal(spy:Next(), 5)
  equal(spy.Count, 5)
  equal(F.Spy.Undercover().Name, 'agent')
end)

test('a public member wins over an explicit one', function()
  equal(F.Spy().Name, 'public')
end)

test('private members are hidden', function()
  local vault = F.SealedVault()
  equal(vault.gold, nil)
  equal(vault.Withdraw, nil)
  fails(function() vault.gold = 0 end, "no member 'gold'")
end)

harness.test_once('private members open on request, after the type was used', function()
  local vault = F.Vault()
  equal(vault.gold, nil)
  xlua.private_accessible(F.Vault)
  vault.gold, vault.Motto, F.Vault.opened = 50, 'ours', 5
  returns({ 40, 40, 'ours', 5 }, vault:Withdraw(10), vault.Gold, vault.Motto, F.Vault.Opened())
end)

test('members are reached from library functions and under debug hooks', function()
  local unit = Unit()
  equal(('$name $hp'):gsub('%$(%w+)', setmetatable({}, { __index = unit })), 'archer 10')
  debug.sethook(function() end, 'crl')
  unit.Level = unit.hp + 1
  debug.sethook()
  equal(unit.Level, 11)
end)

test('a table inherits members through __index and __newindex', function()
  local unit = Unit()
  local front = setmetatable({}, { __index = unit, __newindex = unit })
  front.hp = 4
  returns({ 4, 4 }, front.hp, unit.hp)
end)

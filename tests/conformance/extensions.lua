-- Extension methods, which need no attribute.
local engine = require 'engine'
local harness = require 'harness'
local test, equal = harness.test, harness.equal
local F = CS.Fixtures

test('an extension of a base class serves the derived one', function()
  equal(F.Actor():DoubleRank(), 0)
  equal(F.Unit():DoubleRank(), 2)
end)

test('an extension of an interface serves every implementer', function()
  equal(F.Puppy():Shout(), 'REX!')
  equal(F.Spy():Shout('?'), 'EXPLICIT?')
end)

test('the extension of the nearest type wins', function()
  equal(F.Actor():Badge(), 'actor')
  equal(F.Unit():Badge(), 'unit')
end)

test("a type's own method wins", function()
  equal(F.Unit():Rank(), 1)
end)

test('structs and enums are extended', function()
  equal(F.Vec3(1, 2, 3):Flat(), F.Vec3(1, 0, 3))
  equal(F.Team.Red:IsPlaying(), true)
end)

test('generic extensions infer from the receiver', function()
  local shelf, unit = F.Shelf(), F.Unit()
  equal(shelf.list:Second(), 20)
  equal(shelf.numbers:Second(), 20)
  equal(unit:WithId(5), unit)
  equal(unit.id, 5)
end)

test('other types do not show them', function()
  equal(F.Transform().DoubleRank, nil)
  equal(F.Transform().Second, nil)
end)

test('they remain static methods too', function()
  equal(F.Extensions.Rank(F.Unit()), -1)
end)

engine.needs 'hidden extensions' ('a call reaches an extension that a property hides', function()
  local list = F.Shelf().list
  for _ = 1, 2 do
    equal(list.Count, 3)
    equal(list:Count(function(item) return item > 10 end), 2)
  end
end)

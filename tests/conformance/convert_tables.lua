-- Lua tables into arrays, lists and dictionaries.
local harness = require 'harness'
local test, equal = harness.test, harness.equal
local conversion = require 'conversion'
local F, System = CS.Fixtures, CS.System
local List, Dictionary = System.Collections.Generic.List, System.Collections.Generic.Dictionary

local function array_of(class)
  return typeof(class):MakeArrayType()
end

local shelf, spoiled = F.Shelf(), {}
for i = 1, 4321 do spoiled[i] = i < 4321 and 0 or 'abc' end

for _, row in ipairs({
  { 'int[]', array_of(System.Int32), shelf.numbers },
  { 'List<int>', List(System.Int32), shelf.list },
}) do
  local name, class, instance = table.unpack(row)
  local sequence = conversion(name, class)
  sequence.takes(instance, '[10, 20, 30]')
  sequence.takes({ 1, 2.0, '3' }, '[1, 2, 3]')
  sequence.takes({}, '[]')
  sequence.takes(nil, 'null')
  sequence.refuses(spoiled, '4321', 'int expected', "string 'abc'")
  sequence.refuses({ named = 1 }, 'named')
  sequence.refuses(5, name .. ' expected', 'number')
  sequence.refuses(shelf.words, name .. ' expected', 'string[]')
  sequence.gives(instance)
end

conversion('string[]', array_of(System.String)).takes({ 'a', 2 }, '["a", "2"]')
conversion('object[]', array_of(System.Object)).takes({ 1, 'a', true, F.Team.Red }, '[1, "a", True, Red]')
conversion('Vec3[]', array_of(F.Vec3)).takes({ { x = 1 }, F.Vec3(4, 5, 6) }, '[(1, 0, 0), (4, 5, 6)]')
conversion('List<Label>', List(F.Label)).takes({ { text = 'a' }, F.Label('b', 2) }, '[a x0, b x2]')
conversion('int[][]', array_of(System.Int32):MakeArrayType()).takes({ { 1 }, {}, { 2, 3 } },
  '[[1], [], [2, 3]]')

local prices = conversion('Dictionary<string, int>', Dictionary(System.String, System.Int32))
prices.takes(shelf.prices, '{"Count": 99, "pear": 3}')
prices.takes({ fig = 1, plum = 2 }, '{"fig": 1, "plum": 2}')
prices.takes({ [7] = 1 }, '{"7": 1}')
prices.takes({}, '{}')
prices.takes(nil, 'null')
prices.refuses({ fig = 1, plum = 1.5 }, 'plum', 'int expected', 'fraction')
prices.refuses({ [true] = 1 }, 'string expected', 'boolean')
prices.gives(shelf.prices)

conversion('Dictionary<Team, List<int>>', Dictionary(F.Team, List(System.Int32)))
  .takes({ Red = { 1 }, [F.Team.Blue] = { 2, 3 } }, '{Blue: [2, 3], Red: [1]}')

test('a table is copied', function()
  local target, numbers = F.Shelf(), { 1, 2 }
  target.list = numbers
  numbers[1] = 9
  equal(target:Show('list'), '[1, 2]')
end)

test('a table that appears twice is not a cycle', function()
  local target, row = F.Shelf(), { 1 }
  target.jagged = { row, row }
  equal(target:Show('jagged'), '[[1], [1]]')
end)

test('a large table arrives whole', function()
  local target, numbers, words = F.Shelf(), {}, {}
  local count = harness.many(50000)
  for i = 1, count do numbers[i], words[i] = i, 'word' .. i end
  target.numbers, target.words = numbers, words
  equal(F.Shelf.Total(target.numbers), math.floor(count * (count + 1) / 2))
  equal(target.words[count - 1], 'word' .. count)
end)

test('two tables of any size go in one call', function()
  for _, size in ipairs({ 1, 8, 30, harness.many(5000, 40), 2 }) do
    local names, index = {}, {}
    for i = 1, size do names[i], index['k' .. i] = 'n' .. i, 'v' .. i end
    equal(F.Shelf.Pair(names, index), ('%d n%d %d v1'):format(size, size, size))
  end
end)

test("a collection's own code cannot spoil a later argument", function()
  local names
  F.MeddlingList.OnAdd = function()
    names[1] = nil
    collectgarbage()
    F.Shelf.Pair({ ('z'):rep(300) }, { k1 = 'z' })
  end
  for _ = 1, 3 do
    names = { ('a'):rep(300) }
    local result = F.Shelf.Meddle({ 1 }, names)
    equal(result, '1 ' .. ('a'):rep(300))
  end
  F.MeddlingList.OnAdd = nil
end)

harness.test_once('a static initializer that calls Lua cannot spoil an argument', function()
  local numbers, names = {}, {}
  for i = 1, 200 do numbers[i], names[i] = i, 'z' end
  F.MeddlingList.OnAdd = function() F.Shelf.Pair(names, { k1 = 'z' }) end
  F.MeddlingList.OnAdd()
  F.Shelf.Total(numbers)
  F.MeddlingStatics.Numbers = numbers
  F.MeddlingList.OnAdd = nil
  equal(F.Shelf.Total(F.MeddlingStatics.Numbers), 20100)
end)

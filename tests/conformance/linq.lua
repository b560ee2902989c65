-- LINQ adds and compares what Lua functions return as Lua would.
local engine = require 'engine'
local harness = require 'harness'
local test, equal, fails = harness.test, harness.equal, harness.fails
local F, System = CS.Fixtures, CS.System
local Enumerable = System.Linq.Enumerable

local function same(value) return value end
local function half(n) return n / 2 end

-- A sequence of objects. Its size is that of the list.
local function objects(values)
  return Enumerable.Range(1, #values):Select(function(i) return values[i] end)
end

local function joined(sequence)
  local texts = {}
  for _, each in pairs(sequence:ToList()) do texts[#texts + 1] = tostring(each) end
  return table.concat(texts, ' ')
end

test('a sum of integers is an integer, and one with a float is a float', function()
  local list = F.Shelf().list
  for _ = 1, 2 do
    equal(list:Sum(same), 60)
    equal(list:Sum(function(n) return n / 8 end), 7.5)
    equal(list:Sum(function(n) return n == 10 and 0.5 or n end), 50.5)
  end
  equal(Enumerable.Sum(list, same), 60)
  equal(Enumerable.Sum({ 1, 2 }, same), 3)
  equal(list:Select(same):Sum(), 60)
  equal(objects({ 1, 0.5 }):Sum(), 1.5)
  equal(objects({}):Sum(), 0)
  equal(list:Sum(), 60)
end)

test('a sum keeps all 64 bits, and does not wrap around', function()
  equal(objects({ math.maxinteger - 2, 1 }):Sum(same), math.maxinteger - 1)
  fails(function() objects({ math.maxinteger, 1 }):Sum() end, 'OverflowException')
end)

test('a sum takes decimals, and the numbers of C#', function()
  local tenth = tidelock.box(System.Decimal, '0.1')
  equal(tostring(objects({ tenth, tenth, tenth, 1 }):Sum()), '1.3')
  equal(tostring(objects({ tenth, 1 }):Average(same)), '0.55')
  equal(objects({ tidelock.box(System.Int32, 1), tidelock.box(System.Single, 0.5) }):Sum(), 1.5)
end)

test('an average is not rounded, and needs an element', function()
  equal(Enumerable.Range(1, 4):Average(same), 2.5)
  equal(Enumerable.Range(1, 4):Select(half):Average(), 1.25)
  fails(function() objects({}):Average(same) end, 'no elements')
end)

test('what is no number is refused', function()
  local list = F.Shelf().list
  fails(function() list:Sum(function(n) return n < 20 and n or nil end) end, 'element #2', 'got nil')
  fails(function() list:Average(function() return true end) end, 'element #1', 'Boolean')
  fails(function() list:Sum(function() return '1' end) end, 'string')
  fails(function() objects({ 1, '2' }):Sum() end, 'element #2', 'String')
end)

test("a game's own overload still wins", function()
  equal(F.Shelf().words:Sum(function() return 1 end), 'own 1')
end)

test('integers and floats are ordered together', function()
  local mixed = objects({ 3, 0.5, 2.5, 1 })
  local function none() return 0 end
  equal(joined(mixed:OrderBy(same)), '0.5 1 2.5 3')
  equal(joined(mixed:OrderByDescending(same)), '3 2.5 1 0.5')
  equal(joined(mixed:OrderBy(none):ThenBy(same)), '0.5 1 2.5 3')
  equal(joined(mixed:OrderBy(none):ThenByDescending(same)), '3 2.5 1 0.5')
  harness.returns({ 0.5, 3, 0.5, 3 }, mixed:Min(), mixed:Max(), mixed:Min(same), mixed:Max(same))
  equal(objects({}):Max(same), nil)
  -- Mono has none of these.
  if Enumerable.MinBy then harness.returns({ 0.5, 3 }, mixed:MinBy(same), mixed:MaxBy(same)) end
  if Enumerable.Order then
    equal(joined(mixed:Order()), '0.5 1 2.5 3')
    equal(joined(mixed:OrderDescending()), '3 2.5 1 0.5')
  end
end)

engine.needs 'whole floats' ('an integer and a float are compared exactly', function()
  local limit = math.tointeger(2 ^ 53)
  equal(objects({ 2 ^ 53, limit + 1 }):Max(), limit + 1)
  equal(objects({ math.maxinteger, 2 ^ 63 }):Max(), 2 ^ 63)
  equal(objects({ 2 ^ 63, math.maxinteger }):Min(), math.maxinteger)
end)

test('other keys are ordered as before', function()
  equal(joined(objects({ 'b', 'a' }):OrderBy(same)), 'a b')
  fails(function() objects({ 1, 'a' }):Max(same) end, 'ArgumentException')
end)

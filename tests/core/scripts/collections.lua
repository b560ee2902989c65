-- Tables that are copied into collections and objects.
local harness = require 'harness'
local test, equal, returns, fails = harness.test, harness.equal, harness.returns, harness.fails
local F = CS.Fixtures
local Echo = F.Echo

test('arrays', function()
  local numbers = Echo['int[]']({ 1, 2, 3 })
  numbers[0] = 10
  local total = 0
  for _, number in pairs(numbers) do total = total + number end
  returns({ 15, 3, numbers }, total, #numbers, Echo['Span<int>'](numbers))
  equal(Echo['byte[]']({ 65, 0 }), 'A\0')
  fails(function() return numbers[3] end, 'IndexOutOfRange')
end)

test('nested tables', function()
  equal(Echo['int[][]']({ {}, { 1, 2 } })[1][1], 2)
  local units = Echo['List<Unit>']({ { name = 'a', target = { position = { y = 2 } } }, F.Hero(4) })
  returns({ 2.0, 4 }, units[0].target.position.y, units[1].hp)
  fails(function() Echo['int[][]']({ {}, { 1, 'x' } }) end, 'at key [2][2]')
end)

test('dictionaries', function()
  local inner = {}
  local map = Echo.Map({ a = 1, b = 'two', c = inner, d = print, [5] = F.Vec(1, 2, 3) })
  returns({ 5, 'two', inner, print, 3.0 }, #map, map.b, map.c, map.d, map['5'].z)
  equal(map.missing, nil)
end)

test('elements that exist only while they are copied', function()
  local lazy = setmetatable({}, {
    __len = function() return 6 end,
    __index = function(_, i)
      collectgarbage()
      if type(i) == 'number' then return i % 2 == 0 and F.Unit(i) or ('x'):rep(50) .. i end
    end,
  })
  local objects = Echo['object[]'](lazy)
  returns({ ('x'):rep(50) .. 1, 2, 6 }, objects[0], objects[1].hp, objects[5].hp)
end)

test('a table that holds itself is refused', function()
  local unit = {}
  unit.target = unit
  fails(function() Echo.Unit(unit) end, 'nested')
end)

test('an object that is released while its frame is filled is refused', function()
  local unit = F.Unit()
  local lazy = setmetatable({}, { __len = function() xlua.release(unit); harness.collect(); return 0 end })
  fails(function() F.Calls.Mix(unit, nil, lazy) end, 'Unit', 'released')
end)

test('a struct that changes while its frame is filled arrives', function()
  local label = Echo.Label('sign')
  local lazy = setmetatable({}, { __len = function()
    F.Calls.Refs(nil, {}, label)
    harness.collect()
    return 0
  end })
  equal(F.Calls.Mix(label, nil, lazy).text, 'sign')
end)

test('what the host left unread in a frame is let go', function()
  local held = setmetatable({}, { __mode = 'v' })
  fails(function()
    local value = {}
    held[1] = value
    F.Calls.Mix(nil, { 'one', ['1'] = 'one again' }, nil, value)
  end, 'already been added')
  harness.collect()
  equal(held[1], nil)
end)

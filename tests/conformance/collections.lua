-- Indexers, lengths and enumeration.
local engine = require 'engine'
local harness = require 'harness'
local test, equal, returns, fails = harness.test, harness.equal, harness.returns, harness.fails
local F = CS.Fixtures

local function walk(enumerable)
  local seen = {}
  for key, value in pairs(enumerable) do table.insert(seen, ('%s=%s'):format(key, value)) end
  return table.concat(seen, ' ')
end

test('a list is a live view', function()
  local shelf = F.Shelf()
  local list = shelf.list
  list[0] = 1
  list:Add(40)
  equal(shelf:Show('list'), '[1, 20, 30, 40]')
  returns({ 40, 4, 4 }, list[3], list.Count, #list)
  fails(function() local _ = list[4] end, 'ArgumentOutOfRangeException')
end)

test('# counts any collection', function()
  local shelf = F.Shelf()
  returns({ 2, 1, 1 }, #shelf.prices, #shelf.set, #shelf.untyped)
  fails(function() local _ = #F.Unit() end, 'Unit')
end)

test('a string key is a member first, then an entry', function()
  local prices = F.Shelf().prices
  returns({ 3, 2, 99 }, prices['pear'], prices['Count'], prices:get_Item('Count'))
  prices['fig'] = 4
  prices:set_Item('Count', 5)
  returns({ 4, 3, 5 }, prices.fig, prices.Count, prices:get_Item('Count'))
end)

test('an entry never hides a method or goes stale', function()
  local prices = F.Shelf().prices
  prices:set_Item('Add', 1)
  prices:Add('fig', 4)
  equal(prices.fig, 4)
  prices.fig = 5
  equal(prices.fig, 5)
end)

test('a missing entry', function()
  local prices = F.Shelf().prices
  equal(prices.IsNull, nil)
  returns({ false, 0 }, prices:TryGetValue('fig'))
  fails(function() prices:get_Item('fig') end, 'KeyNotFoundException')
end)

test('keys may be of any type', function()
  local shelf, board = F.Shelf(), F.Board()
  equal(shelf.captains[F.Team.Red], 'ann')
  equal(shelf.untyped.key, 'value')
  equal(board[1], 'int 1')
  equal(board['1'], 'string 1')
  equal(board[F.Vec3(1, 2, 3)], 'point (1, 2, 3)')
  equal(board[F.Unit('ann')], 'unit ann')
  board[2] = 'a'
  equal(board.written, 'int 2 = a')
  board.corner = 'b'
  equal(board.written, 'string corner = b')
end)

test('an indexer with two keys uses get_Item and set_Item', function()
  local board = F.Board()
  equal(board:get_Item(1, 2), 'cell 1,2')
  board:set_Item(1, 2, 'x')
  equal(board.written, 'cell 1,2 = x')
end)

test('an indexer may have another name and no setter', function()
  local row = F.Row()
  equal(row[4], 8)
  fails(function() row[4] = 1 end, 'Row')
end)

test('pairs gives an index from 0 and the value', function()
  local shelf = F.Shelf()
  equal(walk(shelf.numbers), '0=10 1=20 2=30')
  equal(walk(shelf.list), '0=10 1=20 2=30')
  equal(walk(shelf.set), '0=5')
  equal(walk(shelf.grid), '0=1 1=2 2=3 3=4 4=5 5=6')
  equal(walk(F.Shelf.CountTo(2)), '0=1 1=2')
  equal(walk(F.Shelf.CountTo(0)), '')
end)

test('pairs goes on past null', function()
  equal(walk(F.Shelf().words), '0=a 1=nil 2=c')
end)

test('pairs over a dictionary gives key and value', function()
  local shelf = F.Shelf()
  equal(walk(shelf.prices), 'pear=3 Count=99')
  equal(walk(shelf.captains), 'Red: 1=ann')
  equal(walk(shelf.untyped), 'key=value')
  equal(walk(shelf.prices.Keys), '0=pear 1=Count')
end)

test('pairs is lazy and nests', function()
  local list, total = F.Shelf().list, 0
  for _, round in pairs(F.Shelf.CountTo(2147483647)) do
    if round > 2 then break end
    for _, a in pairs(list) do
      for _, b in pairs(list) do total = total + a * b end
    end
  end
  equal(total, 2 * 60 * 60)
end)

test('an enumerator is disposed once, at its end, however it is stepped', function()
  local looped, stepped = F.CountedSequence(), F.CountedSequence()
  equal(walk(looped), '0=1 1=2')
  local step, cursor = pairs(stepped)
  for _ = 1, 5 do step(cursor) end
  returns({ 1, 1, 3 }, looped.disposals, stepped.disposals, stepped.Current)
end)

test('a loop over structs with references leaves no handle', function()
  -- The checked build asserts this as the environment closes.
  local labels = CS.System.Collections.Generic.List(F.Label)({ { text = 'a' } })
  for _, label in pairs(labels) do equal(label.text, 'a') end
end)

test('a fault while enumerating is a Lua error', function()
  local list = F.Shelf().list
  fails(function() walk(F.Shelf.BreakAfterOne()) end, 'InvalidOperationException', 'sequence broke')
  fails(function() for _ in pairs(list) do list:Add(1) end end, 'InvalidOperationException')
end)

test('pairs refuses what is not enumerable', function()
  fails(function() walk(F.Unit()) end, 'Unit')
end)

engine.needs 'table functions on C# values' ('ipairs and the table library use the indexer', function()
  local row, total = F.Row(), 0
  for index, value in ipairs(row) do
    total = total + value
    if index == 50 then break end
  end
  equal(total, 50 * 51)
  equal(table.concat(F.Shelf().numbers, ' ', 0, 2), '10 20 30')
  returns({ 10, 20, 30 }, table.unpack(F.Shelf().list, 0, 2))
end)

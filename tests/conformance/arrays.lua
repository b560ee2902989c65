-- Arrays of any rank, indexed from 0.
local harness = require 'harness'
local test, equal, returns, fails = harness.test, harness.equal, harness.returns, harness.fails
local F = CS.Fixtures

test('an array is a live view', function()
  local shelf = F.Shelf()
  local numbers = shelf.numbers
  returns({ 10, 30, 3, 3 }, numbers[0], numbers[2], numbers.Length, #numbers)
  numbers[1] = 5
  equal(shelf:Show('numbers'), '[10, 5, 30]')
end)

test('an index may be a whole float', function()
  equal(F.Shelf().numbers[4 / 2], 30)
end)

test('an index outside the array is an error', function()
  local shelf = F.Shelf()
  local numbers = shelf.numbers
  for _, index in ipairs({ -1, 3, 0x100000000, 0.5 }) do
    fails(function() local _ = numbers[index] end)
    fails(function() numbers[index] = 1 end)
  end
  equal(shelf:Show('numbers'), '[10, 20, 30]')
end)

test('null elements are nil', function()
  local shelf = F.Shelf()
  equal(shelf.words[1], nil)
  shelf.words[0] = nil
  equal(shelf:Show('words'), '[null, null, "c"]')
end)

test('an array checks elements against its run-time type', function()
  local units = F.Shelf().units
  units[0] = F.Unit('ann')
  fails(function() units[0] = F.Actor() end, 'Unit expected', 'Actor')
  equal(units[0].name, 'ann')
end)

test('jagged arrays', function()
  local shelf = F.Shelf()
  shelf.jagged[1][0] = 9
  equal(shelf:Show('jagged'), '[[1], [9, 3]]')
end)

test('higher ranks use Get and Set', function()
  local shelf = F.Shelf()
  local grid, cube = shelf.grid, shelf.cube
  grid:Set(0, 1, 9)
  cube:Set(1, 0, 1, 'x')
  returns({ 9, 6, 'x' }, grid:Get(0, 1), grid:Get(1, 2), cube:Get(1, 0, 1))
  returns({ 2, 3 }, grid.Rank, grid:GetLength(1))
  equal(shelf:Show('grid'), '[1, 9, 3, 4, 5, 6]')
  fails(function() grid:Get(2, 0) end, 'IndexOutOfRangeException')
  fails(function() grid:Set(0, 0, 1.5) end, 'int expected', 'fraction')
end)

test('Array.CreateInstance makes a usable array', function()
  local points = CS.System.Array.CreateInstance(typeof(F.Vec3), 2)
  points[1] = F.Vec3(1, 2, 3)
  equal(F.Text.Of(points), '[(0, 0, 0), (1, 2, 3)]')
end)

-- A member that cannot be bound says why, and never spoils its type.
local harness = require 'harness'
local test, equal, returns, fails = harness.test, harness.equal, harness.returns, harness.fails
local contains = harness.contains
local Awkward = CS.Fixtures.Awkward

test('ordinary members work', function()
  local awkward = Awkward()
  returns({ 1, 2 }, awkward.plain, awkward:Plain())
end)

test('an in parameter with a default, and a span, work', function()
  local awkward = Awkward()
  returns({ 3 }, awkward:Step(1))
  returns({ 6 }, awkward:Step(1, 5))
  equal(awkward:Count('four'), 4)
end)

test('an overload is chosen from beside ones that cannot be bound', function()
  equal(Awkward():Write('text'), 'string')
end)

test('a ref struct is refused on use', function()
  local awkward = Awkward()
  fails(function() awkward:Open() end, 'Awkward.Open', 'cannot be used from Lua', 'Cursor')
  fails(function() awkward:Seek({}) end, 'Awkward.Seek', 'cannot be used from Lua', 'Cursor')
  fails(function() local _ = awkward.Position end, 'Awkward.Position', 'cannot be used from Lua')
  equal(awkward:Plain(), 2)
end)

test('a ref result gives its value, or is refused with a reason', function()
  local ok, result = pcall(function() return (Awkward():Reference()) end)
  if ok then equal(result, 1) else contains(result, 'Awkward.Reference', 'cannot be used from Lua') end
end)

test('a pointer is never made from text', function()
  fails(function() Awkward():Peek('abc') end, 'Awkward.Peek')
  fails(function() Awkward().address = 'abc' end, 'Awkward.address')
end)

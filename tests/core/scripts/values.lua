-- Numbers, enums and structs.
local harness = require 'harness'
local test, equal, returns, fails = harness.test, harness.equal, harness.returns, harness.fails
local F = CS.Fixtures
local Echo = F.Echo

test('integers keep to their ranges', function()
  local ranges = { sbyte = { -128, 127 }, byte = { 0, 255 }, short = { -32768, 32767 },
    ushort = { 0, 65535 }, int = { -2147483648, 2147483647 }, uint = { 0, 4294967295 } }
  for name, range in pairs(ranges) do
    returns(range, Echo[name](range[1]), Echo[name](range[2]))
    fails(function() Echo[name](range[1] - 1) end, name .. ' expected')
    fails(function() Echo[name](range[2] + 1) end, name .. ' expected')
  end
  fails(function() Echo.int(1.5) end, 'int expected')
end)

test('other numbers', function()
  returns({ 0.5, 0.1, '1.10' }, Echo.float(0.5), Echo.double(0.1), tostring(Echo.decimal('1.10')))
  fails(function() Echo.float(1e39) end, 'float expected')
  equal(F.Calls.TypeOf(tidelock.box(CS.System.Int16, 1)), 'short')
  returns({ 1, nil, n = 2 }, Echo['int?'](1), Echo['int?'](nil))
end)

test('an enum value is one userdata', function()
  local names = { [F.Team.Blue] = 'blue' }
  returns({ 'blue', 'blue', 'blue' }, names[Echo.Team(1)], names[Echo.Team('Blue')],
    names[Echo.object(F.Team.Blue)])
  equal(rawequal(Echo.Team(-7), F.Team.__CastFrom(-7)), true)
  fails(function() Echo.Team('Green') end, 'names no member')
end)

test('a plain struct is copied', function()
  local unit, point = F.Unit(), F.Vec(1, 2, 3)
  unit.position = point + point
  point:Shift({ x = 4 })
  returns({ 5.0, 2.0, 6.0 }, point.x, unit.position.x, Echo.object(unit.position).z)
  fails(function() unit.position.x = 1 end, 'temporary copy')
end)

test('a struct of an odd size', function()
  local color = Echo.object(Echo.Rgb({ r = 1, b = 255 }))
  color.g = 2
  returns({ 1, 2, 255 }, color.r, color.g, color.b)
end)

test('a struct with references is copied', function()
  local label = Echo.Label('old')
  local copy = Echo['Label?'](label)
  copy.text = 'new'
  returns({ 'old', 'new' }, label.text, copy.text)
end)

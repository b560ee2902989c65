-- What an error says about a mistake in a script.
local engine = require 'engine'
local harness = require 'harness'
local test, equal, fails, lacks = harness.test, harness.equal, harness.fails, harness.lacks
local F = CS.Fixtures
local Unit = F.Unit

test('a bad argument names the member, the position and both types', function()
  local unit = Unit()
  fails(function() unit:Add(1, 'abc') end, "bad argument #2 to 'Unit.Add'", "int expected, got string 'abc'")
  fails(function() Unit.Max(1.5, 1) end, "bad argument #1 to 'Unit.Max'", 'number 1.5', 'it has a fraction')
  fails(function() unit:Targets(F.Shelf().list) end, '#1', 'Unit expected', 'List<int>')
  fails(function() F.Money('abc') end, '#1', 'Money', 'int expected')
  equal(unit:Add(1, 2), 3)
end)

test('a bad value names the member and both types', function()
  local unit = Unit()
  fails(function() unit.hp = nil end, "bad value for 'Unit.hp'", 'int expected, got nil')
  fails(function() Unit.Spawned = {} end, "bad value for 'Unit.Spawned'", 'int expected', 'table')
end)

test('a long value is cut short', function()
  local message = fails(function() Unit.Max(('x'):rep(100000), 1) end, 'int expected')
  equal(#message < 1000, true)
end)

test('the error is on the line that made it', function()
  for _, statement in ipairs({
    'unit:Add(1, nil)', 'unit.hp = nil', 'unit.Level = nil', 'unit.hpp = 1', 'Unit.Spawned = nil',
    'Unit(true)', 'point.x = nil', 'local _ = point + 1', 'local _ = faults.Fragile', 'faults:Throw("x")',
    'local _ = numbers[9]', engine.has 'errors for temporaries' and 'unit.velocity.x = 1' or nil,
  }) do
    local source = 'local Unit, unit, point, faults, numbers = ...\n\n' .. statement .. '\nlocal _ = 1'
    local script = assert(load(source, '@game.lua'))
    local message = fails(function() script(Unit, Unit(), F.Vec3(), F.Faults(), F.Shelf().numbers) end)
    equal(statement .. ' ' .. message:sub(1, 12), statement .. ' game.lua:3: ')
  end
end)

test("an instance method called with '.'", function()
  local unit = Unit()
  fails(function() unit.Add(1, 2) end, 'Unit.Add', "use ':'")
  fails(function() unit.Tick() end, 'Unit.Tick', "use ':'")
  fails(function() unit.Hit(F.Vec3()) end, 'Unit.Hit', "use ':'")
  fails(function() unit.Damaged('+', print) end, 'Unit.Damaged', "use ':'")
  fails(function() F.Vec3().Grow(2) end, 'Vec3.Grow', "use ':'")
end)

test("a static method called with ':'", function()
  fails(function() Unit:Max(1, 2) end, 'Unit.Max', "use '.'")
  fails(function() Unit:Describe(1) end, 'Unit.Describe', "use '.'")
  fails(function() F.NarrowFirst:Of(1) end, 'NarrowFirst.Of', "use '.'")
end)

test("a type's own table is fine where no parameter or a Type is wanted", function()
  equal(Unit:Answer(), 42)
  equal(Unit.NameOf(Unit), 'Unit')
end)

test('a receiver of the wrong type is refused', function()
  fails(function() Unit().Tick(F.Transform()) end, 'Unit.Tick', 'Transform')
  fails(function() F.Vec3().Grow(F.Size(), 2) end, 'Vec3.Grow', 'Size')
  fails(function() Unit().Tick(io.stdout) end, 'Unit.Tick')
end)

test('writing a missing member suggests the nearest', function()
  local unit, point = Unit(), F.Vec3()
  fails(function() unit.hpp = 1 end, "'Unit' has no member 'hpp'", "did you mean 'hp'?")
  fails(function() unit.level = 1 end, "did you mean 'Level'?")
  fails(function() Unit.Spawnd = 1 end, "no member 'Spawnd'", "did you mean 'Spawned'?")
  fails(function() point.X = 1 end, "'Vec3' has no member 'X'", "did you mean 'x'?")
end)

test('nothing is suggested when nothing is near', function()
  lacks(fails(function() Unit().qqqqzzzz = 1 end, "no member 'qqqqzzzz'"), 'did you mean')
end)

engine.needs 'hints in pcall' ('calling or indexing a missing member suggests the nearest', function()
  local unit = Unit()
  fails(function() unit:Tik() end, "'Unit' has no member 'Tik'", "did you mean 'Tick'?")
  fails(function() Unit.Maxx(1, 2) end, "'Unit' has no member 'Maxx'", "did you mean 'Max'?")
  fails(function() local _ = unit.transfrom.position end, "did you mean 'transform'?")
end)

test('using a missing type suggests the nearest', function()
  fails(function() F.Unitt() end, 'Unitt', 'did you mean', "Unit'?")
  fails(function() F.Unitt.Max(1, 2) end, 'Unitt', 'did you mean', "Unit'?")
end)

test('a probe leaves no hint on an unrelated error', function()
  local unit, plain = Unit(), {}
  local message = fails(function()
    if unit.hpp == nil then plain.missing() end
  end, 'missing')
  lacks(message, 'hpp')
end)

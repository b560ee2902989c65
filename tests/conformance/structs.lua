-- Structs are values, with or without references inside.
local harness = require 'harness'
local test, equal, returns, fails = harness.test, harness.equal, harness.returns, harness.fails
local F = CS.Fixtures
local Vec3, Label = F.Vec3, F.Label

test('a struct is made with or without arguments', function()
  equal(type(Vec3()), 'userdata')
  equal(Vec3():ToString(), '(0, 0, 0)')
  equal(Vec3(1, 2, 3):ToString(), '(1, 2, 3)')
  equal(Label().text, nil)
end)

test('fields, properties and methods act on the value in place', function()
  local point = Vec3(1, 2, 3)
  point.x, point.Height = 4, 5
  point:Grow(2)
  returns({ 8.0, 10.0, 6.0, 24.0 }, point.x, point.y, point.z, point.Sum)
end)

test('a struct with references is changed in place too', function()
  local label = Label('a', 1)
  label.text = 'b'
  label:Use()
  equal(label:ToString(), 'b x2')
end)

test('reading makes a copy', function()
  local ship = F.Ship()
  local position, label, mark, cargo = ship.Pos, ship.label, ship.marks[0], ship.cargo
  position.x, label.uses, mark.x, cargo.x = 9, 9, 9, 9
  returns({ 0.0, 0, 1.0, 1.0 }, ship.Pos.x, ship.label.uses, ship.marks[0].x, ship.cargo.x)
end)

test('a boxed struct with references is copied in both directions', function()
  local ship, label = F.Ship(), Label('a', 1)
  ship.cargo = label
  label:Use()
  local cargo = ship.cargo
  cargo.uses = 9
  equal(ship.cargo.uses, 1)
end)

test('writing and passing make copies', function()
  local ship, point, label = F.Ship(), Vec3(1, 2, 3), Label('a', 1)
  ship.Pos, ship.label = point, label
  ship:Spoil(point, label)
  returns({ 1.0, 1 }, point.x, label.uses)
  point.x, label.uses = 9, 9
  returns({ 1.0, 1 }, ship.Pos.x, ship.label.uses)
end)

test('two Lua variables share one value', function()
  local p = Vec3()
  local q = p
  q.x = 1
  equal(p.x, 1.0)
end)

test('a static read-only struct cannot be changed through its copy', function()
  local up = Vec3.Up
  up.y = 9
  equal(Vec3.Up.y, 1.0)
end)

test('a struct inside a struct is copied', function()
  local segment = F.Segment()
  segment.to = Vec3(1, 2, 3)
  local to = segment.to
  to.x = 9
  equal(segment:ToString(), '(0, 0, 0)-(1, 2, 3)')
end)

test('fields of every size lie where the runtime put them', function()
  local packed = F.Packed()
  packed.tail, packed.weight, packed.team, packed.otherFlag = -2, 0.5, 'Blue', true
  packed.pointer, packed.small, packed.letter, packed.flag = 4096, 255, '中', true
  equal(packed:ToString(), 'True 中 255 4096 True Blue 0.5 -2')
  returns({ true, 0x4E2D, 255, true, F.Team.Blue, 0.5, -2 },
    packed.flag, packed.letter, packed.small, packed.otherFlag, packed.team, packed.weight, packed.tail)
end)

test('an explicit layout overlaps', function()
  local overlay = F.Overlay()
  overlay.number = 1
  equal(overlay.bits, 0x3F800000)
end)

test('field writes follow the rules of conversion', function()
  local packed, frozen = F.Packed(), F.Frozen(1)
  fails(function() packed.small = 300 end, 'Packed.small', 'byte expected', 'out of range')
  fails(function() packed.weight = nil end, 'Packed.weight', 'double expected', 'got nil')
  fails(function() packed.flag = 0 end, 'Packed.flag', 'bool expected')
  fails(function() frozen.value = 2 end, "'Frozen.value' is read-only")
end)

test('nil is not a struct', function()
  local ship = F.Ship()
  fails(function() ship.Pos = nil end, "bad value for 'Ship.Pos'", 'Vec3 expected', 'got nil')
end)

test('== uses the operator, or else Equals', function()
  equal(F.Angle(10) == F.Angle(370), true)
  equal(F.Angle(10) == F.Angle(11), false)
  equal(Vec3(1, 2, 3) == Vec3(1, 2, 3), true)
  equal(Vec3(1, 2, 3) == Vec3(1, 2, 4), false)
  equal(Label('a', 1) == Label('a', 1), true)
  equal(Label('a', 1) == Label('b', 1), false)
end)

test('== across types is false, never an error', function()
  equal(F.Angle(0) == F.Money(0), false)
  equal(F.Angle(0) == F.Unit(), false)
  equal(Vec3() == io.stdout, false)
end)

test("System.Object's methods work on a struct", function()
  equal(F.Size():GetType(), typeof(F.Size))
  equal(F.Size():Equals(F.Size()), true)
  equal(F.Angle(370):GetHashCode(), 10)
  equal(tostring(Vec3(1, 2, 3)):sub(1, 9), '(1, 2, 3)')
end)

test('a struct enumerator keeps its state', function()
  local cursor, seen = F.Shelf().list:GetEnumerator(), {}
  while #seen < 10 and cursor:MoveNext() do table.insert(seen, cursor.Current) end
  equal(table.concat(seen, ' '), '10 20 30')
end)

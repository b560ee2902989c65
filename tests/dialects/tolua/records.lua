-- Vectors, quaternions and colours on their way to and from C#.
local t = require 'harness'
local Ship = Harbour.Ship

t.test('a struct arrives as a new table of its class', function()
  local ship = Ship.New()
  for i = 1, 300 do
    ship.position, ship.velocity, ship.colour = Vector3(i, 2, 3), { x = 4, z = '6' }, Color(0.5, 0.25, 0)
    local position = ship.position
    position.y, position.extra = 9, i
    t.equal(ship.position, Vector3(i, 2, 3))
    t.equal(position, Vector3(i, 9, 3))
    t.equal(ship.velocity, Vector3(4, 0, 6))
    t.equal(ship.colour, Color(0.5, 0.25, 0, 1))
  end
  t.equal(getmetatable(ship.rotation), Quaternion)
end)

t.test('the class chooses the overload', function()
  local ship = Ship.New()
  for _ = 1, 2 do
    t.returns({ 'Vector2', 'Vector3', 'Quaternion', 'table' }, ship:Steer(Vector2.up), ship:Steer(Vector3.up),
      ship:Steer(Quaternion.identity), ship:Steer({ x = 1, y = 2 }))
  end
end)

t.test('vectors of other sizes convert, and wrong tables do not', function()
  local ship = Ship.New()
  ship.position = Vector2(1, 2)
  t.equal(ship.position, Vector3(1, 2, 0))
  t.fails(function() ship.position = Color.red end, 'Vector3 expected', 'another class')
  t.fails(function() ship.position = { 1, 2, 3 } end, 'names no member')
  t.fails(function() ship.position = Vector3(1, {}, 3) end, 'y', 'float expected')
  t.fails(function() ship.position = Vector3(1e300, 0, 0) end, 'out of range')
  t.fails(function() ship.position = nil end, 'Vector3 expected, got nil')
  t.equal(ship.position, Vector3(1, 2, 0))
end)

t.test('by reference, in collections and as nullables', function()
  local ship = Ship.New()
  t.equal(ship:Turn(Vector3.one), Vector3(2, 1, 1))
  t.equal(ship:Route({ Vector3.up, Vector2.one })[1], Vector3(1, 1, 0))
  t.equal(ship.target, nil)
  ship.target = Vector2.up
  t.equal(ship.target, Vector3.up)
  t.equal(Ray.New(Vector3.up, Vector3.one).origin, Vector3.one)
end)

t.test('a script declares a class for another struct', function()
  local Berth = {}
  t.fails(function() tolua.valuetype(UnityEngine.Rect, Berth, { 'x' }) end, 'just these fields')
  t.fails(function() tolua.valuetype(UnityEngine.Rect, Berth, { 'x', 'w' }) end, "no float field 'x'")
  t.fails(function() tolua.valuetype(UnityEngine.Rect, Berth, { 'x', 'x' }, { 'm_XMin', 'm_Width' }) end,
    'repeated')
  tolua.valuetype(UnityEngine.Rect, Berth, { 'x', 'w' }, { 'm_XMin', 'm_Width' })
  local ship = Ship.New()
  ship.berth = { x = ship.berth.w, w = 8 }
  t.returns({ Berth, true }, getmetatable(ship.berth), ship.berth.x == 3 and ship.berth.w == 8)
  t.fails(function() tolua.valuetype(Vector2, {}, { 'x', 'y' }) end, 'already reached Lua')
end)

t.test('layer masks', function()
  local ship = Ship.New()
  ship.mask = LayerMask.New(LayerMask.GetMask('UI', 'Default', 'UI', 'Nothing'))
  t.equal(ship.mask.value, 33)
  ship.mask = LayerMask.GetMask('Last')
  t.equal(ship.mask.value, -2147483648)
  t.equal(LayerMask.NameToLayer('Nothing'), nil)
end)

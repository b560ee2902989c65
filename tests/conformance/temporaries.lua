-- A write to a copy that nothing keeps is an error, never a lost write.
local engine = require 'engine'
local harness = require 'harness'
local test, equal, returns, fails = harness.test, harness.equal, harness.returns, harness.fails
local refusal = engine.needs 'errors for temporaries'
local F = CS.Fixtures

refusal('a write through a property or a field', function()
  local ship = F.Ship()
  fails(function() ship.Pos.x = 5 end, 'temporary')
  fails(function() ship.anchor.x = 5 end, 'temporary')
  fails(function() ship.Pos.Height = 5 end, 'temporary')
  fails(function() F.Ship.Home.x = 5 end, 'temporary')
  equal(ship.Pos.x, 0.0)
end)

refusal('a write through an element', function()
  local ship, index = F.Ship(), 0
  fails(function() ship.route[0].x = 5 end, 'temporary')
  fails(function() ship.route[index].x = 5 end, 'temporary')
  fails(function() ship.marks[0].x = 5 end, 'temporary')
end)

refusal('a write to a struct with references', function()
  local ship = F.Ship()
  fails(function() ship.label.uses = 5 end, 'temporary')
end)

refusal('a write to a struct inside a struct', function()
  local ship, segment = F.Ship(), F.Segment()
  fails(function() ship.Leg.to.x = 5 end, 'temporary')
  fails(function() segment.to.x = 5 end, 'temporary')
end)

refusal('a write whose value is computed, and a multiple assignment', function()
  local ship = F.Ship()
  fails(function() ship.Pos.x = ship.Pos.x + F.Unit.Max(1, 2) end, 'temporary')
  fails(function() ship.Pos.x, ship.Pos.y = 1, 2 end, 'temporary')
end)

test('a copy in a local is written', function()
  local ship = F.Ship()
  local position = ship.Pos
  position.x = 5
  ship.Pos = position
  equal(ship.Pos.x, 5.0)
end)

test('a copy in an upvalue or a parameter is written', function()
  local position = F.Ship().Pos
  local function move(point)
    position.x, point.y = 1, 2
  end
  move(position)
  equal(position, F.Vec3(1, 2, 0))
end)

test('a copy in a table or a global is written', function()
  local ship = F.Ship()
  local state = { position = ship.Pos, ship.Pos }
  state.position.x, state[1].x = 1, 2
  state.latest = ship.Pos
  state.latest.x = 3
  returns({ 1.0, 2.0, 3.0 }, state.position.x, state[1].x, state.latest.x)
  equal(load('kept = (...).Pos; kept.x = 4; return kept.x', 'global', 't', {})(ship), 4.0)
end)

test('a copy that a Lua function keeps and returns is written', function()
  local position = F.Ship().Pos
  local function get() return position end
  get().x = 5
  equal(position.x, 5.0)
end)

test('an object reached through a property is written', function()
  local unit = F.Unit()
  unit.transform.position = F.Vec3(1, 2, 3)
  equal(unit.transform.position.z, 3.0)
end)

refusal('a write to what a call, an operator or a choice gives', function()
  local ship, none = F.Ship(), nil
  fails(function() F.Vec3(1, 2, 3).x = 5 end, 'temporary')
  fails(function() ship.route:get_Item(0).x = 5 end, 'temporary')
  fails(function() (ship.Pos + ship.Pos).x = 5 end, 'temporary')
  fails(function(...) (none or ship.Pos).x = select('#', ...) end, 'temporary')
  fails(function() local fleet = { ship }; (ship.Pos or fleet[1].anchor).x = 5 end, 'temporary')
  fails(function() (none == nil and ship.Pos).x = 5 end, 'temporary')
  fails(function() local a = 1; ship.Pos.x, a = a, nil; return a end, 'temporary')
  fails(function() local other = ship; (other.Pos or other.anchor).x = 5 end, 'temporary')
end)

test('a copy that a choice has put in a table is written', function()
  local ship, state = F.Ship(), {}
  for turn = 1, 2 do
    state.position = ship.Pos or ship.anchor;
    (state.position or ship.Pos).x = turn
    equal(state.position.x, turn + 0.0)
  end
end)

test('a copy is written in stripped code', function()
  local move = load(string.dump(function(ship)
    local position = ship.Pos
    position.x = 5
    return position.x
  end, true))
  equal(move(F.Ship()), 5.0)
end)

-- LuaJIT compiles these loops, up to each call to C#.
refusal('hot code refuses and writes the same', function()
  local ship, state, refused, sum = F.Ship(), { position = F.Vec3() }, 0, 0
  local function poke(holder, key, value)
    local half = value * 0.5
    holder[key].x = half + half
  end
  local function poke_made(value) F.Vec3(value * 0.5, value + 1, 0).x = value end
  local count = harness.many(2000)
  for i = 1, count do
    local position = ship.Pos
    position.x = i
    state.position = ship.route:get_Item(0)
    poke(state, 'position', i)
    sum = sum + position.x - state.position.x
  end
  for i = 1, count do
    if not pcall(poke, ship, 'Pos', i) then refused = refused + 1 end
    if not pcall(poke_made, i) then refused = refused + 1 end
  end
  returns({ 0.0, 2 * count }, sum, refused)
end)

test('a kept copy is written by a function that has the address of its dead maker', function()
  local globals = { ship = F.Ship(), t = {} }
  globals.a = { t = globals.t }
  for _ = 1, 5 do
    load('t.pos = ship.Pos', '=chunk', 't', globals)()
    collectgarbage()
    load('a.t.pos.x = 1', '=chunk', 't', globals)()
    equal(globals.t.pos.x, 1.0)
    collectgarbage()
  end
end)

-- Overloads, parameters, callbacks and exceptions.
local harness = require 'harness'
local test, equal, returns, fails = harness.test, harness.equal, harness.returns, harness.fails
local F = CS.Fixtures
local Calls = F.Calls

test('overloads', function()
  local cases = { int = 1, long = 4294967296, double = 0.5, string = 'a', Unit = F.Unit(), Hero = F.Hero(),
    Team = F.Team.Red, ['int[]'] = { 1 }, ['string[]'] = { 'a' }, Vec = { x = 1 }, Func = print }
  for name, value in pairs(cases) do
    returns({ name, name }, Calls.Pick(value), Calls.Pick(value))
  end
  fails(function() Calls.Pick(true) end, 'no overload')
end)

test('optional parameters and params', function()
  returns({ 0, 3 }, Calls.Optional(), Calls.Optional(3))
  local list = {}
  local packed = Calls.Pack(1, 'two', list, nil, print)
  returns({ 0, 5, 'two', list }, #Calls.Pack(), #packed, packed[1], packed[2])
end)

test('ref parameters', function()
  local label = F.Echo.Label('sign')
  local first, point, changed, text = Calls.Refs(label, F.Vec(1, 2, 3), label, 'text')
  returns({ 'sign', 2.0, true, 'text' }, first.text, point.y, rawequal(changed, label), text)
end)

test('functions are delegates, and tables are interfaces', function()
  equal(Calls.Apply(function(text) return text .. '!' end, 'hi'), 'hi!')
  equal(Calls.Drive({ speed = 2, Move = function(self, steps) return self.speed * steps end }, 4), 8)
  local grid, unit = F.Split(function(point, ...) return { { ... } }, { hp = point.x } end)({ x = 3 }, 1, 2)
  returns({ 2, 3 }, grid[0][1], unit.hp)
end)

test('events', function()
  local unit = F.Unit(6)
  local function handler(struck) return struck.hp end
  unit:Hit('+', handler)
  harness.collect()
  equal(unit:Strike(), 6)
  unit:Hit('-', handler)
  equal(unit:Strike(), nil)
end)

test('a callback may move the stack, on any coroutine', function()
  local function deep(n) return n == 0 and 0 or deep(n - 1) + 1 end
  local function descend(n) return n == 0 and deep(100) or Calls.Apply(descend, n - 1) + 1 end
  returns({ 105, 105 }, descend(5), coroutine.wrap(descend)(5))
end)

test('errors cross in both directions', function()
  fails(function() Calls.Throw('thrown') end, 'thrown')
  fails(function() Calls.Apply(function() Calls.Throw('inner') end) end, 'inner')
  fails(function() Calls.Drive({ Move = function() return 'far' end }, 1) end, 'bad result #1')
  local raised = {}
  returns({ false, raised }, pcall(Calls.Apply, error, raised))
end)

test('the host reads and writes a table during a call', function()
  local entries, unit = {}, F.Unit()
  Calls.Set(entries, 'unit', unit)
  Calls.Set(entries, unit, 'text')
  returns({ unit, 'text' }, Calls.Get(entries, 'unit'), Calls.Get(entries, unit))
  fails(function() return Calls.Apply(function() error('inside') end) end, 'inside')
end)

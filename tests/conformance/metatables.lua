-- Scripts may change our metatables at any time, even after a member has been used many times.
local harness = require 'harness'
local test, equal = harness.test, harness.equal
local F = CS.Fixtures

local function with(metatable, event, handler, body)
  local usual = metatable[event]
  metatable[event] = handler
  local ok, problem = pcall(body)
  metatable[event] = usual
  assert(ok, problem)
end

test('a replaced __index is obeyed, and so is the restored one', function()
  local unit = F.Unit()
  local function read() return unit.id end
  local function call() return unit:Rank() end
  local id, rank = read(), call()
  for _ = 1, 3 do
    equal(read(), id)
    equal(call(), rank)
  end
  with(getmetatable(unit), '__index', { id = 'mine', Rank = function() return 'top' end }, function()
    equal(read(), 'mine')
    equal(call(), 'top')
  end)
  equal(read(), id)
  equal(call(), rank)
end)

test('a replaced __newindex, operator or __call is obeyed', function()
  local unit, v, written = F.Unit(), F.Vec3(1, 2, 3), nil
  local function write(id) unit.id = id end
  local function add() return v + v end
  local function make() return (F.Vec3(1, 2, 3)) end
  for i = 1, 3 do
    write(i)
    equal(add(), make() * 2)
  end
  with(getmetatable(unit), '__newindex', function(_, _, id) written = id end, function() write(9) end)
  equal(written, 9)
  equal(unit.id, 3)
  with(getmetatable(v), '__add', function() return 'sum' end, function() equal(add(), 'sum') end)
  with(getmetatable(F.Vec3), '__call', function() return 'new' end, function() equal(make(), 'new') end)
end)

test('a metatable that grows keeps working', function()
  local v = F.Vec3(1, 2, 3)
  local metatable = getmetatable(v)
  for i = 1, 200 do
    metatable['extra' .. i] = i
    equal(v.y, 2.0)
  end
  for i = 1, 200 do metatable['extra' .. i] = nil end
end)

test('an object that has lost its metatable has no members', function()
  local unit = F.Unit()
  local function read() return unit.id end
  for _ = 1, 3 do read() end
  debug.setmetatable(unit, nil)
  harness.fails(read, 'attempt to index')
end)

test('a wrapper is obeyed, under whichever key it keeps the usual metamethod', function()
  local Vec3, usual = F.Vec3, getmetatable(F.Vec3)
  local function make() return (Vec3(1, 2, 3)) end -- A tail call would take the ordinary path.
  local ignored = 0
  local ok, problem = pcall(function()
    for i = 1, harness.many(100) do
      setmetatable(Vec3, { __call = usual.__call, spare = true })
      make()
      setmetatable(Vec3, { ['usual' .. i] = usual.__call, __call = function() return 'wrapped' end })
      if make() ~= 'wrapped' then ignored = ignored + 1 end
    end
  end)
  setmetatable(Vec3, usual)
  assert(ok, problem)
  equal(ignored, 0)
end)

test('a metatable keeps an element that is cleared and written again', function()
  local metatable = getmetatable(F.Unit())
  for i = 1, 64 do metatable[i] = i end
  metatable[3] = nil
  metatable[3] = 'again'
  local seen = metatable[3]
  for i = 1, 64 do metatable[i] = nil end
  equal(seen, 'again')
end)

-- Calls between the languages from inside coroutines.
local harness = require 'harness'
local test, equal, returns, contains = harness.test, harness.equal, harness.returns, harness.contains
local F = CS.Fixtures

test('coroutines interleave calls into C#', function()
  local function counter(step)
    return coroutine.wrap(function()
      local unit = F.Unit()
      while true do
        unit.hp = unit:Add(unit.hp, step)
        coroutine.yield(unit.hp)
      end
    end)
  end
  local a, b = counter(1), counter(100)
  returns({ 11, 110, 12, 210 }, a(), b(), a(), b())
end)

test('a callback runs on the calling coroutine', function()
  coroutine.wrap(function()
    local inner
    F.Faults():Guard(function() inner = coroutine.running() end)
    equal(inner, (coroutine.running()))
  end)()
end)

test('a callback resumes another coroutine, which calls C#', function()
  local worker = coroutine.wrap(function(a, b)
    coroutine.yield(F.Delegates.Apply(function() return a + b end, 0, 0))
  end)
  equal(F.Delegates.Apply(worker, 1, 2), 3)
end)

test('a delegate outlives the coroutine that made it', function()
  local delegates = F.Delegates()
  coroutine.wrap(function()
    delegates.stored = function(value) return value + 1 end
    coroutine.yield()
  end)()
  harness.collect()
  equal(delegates:CallStored(1), 2)
end)

test('a yield across C# says so, and finally runs', function()
  local faults = F.Faults()
  local ok, message = coroutine.resume(coroutine.create(function()
    faults:Guard(function() coroutine.yield() end)
  end))
  equal(ok, false)
  contains(message, 'yield across', 'C#')
  equal(faults.finallyBlocks, 1)
end)

test('a coroutine yields after it has caught an exception', function()
  local step = coroutine.wrap(function()
    coroutine.yield((pcall(function() F.Faults():Throw('first') end)))
    return F.Unit.Max(1, 2)
  end)
  returns({ false, 2 }, step(), step())
end)

test('a loop over a C# collection yields', function()
  local step = coroutine.wrap(function()
    for _, value in pairs(F.Shelf().list) do coroutine.yield(value) end
  end)
  returns({ 10, 20, 30 }, step(), step(), step())
end)

-- The default engine has a shorter way to yield where it can. A first run and a later one differ in that.
local function yields_twice(body)
  local thread, seen = coroutine.create(function() return body() + body() end), {}
  for turn = 1, 3 do
    local ok, value = coroutine.resume(thread, 10 * turn)
    seen[turn] = ('%s %s'):format(ok, value)
  end
  return table.concat(seen, ', ') .. ', ' .. coroutine.status(thread)
end

local function pause() return (coroutine.yield('paused')) end

for place, body in pairs({
  ['a call'] = pause,
  ['a tail call'] = function() return coroutine.yield('paused') end,
  ['a tail call with varargs'] = function(...) return coroutine.yield('paused', ...) end,
  ['pcall'] = function() return select(2, pcall(pause)) end,
  ['a metamethod'] = function() return setmetatable({}, { __index = pause }).anything end,
  ['an iterator'] = function() for value in pause do return value end end, -- luacheck: ignore 512
  ['code after an error'] = function() return not pcall(error) and pause() end,
  ['pcall, before an error'] = function() return select(2, pcall(function() error({ pause() }) end))[1] end,
}) do
  test('a coroutine yields from ' .. place, function()
    equal(yields_twice(body), 'true paused, true paused, true 50, dead')
  end)
end

test('yields keep every value, and leave the coroutine as Lua would', function()
  local thread = coroutine.create(function(...)
    local function echo(...) return echo(coroutine.yield(...)) end
    echo(...)
  end)
  for _, count in ipairs({ 0, 1, 3, 0, 200, 2, 200, 1 }) do
    local values = {}
    for i = 1, count do values[i] = i end
    harness.returns({ true, table.unpack(values) }, coroutine.resume(thread, table.unpack(values)))
    equal(debug.getinfo(thread, 0, 'f').func, coroutine.yield)
    equal(coroutine.status(thread), 'suspended')
  end
end)

test('a thousand yields use up no depth, and a call from C# still cannot be yielded across', function()
  local step = coroutine.wrap(function()
    for i = 1, 1000 do pcall(coroutine.yield, i); coroutine.yield(i) end
    return pcall(CS.System.Action(function() coroutine.yield() end))
  end)
  for _ = 1, 2000 do step() end
  local ok, message = step()
  equal(ok, false)
  harness.contains(message, 'attempt to yield across')
end)

test('coroutine.yield may be a body or a __call', function()
  local echo = coroutine.wrap(coroutine.yield)
  returns({ 1, 2 }, echo(1, 2))
  returns({ 3 }, echo(3))
  local callable = setmetatable({}, { __call = coroutine.yield })
  local step = coroutine.wrap(function() return callable(callable(1)) end)
  returns({ callable, 1 }, step())
  returns({ callable, 2 }, step(2))
  returns({ 3 }, step(3))
end)

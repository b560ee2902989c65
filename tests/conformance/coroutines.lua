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

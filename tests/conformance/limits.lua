-- Nesting works far beyond real use, and past its limit gives a short error.
local harness = require 'harness'
local test, equal, returns, fails = harness.test, harness.equal, harness.returns, harness.fails
local contains = harness.contains
local F = CS.Fixtures

local function chain(length)
  local recipe
  for _ = 1, length do recipe = { cost = 1, next = recipe } end
  return recipe
end

local function descend(depth)
  if depth == 0 then return 0 end
  return F.Delegates.Apply(descend, depth - 1, 0) + 1
end

test('ninety nested calls', function()
  equal(descend(90), 90)
  equal(coroutine.wrap(descend)(90), 90)
end)

test('endless calls overflow with a readable message, and every finally runs', function()
  local faults, entered = F.Faults(), 0
  local function recurse()
    entered = entered + 1
    faults:Guard(recurse)
  end
  local ok, message = pcall(recurse)
  equal(ok, false)
  contains(message, 'stack overflow')
  equal(#message < 8192, true)
  -- The last call may have been refused before it reached C#.
  equal(entered - faults.finallyBlocks <= 1, true)
  equal(descend(90), 90)
end)

test('endless calls through fresh coroutines overflow too', function()
  local faults = F.Faults()
  local function recurse() faults:Guard(coroutine.wrap(recurse)) end
  local ok, message = pcall(recurse)
  equal(ok, false)
  contains(message, 'stack overflow')
end)

test('a property that re-enters Lua can be read without end', function()
  local host = F.ScriptHost(setmetatable({}, { __index = function() return F.Unit.Max(1, 0) end }))
  local total, turns = 0, harness.many(200000)
  for _ = 1, turns do total = total + host.Level end
  equal(total, turns)
end)

test('the stack may grow during a property read', function()
  local function deep(n) return n == 0 and 0 or deep(n - 1) + 1 end
  local depth = harness.many(10000)
  local host = F.ScriptHost(setmetatable({}, { __index = function() return deep(depth) end }))
  coroutine.wrap(function()
    local before, level, after = 'before', host.Level, 'after'
    returns({ 'before', depth, 'after' }, before, level, after)
  end)()
end)

test('ninety nested tables convert', function()
  equal(F.Recipe.Depth(chain(90)), 90)
end)

test('tables nested too deeply are refused', function()
  local message = fails(function() F.Recipe.Depth(chain(harness.many(100000))) end, 'nested')
  equal(#message < 8192, true)
  equal(F.Recipe.Depth(chain(90)), 90)
end)

test('a cyclic table is refused', function()
  local recipe = { cost = 1 }
  recipe.next = recipe
  fails(function() F.Recipe.Depth(recipe) end, 'nested')
end)

-- One proxy per object, which holds the object exactly as long as Lua needs it.
local engine = require 'engine'
local harness = require 'harness'
local test, equal, returns = harness.test, harness.equal, harness.returns
local F = CS.Fixtures

test('an object has one proxy', function()
  local unit = F.Unit()
  local names = { [unit] = 'unit', [unit.transform] = 'transform' }
  unit.target = unit
  harness.collect()
  equal(names[unit.target], 'unit')
  equal(names[unit.transform], 'transform')
end)

test('equal objects keep separate proxies', function()
  equal(rawequal(CS.System.Version(1, 2), CS.System.Version(1, 2)), false)
end)

test('a proxy keeps its object alive', function()
  local heap = F.Heap()
  local unit = heap:NewWatchedUnit()
  harness.collect()
  returns({ 1, 10 }, heap.Survivors, unit.hp)
end)

test('objects are let go with their proxies', function()
  local heap = F.Heap()
  for _ = 1, harness.many(1000) do heap:NewWatchedUnit() end
  harness.collect()
  -- A conservative collector may keep a few.
  equal(heap.Survivors < 100, true)
end)

test('functions are let go with their delegates', function()
  local delegates, functions = F.Delegates(), setmetatable({}, { __mode = 'v' })
  for i = 1, harness.many(1000) do
    local function listener() return i end
    functions[i], delegates.stored = listener, listener
  end
  harness.collect()
  local survivors = 0
  for _ in pairs(functions) do survivors = survivors + 1 end
  equal(survivors < 100, true)
  equal(delegates:CallStored(0), harness.many(1000))
end)

for _, mode in ipairs(engine.modes) do
  test('objects sent again while their proxies die stay themselves: ' .. mode, function()
    local previous = engine.set_mode(mode)
    local units = CS.System.Collections.Generic.List(F.Unit)()
    for i = 0, 199 do units:Add(F.Unit('unit', i)) end
    for turn = 1, harness.many(20000) do
      local i = turn * 7 % 200
      equal(units[i].hp, i)
      F.Unit('passer-by', -1)
      if turn % 50 == 0 then collectgarbage('step') end
    end
    engine.set_mode(previous)
  end)
end

engine.needs 'table finalizers' ('a finalizer uses the proxies it holds', function()
  local hp
  setmetatable({ unit = F.Unit('ann', 7) }, { __gc = function(self) hp = self.unit.hp end })
  harness.collect()
  equal(hp, 7)
end)

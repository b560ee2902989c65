-- An environment with a liveness test lets go of destroyed engine objects.
local harness = require 'harness'
local test, equal, contains = harness.test, harness.equal, harness.contains
local F = CS.Fixtures

local function new_env()
  local env = F.EngineObject.NewEnv()
  env:DoString([[
    Engine = CS.Fixtures.EngineObject
    kept, gone = Engine(), Engine()
    Engine.Destroy(gone)]])
  return env
end

for _, moment in ipairs({ 'before', 'after' }) do
  test('a destroyed object behaves alike ' .. moment .. ' it is let go of', function()
    local env = harness.own(new_env())
    if moment == 'after' then env:Tick() end
    local function eval(expression) return env:DoString('return ' .. expression)[0] end
    equal(eval('tidelock.alive(kept) and kept.Layer'), 5)
    equal(eval('tidelock.alive(gone) or tidelock.alive(nil)'), false)
    equal(eval('gone:Equals(nil) and gone:Equals(gone) and gone:IsNull()'), true)
    equal(eval('kept:Equals(nil) or gone:Equals(kept) or gone == kept'), false)
    equal(eval('pcall(Engine.Destroy, gone)'), true)
    equal(eval('Engine.Classify(gone)'), 'engine object')
    contains(eval('select(2, pcall(function() return gone.Layer end))'),
      ":1: cannot use 'EngineObject.Layer': the EngineObject has been destroyed")
  end)
end

harness.test_large('ticks let go of destroyed objects that Lua still holds', function()
  local env = harness.own(new_env())
  env:DoString('count = ' .. harness.many(2000))
  env:DoString([[
    views, census = {}, CS.Fixtures.Census()
    for i = 1, count do views[i] = census:Watch(Engine()); Engine.Destroy(views[i]) end]])
  for _ = 1, 100 do env:Tick() end
  F.Heap.Collect()
  equal(env:DoString('return census.Survivors <= census.Slack')[0], true)
  equal(env:DoString('return tostring(views[1]) .. kept.Layer')[0], 'destroyed EngineObject5')
end)

test('a report names destroyed objects that are still held', function()
  local env = harness.own(new_env())
  harness.in_order(env:TakeSnapshot():ToString(), '_G.gone -> destroyed EngineObject',
    'destroyed objects still held')
end)

-- What Lua constructs is indexed late, and still has one proxy.
local harness = require 'harness'
local test, equal = harness.test, harness.equal
local F = CS.Fixtures

harness.test_large('objects come back as themselves, whichever of their neighbours have gone', function()
  math.randomseed(3)
  local knots, period = {}, harness.many(20000)
  for turn = 1, 3 * period do
    local slot = math.random(500)
    knots[slot] = F.Knot()
    knots[slot]:Link(knots[slot])
    if turn % period == 0 then
      for _, knot in pairs(knots) do equal(rawequal(knot.links[0], knot), true) end
    end
  end
end)

test('an object that its constructor sends ahead keeps its proxy', function()
  F.Herald(nil)
  local early
  local herald = F.Herald(function(self) early = self; F.Herald(nil) end)
  equal(rawequal(herald, early), true)
end)

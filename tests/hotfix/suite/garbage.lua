local harness = require 'harness'
local W = CS.Woven

harness.test('a patched call makes no managed garbage', function()
  xlua.hotfix(W.Calc, 'Add', function(_, a) return a end)
  xlua.hotfix(W.Box(CS.System.String), 'Get', function() return 'a' end)
  harness.equal(W.Scenarios.GarbageOfCalls(W.Calc()), 0)
end)

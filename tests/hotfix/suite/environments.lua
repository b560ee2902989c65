-- A slot belongs to one environment.
-- luacheck: read globals luaenv
local harness = require 'harness'
local test, equal, contains = harness.test, harness.equal, harness.contains
local W = CS.Woven
local in_other_env = W.Scenarios.InOtherEnv

test('create, patch, subscribe and dispose: every round is like the first', function()
  for _ = 1, 100 do
    equal(in_other_env([[
      local W, ticks = CS.Woven, 0
      local before = W.Calc.Twice(4)
      local function on_tick() ticks = ticks + 1 end
      xlua.hotfix(W.Calc, 'Twice', function(x) return x * 2 end)
      W.Scenarios.Tick('+', on_tick)
      W.Scenarios.RaiseTick()
      W.Scenarios.Tick('-', on_tick)
      return before .. ' ' .. W.Calc.Twice(4) .. ' ' .. ticks
    ]]), '4 8 1')
    equal(W.Calc.Twice(4), 4)
  end
end)

test('another environment meets the patch, and can neither replace nor remove it', function()
  xlua.hotfix(W.Calc, 'Twice', function() return 0 end)
  equal(in_other_env('return CS.Woven.Calc.Twice(4)'), '0')
  contains(in_other_env("xlua.hotfix(CS.Woven.Calc, 'Twice', print)"), "'Calc.Twice'", 'another LuaEnv')
  in_other_env("xlua.hotfix(CS.Woven.Calc, 'Twice', nil)")
  equal(W.Calc.Twice(4), 0)
  xlua.hotfix(W.Calc, 'Twice', nil)
  equal(in_other_env("xlua.hotfix(CS.Woven.Calc, 'Twice', math.abs) return CS.Woven.Calc.Twice(-1)"), '1')
end)

test('a patch made by a finalizer while the environment closes goes with it', function()
  in_other_env([[
    kept = setmetatable({}, { __gc = function() xlua.hotfix(CS.Woven.Calc, 'Twice', print) end })
  ]])
  equal(W.Calc.Twice(4), 4)
end)

test('another thread gets the patch or the original while environments come and go', function()
  equal(W.Scenarios.CallWhileEnvsComeAndGo(50), 0)
end)

test('a patch outlasts collections, and one that is taken off is let go of', function()
  local watched = setmetatable({}, { __mode = 'k' })
  do
    local result = 9
    local function fix() return result end
    watched[fix] = true
    xlua.hotfix(W.Calc, 'Twice', fix)
  end
  collectgarbage()
  equal(W.Calc.Twice(1), 9)
  xlua.hotfix(W.Calc, 'Twice', nil)
  W.Scenarios.Pump(luaenv)
  collectgarbage()
  equal(next(watched), nil)
end)

test('a reload of the module that holds a patch updates the patch', function()
  local source = [[
    local fixes = {}
    function fixes.act(self)
      self.Log = '%s '
      base(self):Act()
    end
    return fixes
  ]]
  equal(W.Scenarios.ActAfterReload(source:format('old'), source:format('new')), 'new root ')
end)

-- Patches that a module puts on at its top level, across reloads.
local harness = require 'harness'
local test, equal = harness.test, harness.equal
local Calc = CS.Woven.Calc

local source
table.insert(package.searchers, 1, function(name)
  if name == 'fixes' then return assert(load(source, '@fixes.lua')) end
end)

local function reload(edited)
  source = edited
  return pcall(tidelock.reload, 'fixes')
end

test('a reload that fails leaves the patches as they were', function()
  source = "xlua.hotfix(CS.Woven.Calc, 'Twice', function(x) return 2 * x end)"
  require 'fixes'
  equal(reload [[
    xlua.hotfix(CS.Woven.Calc, 'Twice', function() return -1 end)
    tidelock.hotfix(CS.Woven.Calc, 'Factorial', function() return -1 end)
    error('broken')]], false)
  equal(Calc.Twice(4), 8)
  equal(Calc.Factorial(3), 6)
  equal(reload "xlua.hotfix(CS.Woven.Calc, 'Twice', nil) error('broken')", false)
  equal(Calc.Twice(4), 8)
  equal(reload "xlua.hotfix(CS.Woven.Calc, 'Twice', function(x) return 3 * x end)", true)
  equal(Calc.Twice(4), 12)
end)

test('a guarded patch gets the new code, and keeps its undo', function()
  source = [[
    local M = {}
    function M.twice(original, x) return original(x) + 1 end
    if not tidelock.reloading() then M.undo = tidelock.hotfix(CS.Woven.Calc, 'Twice', M.twice) end
    return M]]
  local M = require 'fixes'
  equal(Calc.Twice(4), 5)
  equal(reload((source:gsub('%+ 1', '+ 2'))), true)
  equal(Calc.Twice(4), 6)
  M.undo()
  equal(Calc.Twice(4), 4)
end)

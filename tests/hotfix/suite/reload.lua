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

local UNGUARDED = [[
  local M = {}
  M.undo = tidelock.hotfix(CS.Woven.Calc, 'Twice', function(original, x) return original(x) + 1 end)
  return M]]

local function adding(amount, text)
  return ((text or UNGUARDED):gsub('%+ 1', '+ ' .. amount))
end

test('a reload leaves one patch, the new one, or after a failure the old one', function()
  source = UNGUARDED
  local M = require 'fixes'
  local first_undo = M.undo
  for amount = 2, 3 do
    equal(reload(adding(amount)), true)
    equal(Calc.Twice(4), 4 + amount)
  end
  equal(reload((adding(9):gsub('return M', 'error("broken")'))), false)
  equal(Calc.Twice(4), 7)
  M.undo()
  equal(Calc.Twice(4), 4)
  equal(reload(adding(5)), true)
  equal(Calc.Twice(4), 9)
  first_undo()
  equal(Calc.Twice(4), 4)
end)

test('the new patch takes the place of the old among those of others', function()
  local undo_under = tidelock.hotfix(Calc, 'Twice', function() return -1 end)
  source = UNGUARDED
  local M = require 'fixes'
  local undo_over = tidelock.hotfix(Calc, 'Twice', function() return -2 end)
  equal(reload(adding(2)), true)
  equal(Calc.Twice(4), -2)
  undo_over()
  equal(Calc.Twice(4), 6)
  M.undo()
  equal(Calc.Twice(4), -1)
  undo_under()
  equal(Calc.Twice(4), 4)
end)

test("a reload leaves alone what the module's functions have patched since", function()
  local text = UNGUARDED:gsub('return M', [[
    function M.cheat() return tidelock.hotfix(CS.Woven.Calc, 'Twice', function() return 99 end) end
    return M]])
  source = text
  local undo = require('fixes').cheat()
  equal(reload(adding(2, text)), true)
  equal(Calc.Twice(4), 99)
  undo()
  equal(Calc.Twice(4), 6)
end)

test('a module may undo its old patch itself, before or after it puts on the new', function()
  local patch = "Undo = tidelock.hotfix(CS.Woven.Calc, 'Twice', function(f, x) return f(x) + 1 end)"
  for _, text in ipairs({
    'if Undo then Undo() end ' .. patch,
    'local old = Undo ' .. patch .. ' if old then old() end',
  }) do
    source = text
    require 'fixes'
    for amount = 2, 3 do
      equal(reload(adding(amount, text)), true)
      equal(Calc.Twice(4), 4 + amount)
    end
    _G.Undo()
    equal(Calc.Twice(4), 4)
    package.loaded.fixes, _G.Undo = nil, nil -- luacheck: ignore 122
  end
end)

test('the old undo takes off a new patch that covers more overloads', function()
  source = "return { undo = tidelock.hotfix(CS.Woven.Exact, 'Mark(int)', function() end) }"
  local M = require 'fixes'
  equal(reload((source:gsub('%(int%)', ''))), true)
  equal(CS.Woven.ExactCalls.Mark(), 0)
  M.undo()
  equal(CS.Woven.ExactCalls.Mark(), 1)
end)

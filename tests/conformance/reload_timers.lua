-- Timers that a module starts at its top level, across reloads.
-- luacheck: globals Beat, read globals luaenv
local harness = require 'harness'
local needs = require('engine').needs
local start = require('reloading').start
local test, equal = harness.test, harness.equal

local BEATING = [[
local M = { log = {} }
function M.beat() table.insert(M.log, 'a') end
M.named = tidelock.every_frames(1, M.beat)
M.nameless = tidelock.every_frames(1, function() table.insert(M.log, 'x') end)
return M]]

local function log_of(M, frames)
  M.log = {}
  for _ = 1, frames do luaenv:Tick() end
  table.sort(M.log)
  return table.concat(M.log)
end

local function stop(M, ...)
  for _, timer in ipairs { ... } do equal(timer:cancel(), true) end
  equal(log_of(M, 2), '')
end

test('a timer runs once after a reload, with the new code, and can still be cancelled', function()
  local M, edit = start(BEATING)
  equal(log_of(M, 1), 'ax')
  edit("'a'", "'b'", "'x'", "'y'")
  equal(log_of(M, 1), 'by')
  edit("'a'", "'c'")
  equal(log_of(M, 1), 'cx')
  stop(M, M.named, M.nameless)
end)

needs 'reload of locals' ('a timer takes its new interval, and a new timer shares the old state', function()
  local M, edit = start(BEATING)
  edit('(1, M.beat)', '(2, M.beat)',
    'return M', "M.added = tidelock.every_frames(4, function() table.insert(M.log, 'z') end) return M")
  equal(log_of(M, 4), 'aaxxxxz')
  stop(M, M.named, M.nameless, M.added)
end)

test('a module that cancels its timer and starts another keeps hold of it', function()
  local M, edit = start [[
    local M = { log = {} }
    if Beat then Beat:cancel() end
    Beat = tidelock.every_frames(1, function() table.insert(M.log, 'a') end)
    return M]]
  edit("'a'", "'b'")
  equal(log_of(M, 1), 'b')
  equal(pcall(edit, "'a'", "'c'", 'return M', 'error("broken")'), false)
  equal(log_of(M, 1), 'b')
  stop(M, Beat)
  Beat = nil
end)

-- Timers that a module starts at its top level, across reloads.
-- luacheck: globals Beat, read globals luaenv
local harness = require 'harness'
local needs = require('engine').needs
local reloading = require 'reloading'
local start, provide, reads_code = reloading.start, reloading.provide, reloading.reads_code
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

-- What a test has started, for it to stop.
local function stop_all(M)
  for _, timer in ipairs(M.started) do timer:cancel() end
  equal(log_of(M, 2), '')
end

local STARTING = [[
local M = { log = {}, started = {} }
function M.start(name)
  local state = { beats = 0 }
  M.started[#M.started + 1] = tidelock.every_frames(1, function()
    state.beats = state.beats + 1
    table.insert(M.log, name .. '.' .. state.beats)
  end)
end
M.start('a')
M.start('b')
return M]]

test('a timer whose callback an inner call made runs once, and keeps its locals', function()
  local M, edit = start(STARTING)
  M.start('late')
  equal(log_of(M, 1), 'a.1b.1late.1')
  edit("'.'", "':'")
  equal(log_of(M, 1), reads_code and 'a:2b:2late:2' or 'a:2b:2late.2')
  edit("'.'", "'='")
  equal(log_of(M, 1), reads_code and 'a=3b=3late=3' or 'a=3b=3late.3')
  stop_all(M)
end)

needs 'reload of locals' ('a timer that the new source adds is not taken for a running one', function()
  local M, edit = start(STARTING)
  M.start('z')
  equal(log_of(M, 1), 'a.1b.1z.1')
  edit("M.start('a')", "M.start('z') M.added = M.started[1] M.start('a')")
  equal(log_of(M, 1), 'a.2b.2z.1z.2')
  M.added:cancel()
  stop_all(M)
end)

test('a timer that the top level starts in a coroutine or a tail call runs once', function()
  for _, ending in ipairs {
    "coroutine.wrap(M.start)('b') return M",
    "return (function() M.start('b') return M end)()",
  } do
    local M, edit = start((STARTING:gsub("M.start%('b'%).*", ending)))
    M.start('late')
    edit()
    equal(log_of(M, 1), 'a.1b.1late.1')
    stop_all(M)
  end
end)

test("a timer whose callback another module's function made runs once", function()
  local binder = provide 'return function(f, value) return function() f(value) end end'
  local M, edit = start(([[
    local bind = require '%s'
    local M = { log = {} }
    function M.beat(name) table.insert(M.log, name .. '.') end
    M.first = tidelock.every_frames(1, bind(M.beat, 'a'))
    M.second = tidelock.every_frames(1, bind(M.beat, 'b'))
    return M]]):format(binder))
  edit("'.'", "':'")
  equal(log_of(M, 1), 'a:b:')
  stop(M, M.first, M.second)
end)

needs 'reload of locals' ('a timer that starts its own successor runs once', function()
  local M, edit = start [[
    local M = { log = {} }
    function M.poll()
      M.next = tidelock.after_frames(1, function() table.insert(M.log, 'a') M.poll() end)
    end
    M.poll()
    return M]]
  equal(log_of(M, 2), 'aa')
  edit("'a'", "'b'")
  equal(log_of(M, 2), 'bb')
  stop(M, M.next)
end)

test('an object that the top level makes again keeps one timer, and a second object gets its own', function()
  local enemies = provide [[
    local Enemy = { all = {}, log = {} }
    function Enemy.new(name, is_listed)
      local self = { name = name }
      self.timer = tidelock.every_frames(1, function() table.insert(Enemy.log, self.name) end)
      if is_listed then table.insert(Enemy.all, self) end
      return self
    end
    return Enemy]]
  local Enemy = require(enemies)
  local M, edit =
    start(("local E = require '%s' E.new('m', true) return { boss = E.new('b') }"):format(enemies))
  local late = Enemy.new('x')
  edit()
  equal(log_of(Enemy, 1), 'bmmx')
  stop(Enemy, M.boss.timer, late.timer, Enemy.all[1].timer, Enemy.all[2].timer)
end)

local LISTENING = [[
local events = require '%s'
local M = { log = {} }
function M.listen(name)
  local count = 0
  events.on(function() count = count + 1 table.insert(M.log, name .. '.' .. count) end)
end
M.listen('a')
return M]]

local function start_listening()
  local events = provide [[
    local listeners = {}
    return {
      on = function(listener) table.insert(listeners, listener) end,
      fire = function() for _, listener in ipairs(listeners) do listener() end end,
    }]]
  local M, edit = start(LISTENING:format(events))
  return M, edit, function()
    M.log = {}
    require(events).fire()
    return table.concat(M.log)
  end
end

needs 'reload of locals' ('a listener that an inner call made is in its list once', function()
  local M, edit, fire = start_listening()
  M.listen('late')
  equal(fire(), 'a.1late.1')
  equal(#edit("'.'", "':'").outdated, 0)
  equal(fire(), 'a:2late:2')
end)

needs 'reload of locals' ('a listener that may or may not be a new one stays, and is reported', function()
  local _, edit, fire = start_listening()
  harness.contains(table.concat(edit("listen('a')", "listen('b')").outdated), 'may run twice')
  equal(fire(), 'a.1b.1')
end)

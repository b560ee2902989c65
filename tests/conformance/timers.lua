-- Timers and waits, on a clock that the test winds.
local engine = require 'engine'
local harness = require 'harness'
local test, equal, fails = harness.test, harness.equal, harness.fails
local F = CS.Fixtures

-- Runs the code and then a frame of each length. The log has a bar after each frame.
local function log_of(code, ...)
  local game = harness.own(F.Game())
  game:Start(code)
  for _, seconds in ipairs { ... } do
    game:Frame(seconds)
    game:Run('note("|")')
  end
  return game.Log, game.Errors
end

test('waits count frames and seconds', function()
  equal(log_of('tidelock.wait_frames(2) note("a") tidelock.wait_frames() note("b")', 0, 0, 0), '|a|b|')
  equal(log_of('tidelock.wait(1) note("a") tidelock.wait(0.5) note("b")', 0.5, 0.5, 0.25, 9), '|a||b|')
end)

test('no wait ends in the Tick that began it', function()
  equal(log_of('while true do tidelock.wait(0) note("a") tidelock.wait(-1) note("b") ' ..
    'tidelock.wait_frames(0) note("c") end', 0, 0, 0, 0), 'a|b|c|a|')
  equal(log_of('tidelock.every(0, function() note("a") end)', 0, 1), 'a|a|')
end)

test('timers run once or again, and may wait', function()
  equal(log_of('tidelock.after(1, function() note("a") tidelock.wait(1) note("b") end)', 1, 1, 1), 'a|b||')
  equal(log_of('tidelock.after_frames(2, function() note("a") end)', 0, 0, 0), '|a||')
  equal(log_of('tidelock.every_frames(2, function() note("a") end)', 0, 0, 0, 0), '|a||a|')
end)

test('a repeating timer keeps its rhythm, and skips what a long frame missed', function()
  equal(log_of('tidelock.every(1, function() note("a") end)', 1.25, 0.75, 10, 0.5, 0.5), 'a|a|a||a|')
end)

test('a timer can be cancelled, by itself too', function()
  equal(log_of('local timer = tidelock.after(1, error) note(tostring(timer:cancel()) .. ' ..
    'tostring(timer:cancel()))', 1), 'truefalse|')
  equal(log_of('tidelock.every(1, function(timer) note("a") timer:cancel() end)', 1, 1), 'a||')
end)

test('a timer that fails is reported, and the others run', function()
  local log, errors = log_of('tidelock.every(1, function() error("tock") end) ' ..
    'tidelock.after(1, function() note("a") end)', 1, 1)
  equal(log, 'a||')
  equal(errors.Count, 2)
  harness.contains(errors[0], 'game:1: tock')
end)

harness.test_large('random timers run by time and then by age, less those cancelled', function()
  local game = harness.own(F.Game())
  game:Run [[
    math.randomseed(1)
    local all = {}
    for id = 1, 2000 do
      local entry = { id = id, due = math.random(50) }
      entry.timer = tidelock.after(entry.due, function() ran[#ran + 1] = id end)
      all[id] = entry
      if id % 3 == 0 then
        local victim = all[math.random(id)]
        victim.is_cancelled = true
        victim.timer:cancel()
      end
    end
    table.sort(all, function(a, b) return a.due < b.due or a.due == b.due and a.id < b.id end)
    ran, expected = {}, {}
    for _, entry in ipairs(all) do expected[#expected + 1] = not entry.is_cancelled and entry.id or nil end]]
  for _ = 1, 10 do game:Frame(5) end
  local results = game.Env:DoString('return table.concat(ran, " "), table.concat(expected, " "), #ran > 1000')
  equal(results[0], results[1])
  equal(results[2], true)
end)

test('a timer may dispose the environment', function()
  local game = F.Game()
  game:Share('game', game)
  game:Run('tidelock.after(1, function() game:Dispose() end) tidelock.after(1, error)')
  game:Frame(1)
  equal(game.Errors.Count, 0)
end)

engine.needs 'time limits' ('a Tick leaves for the next what it has no time for', function()
  local options = CS.Tidelock.LuaOptions()
  options.TimeLimit = CS.System.TimeSpan.FromMilliseconds(200.0)
  local game = harness.own(F.Game(options))
  game:Run('tidelock.after(1, function() while true do end end) tidelock.after(1, function() note("a") end)')
  game:Frame(1)
  harness.returns({ '', 1 }, game.Log, game.Errors.Count)
  game:Frame()
  equal(game.Log, 'a')
end)

harness.test_large('running out of memory at any point leaves timers and tasks in order', function()
  local options = CS.Tidelock.LuaOptions()
  options.MemoryLimit = 400000
  for spare = 0, 60 do
    local game = F.Game(options)
    local task = game:Start(([[
      local promise, ballast = F.Promise(), nil
      tidelock.every_frames(1, function() tidelock.wait_frames() end)
      tidelock.after_frames(2, function() promise:Keep(1) end)
      pcall(function() while true do ballast = { ballast } end end)
      for _ = 1, %d do ballast = ballast[1] end
      return tidelock.await(promise.Task)]]):format(spare * spare))
    for _ = 1, 3 do pcall(game.Frame, game) end
    for _, message in pairs(game.Errors) do harness.contains(message, 'not enough memory') end
    game:Dispose()
    equal(task.IsCompleted, true)
  end
end)

test('mistakes are named', function()
  fails(function() tidelock.wait(1) end, "'tidelock.wait' must run in a coroutine")
  fails(function() tidelock.after(0 / 0, print) end, 'NaN')
  fails(function() tidelock.after_frames(1.5, print) end, 'no integer representation')
  fails(function() tidelock.every(1) end, 'function expected')
  fails(function() tidelock.after(1e9, print).cancel() end, 'tidelock.timer expected')
end)

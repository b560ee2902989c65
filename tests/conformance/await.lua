-- Lua awaiting C#.
-- luacheck: read globals luaenv
local engine = require 'engine'
local harness = require 'harness'
local test, equal, contains, fails = harness.test, harness.equal, harness.contains, harness.fails
local tick_until = require 'tick_until'
local F, await = CS.Fixtures, tidelock.await

-- Awaits in a new coroutine. The table that it returns gets what pcall gives.
local function start(awaitable)
  local outcome = {}
  local thread = coroutine.create(function()
    outcome.results = table.pack(pcall(await, awaitable))
  end)
  assert(coroutine.resume(thread))
  return outcome, thread
end

local function result_of(outcome)
  tick_until(luaenv, function() return outcome.results end)
  assert(outcome.results[1], outcome.results[2])
  return table.unpack(outcome.results, 2, outcome.results.n)
end

test('a task suspends the coroutine, which resumes in Tick', function()
  local promise = F.Promise()
  local outcome = start(promise.Task)
  luaenv:Tick()
  promise:KeepOnAnotherThread(5)
  equal(outcome.results, nil)
  equal(result_of(outcome), 5)
end)

test('what is complete does not suspend', function()
  local promise = F.Promise()
  promise:Keep(1)
  equal(start(promise.Task).results[2], 1)
  equal(start(CS.System.Threading.Tasks.Task.CompletedTask).results.n, 1)
end)

test('each kind of task gives its result, or nothing', function()
  local promise = F.Promise()
  local plain, text = start(promise:Plain()), start(promise:Text())
  local plain_value, point = start(promise:PlainValue()), start(promise:Point())
  local configured, extended = start(promise.Task:ConfigureAwait(false)), start(promise)
  promise:Keep(3)
  harness.returns({}, result_of(plain))
  harness.returns({}, result_of(plain_value))
  equal(result_of(text), '#3')
  equal(result_of(point).x, 3.0)
  equal(result_of(configured), 3)
  equal(result_of(extended), 3)
end)

test('a pooled awaitable is consumed once, even if it calls back twice or at once', function()
  local pooled, eager = F.Pooled(), F.Pooled()
  eager.completesInOnCompleted = true
  local outcome = start(pooled)
  pooled:Complete()
  pooled:Complete()
  equal(result_of(outcome), 'result 1')
  harness.returns({ 1, 1 }, pooled.awaiters, pooled.results)
  equal(result_of((start(eager))), 'result 1')
end)

test('a fault and a cancellation are errors where the script awaited', function()
  local broken, cancelled = F.Promise(), F.Promise()
  local fault, cancellation = start(broken:Text()), start(cancelled.Task)
  broken:Break()
  cancelled:Cancel()
  luaenv:Tick()
  harness.in_order(fault.results[2], 'await.lua:', 'InvalidOperationException: broken', 'Promise')
  contains(cancellation.results[2], 'TaskCanceledException')
end)

test('resuming it early only makes it yield again', function()
  local promise = F.Promise()
  local outcome, thread = start(promise.Task)
  harness.returns({ true }, coroutine.resume(thread, 'not the result'))
  promise:Keep(2)
  equal(result_of(outcome), 2)
end)

engine.needs 'closing values' ('a coroutine that was closed is left alone', function()
  local game = harness.own(F.Game())
  game:Run [[
    local promise = F.Promise()
    local thread = coroutine.create(function() tidelock.await(promise.Task) note('resumed') end)
    coroutine.resume(thread)
    coroutine.close(thread)
    promise:Keep(1)]]
  game:Frame()
  harness.returns({ '', 0 }, game.Log, game.Errors.Count)
end)

test('mistakes are named', function()
  fails(function() await(F.Promise().Task) end, "'tidelock.await' must run in a coroutine")
  contains(start(nil).results[2], 'a value with GetAwaiter expected, got nil')
  contains(start(F.Unit()).results[2], 'a value with GetAwaiter expected, got Unit')
  contains(start(F.HalfAwaitable()).results[2], "has no 'IsCompleted'")
  fails(coroutine.wrap(function() table.sort({ 1, 2 }, await) end), 'across a call')
end)

test("an error in a script's own coroutine is reported, and the others go on", function()
  local game = harness.own(F.Game())
  local closes = engine.has 'closing values'
  game:Run(([[
    local promise, other = F.Promise(), F.Promise()
    coroutine.wrap(function()
      local _ %s = setmetatable({}, { __close = function() note('closed ') end })
      tidelock.await(promise.Task)
      error('late')
    end)()
    coroutine.wrap(function() note(tidelock.await(other.Task)) end)()
    promise:Keep(1)
    other:Keep(7)]]):format(closes and '<close>' or ''))
  game:Frame()
  equal(game.Log, closes and 'closed 7' or '7')
  equal(game.Errors.Count, 1)
  harness.in_order(game.Errors[0], 'game:5: late', 'stack traceback', 'game:5:')
end)

test('with no handler, such an error is printed', function()
  local options, printed = CS.Tidelock.LuaOptions(), nil
  options.Print = function(line) printed = line end
  local env = harness.own(CS.Tidelock.LuaEnv(options))
  env:DoString('tidelock.after_frames(1, function() error("lost") end)')
  env:Tick()
  contains(printed, 'unhandled error', 'lost')
end)

test('it resumes through the context that it awaited on, and not in Tick', function()
  local game = harness.own(F.Game())
  local promise, pooled = F.Promise(), F.Pooled()
  game:Share('promise', promise)
  game:Share('pooled', pooled)
  game:InContext(function()
    game:Start 'note(tidelock.await(promise.Task:ConfigureAwait(false))) note(tidelock.await(pooled))'
  end)
  promise:KeepOnAnotherThread(1)
  game:Frame()
  equal(game.Log, '')
  game:Pump()
  equal(game.Log, '1')
  game:InContext(function() pooled:Complete() end)
  equal(game.Log, '1result 1')
end)

test('on a context, what completes during a call resumes after it', function()
  local game = harness.own(F.Game())
  game:InContext(function()
    game:Start 'local eager = F.Pooled() eager.completesInOnCompleted = true note(tidelock.await(eager))'
  end)
  equal(game.Log, '')
  game:Pump()
  equal(game.Log, 'result 1')
end)

test('a loop of awaits takes one turn in each Tick', function()
  local game = harness.own(F.Game())
  game:Start [[
    local eager = F.Pooled()
    eager.completesInOnCompleted = true
    while true do tidelock.await(eager) note('.') end]]
  game:Frame()
  game:Frame()
  equal(game.Log, '..')
end)

test('a sandbox may await what it is handed, and do nothing else with it', function()
  local mod = harness.own(require('modding').open())
  equal(F.Tasks.State(mod:DoStringAsync('return tidelock.await(Api.Harvest()), Api.Harvest().Result')),
    'done: [4, null]')
end)

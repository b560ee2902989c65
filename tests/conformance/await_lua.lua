-- C# awaiting Lua, and stepping its coroutines.
-- luacheck: read globals luaenv
local engine = require 'engine'
local harness = require 'harness'
local test, equal, contains = harness.test, harness.equal, harness.contains
local util = require 'xlua.util'
local tick_until = require 'tick_until'
local F, await = CS.Fixtures, tidelock.await
local Tasks, State = F.Tasks, F.Tasks.State

local function final_state(task)
  tick_until(luaenv, function() return State(task) ~= 'pending' end)
  return State(task)
end

test('DoStringAsync gives all of the results', function()
  local game = harness.own(F.Game())
  equal(State(game:Start('')), 'done: []')
  local task = game:Start('tidelock.wait_frames() return 1, nil, "a", nil')
  equal(State(task), 'pending')
  game:Frame()
  equal(State(task), 'done: [1, null, "a", null]')
end)

test('its errors fault the task, whenever they come', function()
  local game = harness.own(F.Game())
  contains(Tasks.Fault(game:Start('return +')).Message, 'game:1:')
  contains(Tasks.Fault(game:Start('error("early")')).Message, 'game:1: early')
  local task = game:Start('tidelock.wait_frames() error(42, 0)')
  game:Frame()
  equal(Tasks.Fault(task).Value, 42)
  equal(game.Errors.Count, 0)
end)

test('a fault keeps its exception and one trace, through C# and Lua', function()
  local promise = F.Promise()
  local function fetch()
    local text = await(promise:Text())
    return text
  end
  local task = Tasks.Plain(function() fetch() end)
  promise:Break()
  luaenv:Tick()
  local fault = Tasks.Fault(task)
  equal(fault.InnerException, Tasks.Fault(promise.Task))
  harness.in_order(fault.Message, 'broken', 'stack traceback:', 'Fixtures.Promise.Text', "'fetch'")
  equal(select(2, fault.Message:gsub('stack traceback', '')), 1)
end)

test('a cancellation cancels the task, unless the script catches it', function()
  local promise = F.Promise()
  local passed = Tasks.Plain(function() await(promise.Task) end)
  local caught = Tasks.Plain(function() pcall(await, promise.Task) end)
  promise:Cancel()
  harness.returns({ 'cancelled', 'done' }, final_state(passed), final_state(caught))
end)

test('a function is a delegate or a method that returns any kind of task', function()
  local promise = F.Promise()
  local tasks = {
    Tasks.Plain(function() await(promise.Task) return 'ignored' end),
    Tasks.PlainValue(function() await(promise.Task) end),
    Tasks.Number(function(base) return base + await(promise.Task) end, 10),
    Tasks.Point(function() return { x = await(promise.Task) } end),
    Tasks.Names(function() return { await(promise:Text()) } end),
    Tasks.Quest { base = 1, Run = function(self, level) return self.base + level * await(promise.Task) end },
  }
  for _, task in ipairs(tasks) do equal(State(task), 'pending') end
  promise:Keep(4)
  for i, state in ipairs { 'done', 'done', 'done: 14', 'done: 4', 'done: ["#4"]', 'done: 9' } do
    equal(final_state(tasks[i]), state)
  end
end)

test('a function that does not wait gives a task that is complete', function()
  equal(State(Tasks.Number(function(value) return value end, 3)), 'done: 3')
end)

test('a result that does not convert faults the task', function()
  contains(Tasks.Fault(Tasks.Number(function() return 'many' end, 0)).Message, 'bad result #1',
    'int expected')
  contains(Tasks.Fault(Tasks.Number(function() return F.Promise():Text() end, 0)).Message, 'int expected')
end)

test('a function that returns a task has its outcome, with no Tick', function()
  local kept, broken, cancelled = F.Promise(), F.Promise(), F.Promise()
  local number = Tasks.Number(function() return kept.Task end, 0)
  local point = Tasks.Point(function() return kept:Point() end)
  local fault = Tasks.Plain(function() return broken:Plain() end)
  local cancellation = Tasks.Plain(function() return cancelled:PlainValue() end)
  harness.returns({ 'pending', 'pending' }, State(number), State(fault))
  kept:Keep(6)
  broken:Break()
  cancelled:Cancel()
  equal(State(number), 'done: 6')
  equal(point:Wait(harness.patience()) and State(point), 'done: 6')
  equal(Tasks.Fault(fault), Tasks.Fault(broken.Task))
  equal(State(cancellation), 'cancelled')
end)

test('reading a task from a table starts nothing', function()
  local task = F.Promise().Task
  equal(Tasks.Cast { task = task }, task)
  equal(Tasks.Cast {}, nil)
end)

test('Lua can await Lua through a task', function()
  local inner = Tasks.Plain(function() tidelock.wait_frames() end)
  local count
  coroutine.wrap(function() count = select('#', await(inner)) end)()
  tick_until(luaenv, function() return count end)
  equal(count, 0)
end)

test('the task ends whoever resumes the coroutine', function()
  local bell = F.Bell()
  local listen = util.async_to_sync(function(callback) bell:Rung('+', callback) end)
  local task = Tasks.Number(function() return #listen() end, 0)
  bell:Ring('four')
  equal(State(task), 'done: 4')
end)

test('a coroutine that is closed or dropped cancels its task', function()
  local thread
  local closed = Tasks.Plain(function()
    thread = coroutine.running()
    tidelock.wait(1e9)
  end)
  if engine.has 'closing values' then
    coroutine.close(thread)
    equal(State(closed), 'cancelled')
  end
  local dropped = Tasks.Plain(coroutine.yield)
  collectgarbage()
  equal(State(dropped), 'cancelled')
end)

test('Dispose cancels tasks, closes variables and ignores what completes later', function()
  local game, promise, unit = F.Game(), F.Promise(), F.Unit()
  game:Share('promise', promise)
  game:Share('unit', unit)
  local code = [[
    local _ <close> = setmetatable({}, { __close = function() unit.hp = unit.hp + 1 end })
    %s
    unit.hp = 100]]
  local closed = engine.has 'closing values' and 3 or 0
  if closed == 0 then code = code:gsub('<close>', '') end
  unit.hp = 0
  local awaiting, waiting = game:Start(code:format('tidelock.await(promise.Task)')), nil
  game:InContext(function() waiting = game:Start(code:format('tidelock.await(promise:Plain())')) end)
  game:Run('coroutine.wrap(function() ' .. code:format('tidelock.wait(1)') .. ' end)()')
  game:Dispose()
  harness.returns({ 'cancelled', 'cancelled', closed }, State(awaiting), State(waiting), unit.hp)
  promise:Keep(1)
  game:Pump()
  harness.returns({ closed, 0 }, unit.hp, game.Errors.Count)
end)

engine.needs 'time limits' ('the time limit holds for each stretch between waits', function()
  local options = CS.Tidelock.LuaOptions()
  options.TimeLimit = CS.System.TimeSpan.FromMilliseconds(200.0)
  local game = harness.own(F.Game(options))
  local task = game:Start('tidelock.wait_frames(2) note("woke") while true do pcall(tidelock.wait, "x") end')
  game:Frame()
  F.Delays.Sleep(250)
  game:Frame()
  equal(game.Log, 'woke')
  equal(Tasks.Fault(task).InnerException:GetType().Name, 'TimeoutException')
end)

test('a coroutine is an IEnumerator', function()
  equal(F.ScriptHost.Drain(coroutine.create(function()
    coroutine.yield(1, 'dropped')
    coroutine.yield()
    coroutine.yield('a')
    return 'no element'
  end)), '[1, null, "a"]')
  local failing = coroutine.create(function() error('stumbled') end)
  harness.fails(function() Tasks.Step(failing) end, 'stumbled')
  equal(Tasks.Step(failing), 'end')
end)

for name, make in pairs { coroutine = coroutine.create, cs_generator = util.cs_generator } do
  test('a stepped ' .. name .. ' gives null while it awaits, and loses no yield', function()
    local promise = F.Promise()
    local steps = make(function() coroutine.yield(await(promise.Task)) end)
    equal(Tasks.Step(steps), 'null')
    equal(Tasks.Step(steps), 'null')
    promise:Keep(8)
    luaenv:Tick()
    harness.returns({ '8', 'end', 'end' }, Tasks.Step(steps), Tasks.Step(steps), Tasks.Step(steps))
  end)
end

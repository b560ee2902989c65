-- Time, the beats, timers and coroutines.
local t = require 'harness'

local log = {}

local function note(text)
  return function() log[#log + 1] = text end
end

-- Runs frames of a quarter of a second, half of one unscaled, and gives what was noted in each.
local function run(frames)
  for _ = 1, frames do
    Update(0.25, 0.5)
    LateUpdate()
    note('|')()
  end
  local text = table.concat(log)
  log = {}
  return text
end

t.test('Time follows the frames, and shares its settings with the engine', function()
  run(1)
  local frame, time = Time.frameCount, Time.time
  run(2)
  t.returns({ frame + 2, time + 0.5, 0.125 }, Time.frameCount, Time.time, Time.smoothDeltaTime)
  Time.timeScale = 0.5
  t.equal(CS.UnityEngine.Time.timeScale, 0.5)
  t.fails(function() Time.deltaTime = 1 end, "'Time.deltaTime' is read-only")
end)

t.test('listeners may come and go during a beat', function()
  local beat, late, doomed = event('test'), note('late'), { name = 'b' }
  local function say(self, word) note(self.name .. word)() end
  local first
  first = beat:Add(function()
    beat:RemoveListener(first)
    beat:Remove(say, doomed)
    beat:Add(late)
  end)
  beat:Add(say, { name = 'a' })
  beat:Add(say, doomed)
  beat('1')
  beat('2')
  t.returns({ 'a1a2late', 2 }, run(0), beat:Count())
  beat:Clear()
  t.equal(beat:Count(), 0)
end)

t.test('a listener that fails is removed, and the frame goes on', function()
  LateUpdateBeat:Add(function() error('leak') end)
  FrameTimer.New(note('a'), 0):Start()
  local frame = Time.frameCount
  t.fails(LateUpdate, 'leak')
  t.returns({ 'a|', frame + 2 }, run(1), Time.frameCount)
end)

t.test('timers', function()
  Timer.New(note('a'), 0.5, 2):Start()
  Timer.New(note('u'), 0.5, 1, true):Start()
  FrameTimer.New(note('f'), 2, 2):Start()
  local endless = Timer.New(note('e'), 0.75, -1)
  endless:Start()
  endless:Start()
  t.equal(run(6), 'u|a|ef|a|f|e|')
  endless:Stop()
  t.equal(run(4), '||||')
  t.equal(UpdateBeat:Count() + CoUpdateBeat:Count(), 0)
end)

t.test('coroutines wait for time, frames and requests', function()
  local request = {}
  coroutine.start(function(word)
    note(word)()
    coroutine.start(note('child'))
    coroutine.wait(0.5)
    note('b')()
    coroutine.step(2)
    note('c')()
    coroutine.www(request)
    note('d')()
  end, 'a')
  t.equal(run(6), 'achild||b||c||')
  collectgarbage()
  request.isDone = true
  t.equal(run(2), 'd||')
end)

t.test('a coroutine that is stopped, by another or itself, goes no further', function()
  local function count()
    while true do
      WaitForSeconds(0)
      note('x')()
    end
  end
  local counter = StartCoroutine(count)
  coroutine.start(function()
    coroutine.stop(coroutine.running())
    count()
  end)
  t.equal(run(2), 'x|x|')
  StopCoroutine(counter)
  t.returns({ '||', 0 }, run(2), CoUpdateBeat:Count())
end)

t.test("Unity's waits", function()
  StartCoroutine(function()
    WaitForFixedUpdate()
    note('f')()
    WaitForEndOfFrame()
    note('e')()
    Yield(null)
    note('y')()
  end)
  FixedUpdate(0.02)
  t.returns({ 'fe|y|', 0 }, run(2), FixedUpdateBeat:Count())
end)

t.test('failures in coroutines are raised', function()
  t.fails(function() coroutine.start(function() error('at once') end) end, 'at once')
  coroutine.start(function()
    coroutine.step(0)
    error('later')
  end)
  t.fails(LateUpdate, 'later')
  t.contains(select(2, pcall(coroutine.wait, 1)), 'only a coroutine can wait')
end)

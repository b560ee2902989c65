-- Timer, FrameTimer and CoTimer. Each calls its function `loop` times, or for ever if that is negative.
local Time = rawget(_G, 'Time')

local function timer_class(name, beat)
  local class = {}
  local metatable = { __index = class }

  function class.New(...)
    local timer = setmetatable({ running = false }, metatable)
    timer:Reset(...)
    return timer
  end

  function class:Reset(func, duration, loop, unscaled)
    self.func, self.duration, self.loop, self.unscaled = func, duration, loop or 1, unscaled
    self.time, self.count = duration, Time.frameCount + duration
  end

  function class:Start()
    self.running, self.handle = true, self.handle or beat:CreateListener(self.Update, self)
    beat:AddListener(self.handle)
  end

  function class:Stop()
    self.running = false
    if self.handle then beat:RemoveListener(self.handle) end
  end

  _G[name] = class
  return class
end

local function fire(timer)
  timer.func()
  if timer.loop > 0 then timer.loop = timer.loop - 1 end
  timer.time, timer.count = timer.time + timer.duration, Time.frameCount + timer.duration
  if timer.loop == 0 then timer:Stop() end
end

local Timer = timer_class('Timer', rawget(_G, 'UpdateBeat'))

function Timer:Update()
  self.time = self.time - (self.unscaled and Time.unscaledDeltaTime or Time.deltaTime)
  if self.time <= 0 then fire(self) end
end

local FrameTimer = timer_class('FrameTimer', rawget(_G, 'CoUpdateBeat'))

function FrameTimer:Update()
  if Time.frameCount >= self.count then fire(self) end
end

-- It counts a frame only after looking, so it never fires in the frame in which it began to wait.
local CoTimer = timer_class('CoTimer', rawget(_G, 'CoUpdateBeat'))

function CoTimer:Update()
  if self.time <= 0 then fire(self) end
  self.time = self.time - Time.deltaTime
end

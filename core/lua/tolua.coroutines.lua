-- Coroutines that wait for the beats, under both of ToLua's sets of names.
---@type DialectCore
local core = ...
local CoTimer, FrameTimer = rawget(_G, 'CoTimer'), rawget(_G, 'FrameTimer')
local FixedUpdateBeat = rawget(_G, 'FixedUpdateBeat')
local pack, unpack = table.pack, table.unpack

-- For each coroutine that waits, the function that ends the wait.
local cancellers = {}
-- Those that were stopped while they ran, and so never come back from their next wait.
local stopped = setmetatable({}, { __mode = 'k' })

local function resume(thread, ...)
  local ok, message = coroutine.resume(thread, ...)
  if not ok then error(debug.traceback(thread, message), 0) end
end

local function stop(thread)
  local cancel = cancellers[thread]
  if cancel then
    cancellers[thread] = nil
    cancel()
  elseif thread and coroutine.status(thread) ~= 'suspended' then
    stopped[thread] = true
  end
end

local function running()
  local thread, is_main = coroutine.running()
  return not is_main and thread or nil
end

-- `listen(wake)` starts the wait, and returns what cancels it.
local function schedule(thread, arguments, listen)
  if stopped[thread] then return end
  if cancellers[thread] then stop(thread) end
  cancellers[thread] = listen(function()
    stop(thread)
    resume(thread, unpack(arguments, 1, arguments.n))
  end)
end

local function suspend(thread, arguments, listen)
  schedule(thread or running() or error('only a coroutine can wait; start one with coroutine.start', 2),
    arguments, listen)
  return coroutine.yield()
end

local function after(class, duration, is_ready)
  return function(wake)
    local timer = class.New(function()
      if not is_ready or is_ready() then wake() end
    end, duration, -1)
    timer:Start()
    return function() timer:Stop() end
  end
end

local NOTHING = pack()
local added = { stop = stop }

-- One that another coroutine starts begins at the end of the frame.
function added.start(func, ...)
  local thread = coroutine.create(func)
  if running() then
    schedule(thread, pack(...), after(FrameTimer, 0))
  else
    resume(thread, ...)
  end
  return thread
end

function added.wait(seconds, thread, ...)
  return suspend(thread, pack(...), after(CoTimer, seconds))
end

function added.step(frames, thread, ...)
  return suspend(thread, pack(...), after(FrameTimer, frames or 1))
end

function added.www(request, thread)
  return suspend(thread, NOTHING, after(FrameTimer, 1, function() return request.isDone end))
end

for name, func in pairs(added) do rawset(coroutine, name, func) end

_G.StopCoroutine, _G.WaitForSeconds = stop, added.wait

function _G.StartCoroutine(func)
  local thread = coroutine.create(func)
  resume(thread)
  return thread
end

function _G.WaitForEndOfFrame(thread)
  return added.step(0, thread)
end

function _G.WaitForFixedUpdate(thread)
  return suspend(thread, NOTHING, function(wake)
    local listener = FixedUpdateBeat:Add(wake)
    return function() FixedUpdateBeat:RemoveListener(listener) end
  end)
end

function _G.Yield(instruction, thread)
  if not core.is_object(instruction) then return added.step(1, thread) end
  if core.has_member(instruction, 'isDone') then return added.www(instruction, thread) end
  if not core.has_member(instruction, 'keepWaiting') then
    error(('Yield needs isDone or keepWaiting, which %s lacks'):format(instruction:GetType().Name), 2)
  end
  return suspend(thread, NOTHING, after(FrameTimer, 1, function() return not instruction.keepWaiting end))
end

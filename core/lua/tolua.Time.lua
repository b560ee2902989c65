-- Time, kept in Lua by the frame functions of tolua.beats, so that reading it seldom calls C#.
---@type DialectCore
local core = ...
local engine = core.unity_type('Time')

local state = {
  deltaTime = 0, unscaledDeltaTime = 0, fixedDeltaTime = 0, maximumDeltaTime = 1 / 3, timeScale = 1,
  time = 0, unscaledTime = 0, fixedTime = 0, realtimeSinceStartup = 0, timeSinceLevelLoad = 0, frameCount = 1,
}
local SETTINGS = { captureFramerate = true, fixedDeltaTime = true, maximumDeltaTime = true, timeScale = true }

local function take_from_engine(...)
  for _, name in ipairs({ ... }) do state[name] = engine[name] end
end

local function assign(_, name, value)
  if not SETTINGS[name] and name ~= 'timeSinceLevelLoad' then
    error(("'Time.%s' is read-only"):format(tostring(name)), 2)
  end
  if engine and SETTINGS[name] then engine[name] = value end
  if not engine or rawget(state, name) then state[name] = value end
end

local Time = {}
local has_started = false

function Time.SetDeltaTime(_, delta, unscaled)
  state.deltaTime, state.unscaledDeltaTime = delta, unscaled
  state.time, state.timeSinceLevelLoad = state.time + delta, state.timeSinceLevelLoad + delta
  state.unscaledTime = state.unscaledTime + unscaled
  state.realtimeSinceStartup = state.realtimeSinceStartup + unscaled
  if engine and not has_started then
    take_from_engine('time', 'timeSinceLevelLoad', 'unscaledTime', 'realtimeSinceStartup', 'frameCount')
  end
  has_started = true
end

function Time.SetFixedDelta(_, delta)
  state.deltaTime, state.fixedDeltaTime, state.fixedTime = delta, delta, state.fixedTime + delta
end

function Time.SetFrameCount()
  state.frameCount = state.frameCount + 1
end

function Time.SetTimeScale(_, scale)
  local previous = state.timeScale
  assign(nil, 'timeScale', scale)
  return previous
end

function Time.GetTimestamp()
  return rawget(_G, 'tolua').gettime()
end

-- C# may change these too, so they are not kept.
if engine then state.maximumDeltaTime, state.timeScale = nil, nil end
_G.Time = setmetatable(Time, { __index = setmetatable(state, { __index = engine }), __newindex = assign })

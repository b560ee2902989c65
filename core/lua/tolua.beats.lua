-- `event`, the beats, and the frame functions through which C# drives them.
local Time = rawget(_G, 'Time')

local Event = {}
Event.__index = Event

-- A listener that is added during a call waits for the next. One that is removed is not called again.
local function event(name)
  return setmetatable({ name = name, listeners = {}, positions = {}, count = 0, depth = 0 }, Event)
end

function Event.CreateListener(_, func, obj)
  return { func = assert(func, 'a listener needs a function'), obj = obj }
end

function Event:AddListener(listener)
  if self.positions[assert(listener, 'no listener')] then return end
  local position = #self.listeners + 1
  self.listeners[position], self.positions[listener], self.count = listener, position, self.count + 1
end

function Event:RemoveListener(listener)
  local position = self.positions[assert(listener, 'no listener')]
  if not position then return end
  self.listeners[position], self.positions[listener], self.count = false, nil, self.count - 1
  if #self.listeners > 2 * self.count + 16 then self:Compact() end
end

function Event:Compact()
  if self.depth > 0 then return end
  local listeners, kept = self.listeners, 0
  for i = 1, #listeners do
    local listener = listeners[i]
    listeners[i] = nil
    if listener then
      kept = kept + 1
      listeners[kept], self.positions[listener] = listener, kept
    end
  end
end

function Event:Add(func, obj)
  local listener = self:CreateListener(func, obj)
  self:AddListener(listener)
  return listener
end

function Event:Remove(func, obj)
  for i = 1, #self.listeners do
    local listener = self.listeners[i]
    if listener and listener.func == func and listener.obj == obj then
      return self:RemoveListener(listener)
    end
  end
end

function Event:Count()
  return self.count
end

function Event:Clear()
  for listener in pairs(self.positions) do self:RemoveListener(listener) end
end

function Event:Dump()
  for listener in pairs(self.positions) do print(self.name, listener.func, listener.obj) end
  print(self.name, self.count .. ' listeners')
end

local function notify(listener, ...)
  if listener.obj == nil then return xpcall(listener.func, debug.traceback, ...) end
  return xpcall(listener.func, debug.traceback, listener.obj, ...)
end

-- A listener that fails is removed. The others still run, and then the failures are raised.
function Event:__call(...)
  local listeners, failure = self.listeners, nil
  self.depth = self.depth + 1
  for i = 1, #listeners do
    local listener = listeners[i]
    if listener then
      local ok, message = notify(listener, ...)
      if not ok then
        self:RemoveListener(listener)
        failure = failure and tostring(failure) .. '\n' .. tostring(message) or message or 'nil'
      end
    end
  end
  self.depth = self.depth - 1
  if #listeners > self.count then self:Compact() end
  if failure then error(failure, 0) end
end

local update, late, fixed, co = event('Update'), event('LateUpdate'), event('FixedUpdate'), event('CoUpdate')
_G.UpdateBeat, _G.LateUpdateBeat, _G.FixedUpdateBeat, _G.CoUpdateBeat = update, late, fixed, co
_G.event = event

function _G.Update(delta, unscaled)
  Time:SetDeltaTime(delta, unscaled)
  update()
end

-- The frame ends whatever fails in it, or one bad listener would hold up every timer.
function _G.LateUpdate()
  local late_ok, late_failure = pcall(Event.__call, late)
  local co_ok, co_failure = pcall(Event.__call, co)
  Time:SetFrameCount()
  if not (late_ok or co_ok) then error(tostring(late_failure) .. '\n' .. tostring(co_failure), 0) end
  if not (late_ok and co_ok) then error(late_failure or co_failure, 0) end
end

function _G.FixedUpdate(delta)
  Time:SetFixedDelta(delta)
  fixed()
end

function _G.PrintEvents()
  update:Dump()
  fixed:Dump()
end

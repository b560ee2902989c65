-- What the C# front, dialects/ToLua, has Lua do for it.
local select, type, unpack = select, type, table.unpack

-- Holds the arguments and results of staged calls, each above those of the calls around it.
local stage = {}
local host = { stage = stage, rawget = rawget, rawset = rawset, getmetatable = debug.getmetatable }

local HOLDS_NOTHING = { boolean = true, ['nil'] = true, number = true }

-- Gives how many results there are, negated if they must be cleared afterwards.
local function keep(base, ...)
  local count = select('#', ...)
  if count <= 1 then
    local result = ...
    if count == 1 then stage[base + 1] = result end
    return HOLDS_NOTHING[type(result)] and count or -count
  end
  local results = { ... }
  for i = 1, count do stage[base + i] = results[i] end
  return -count
end

function host.call(callee, base, count)
  if count == 1 then return keep(base, callee(stage[base + 1])) end
  if count == 2 then return keep(base, callee(stage[base + 1], stage[base + 2])) end
  return keep(base, callee(unpack(stage, base + 1, base + count)))
end

local function after_resume(thread, ok, ...)
  if not ok then error(debug.traceback(thread, (...)), 0) end
  return coroutine.status(thread) == 'suspended' and 1 or 0, ...
end

-- Gives 1 if it has yielded or 0 if it has returned, and then the values.
function host.resume(thread, ...)
  return after_resume(thread, coroutine.resume(thread, ...))
end

-- Makes each table on a path such as 'a.b.c' that is missing.
function host.make_path(path)
  local current = _G
  for name in path:gmatch('[^.]+') do
    if rawget(current, name) == nil then rawset(current, name, {}) end
    current = current[name]
  end
end

host.require, host.reimport = require, rawget(_G, 'reimport')

return host

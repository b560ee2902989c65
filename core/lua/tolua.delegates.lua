-- Functions bound to a table.
---@type DialectCore
local core = ...

-- By table and then by method. The same pair gives the same function for as long as C# holds it.
local bound = setmetatable({}, { __mode = 'k' })

function core.bind(method, self)
  if self == nil then return method end
  local functions = bound[self] or setmetatable({}, { __mode = 'kv' })
  local result = functions[method] or function(...) return method(self, ...) end
  bound[self], functions[method] = functions, result
  return result
end

local Slot = {}

function Slot:__call(...)
  if self.obj == nil then return self.func(...) end
  return self.func(self.obj, ...)
end

function Slot.__eq(a, b)
  return a.func == b.func and a.obj == b.obj
end

function _G.slot(func, obj)
  return setmetatable({ func = func, obj = obj }, Slot)
end

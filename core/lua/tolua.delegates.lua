-- Events as values, and functions bound to a table.
---@type DialectCore
local core = ...

-- What `event + handler` gives: the changes that assigning it to the event will make.
local Changes = {}

local function changer(sign)
  return function(source, handler)
    local earlier = getmetatable(source) == Changes and source or nil
    source = earlier and earlier.source or source
    return setmetatable({ source = source, earlier = earlier, sign = sign, handler = handler }, Changes)
  end
end

Changes.__add, Changes.__sub = changer('+'), changer('-')

local function apply(changes, change, object)
  if changes.earlier then apply(changes.earlier, change, object) end
  if object then
    change(object, changes.sign, changes.handler)
  else
    change(changes.sign, changes.handler)
  end
end

function core.event(change, name)
  local Event = { __name = 'event ' .. name, __add = Changes.__add, __sub = Changes.__sub }

  function Event.assign(changes, object)
    if getmetatable(changes) ~= Changes or getmetatable(changes.source) ~= Event then
      error(("'%s' is an event; assign it itself + handler, or itself - handler"):format(name), 3)
    end
    apply(changes, change, object)
  end

  return Event
end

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

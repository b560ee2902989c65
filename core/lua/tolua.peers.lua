-- Peers: a table that extends one C# object. The object gets a metatable of its own, which holds the peer,
-- so objects with none pay nothing.
---@type DialectCore
local core = ...
local tolua = rawget(_G, 'tolua')
local get_metatable, set_metatable = debug.getmetatable, debug.setmetatable

local GETTERS, SETTERS = {}, {}

local function accessors(tag)
  return function(class)
    rawset(class, tag, {})
    return class[tag]
  end
end

tolua.initget, tolua.initset = accessors(GETTERS), accessors(SETTERS)

-- A peer inherits from its metatable itself, and not from that one's __index.
local function parent_of(level)
  local parent = get_metatable(level)
  return parent ~= level and parent or nil
end

local function accessor_in(level, tag, key)
  local functions = rawget(level, tag)
  return functions and functions[key]
end

-- The object as C# has it.
local function new_base(object, plain)
  return setmetatable({}, {
    __index = function(base, key)
      local member = plain.__index(object, key)
      if type(member) ~= 'function' then return member end
      rawset(base, key, function(self, ...) return member(self == base and object or self, ...) end)
      return base[key]
    end,
    __newindex = function(_, key, value) plain.__newindex(object, key, value) end,
  })
end

local function index(object, key)
  local own = get_metatable(object)
  local level = own.peer
  while level do
    local value = rawget(level, key)
    if value ~= nil then return value end
    local getter = accessor_in(level, GETTERS, key)
    if getter then return getter(object) end
    level = parent_of(level)
  end
  if key ~= 'base' then return own.plain.__index(object, key) end
  own.base = own.base or new_base(object, own.plain)
  return own.base
end

local function assign(object, key, value)
  local own = get_metatable(object)
  local level = own.peer
  while level do
    local setter = accessor_in(level, SETTERS, key)
    if setter then return setter(object, value) end
    level = parent_of(level)
  end
  if type(key) == 'string' and (rawget(own.peer, key) ~= nil or not core.has_member(object, key)) then
    rawset(own.peer, key, value)
  else
    own.plain.__newindex(object, key, value)
  end
end

local function check_object(object, name)
  if not core.is_object(object) then
    error(("bad argument #1 to '%s' (C# object expected, got %s)"):format(name, type(object)), 3)
  end
  return get_metatable(object)
end

function tolua.setpeer(object, peer)
  local current = check_object(object, 'setpeer')
  if peer ~= nil and type(peer) ~= 'table' then
    error(("bad argument #2 to 'setpeer' (table expected, got %s)"):format(type(peer)), 2)
  end
  local plain = current.plain or current
  local own = plain
  if peer then
    own = {}
    for key, value in pairs(plain) do own[key] = value end
    own.plain, own.peer, own.__index, own.__newindex = plain, peer, index, assign
  end
  set_metatable(object, own)
end

function tolua.getpeer(object)
  return check_object(object, 'getpeer').peer
end

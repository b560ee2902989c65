-- Makes a value class: the metatable of its instances, which is also where their methods are.
---@type DialectCore
local core = ...
local tolua = rawget(_G, 'tolua')

-- Values of the struct will reach Lua as instances of the class, whose keys stand for the fields.
function tolua.valuetype(struct, class, keys, fields)
  core.record(struct, class, keys, fields or keys)
  rawset(class, 'UnderlyingSystemType', typeof(struct))
end

-- Returns the class, and the table of its computed properties. `keys` are those of a record.
---@return table, table
return function(name, keys)
  local class = {}
  local getters = tolua.initget(class)
  local function index(instance, key)
    local member = rawget(class, key)
    if member ~= nil then return member end
    local getter = getters[key]
    if getter then return getter(instance) end
    return nil
  end
  class.__index = index
  setmetatable(class, { __index = index, __call = function(_, ...) return class.New(...) end })

  local struct = core.unity_type(name)
  if struct and keys then
    tolua.valuetype(struct, class, keys)
  elseif struct then
    class.UnderlyingSystemType = typeof(struct)
  end
  _G[name] = class
  return class, getters
end

-- ToLua's way to members that have no wrapper. Here all public ones have, so it is for old scripts and for
-- private members.
---@type DialectCore
local core = ...
local tolua, to_function, access = rawget(_G, 'tolua'), xlua.tofunction, xlua.access

local BindingFlags = {
  Default = 0, IgnoreCase = 1, DeclaredOnly = 2, Instance = 4, Static = 8, Public = 16, NonPublic = 32,
  FlattenHierarchy = 64, InvokeMethod = 256, CreateInstance = 512, GetField = 1024, SetField = 2048,
  GetProperty = 4096, SetProperty = 8192, ExactBinding = 65536, OptionalParamBinding = 262144,
}
package.loaded['System.Reflection.BindingFlags'] = BindingFlags

function BindingFlags.GetMask(...)
  local mask = 0
  for _, flag in ipairs({ ... }) do mask = mask + flag end
  return mask
end

local PUBLIC = BindingFlags.GetMask(BindingFlags.Public, BindingFlags.Instance, BindingFlags.Static)

local function do_nothing() end

local function callable(method)
  if not method then return nil end
  local run = to_function(method)
  return { Call = function(_, ...) return run(...) end, Destroy = do_nothing }
end

function tolua.loadassembly(name)
  return (pcall(xlua.load_assembly, name))
end

function tolua.createinstance(owner, ...)
  return core.table_of(owner)(...)
end

function tolua.getconstructor(owner, ...)
  return callable(owner['GetConstructor(System.Type[])'](owner, { ... }))
end

function tolua.getmethod(owner, name, ...)
  if select('#', ...) == 0 then return callable(owner['GetMethod(string)'](owner, name)) end
  return callable(owner['GetMethod(string,System.Type[])'](owner, name, { ... }))
end

function tolua.gettypemethod(owner, name, flags, ...)
  if type(flags) == 'table' then return tolua.getmethod(owner, name, table.unpack(flags)) end
  return callable(owner:GetMethod(name, flags or PUBLIC, ...))
end

local function member_accessors(owner, name)
  local function target(object) return core.is_object(object) and object or core.table_of(owner) end
  return {
    Get = function(_, object) return access(target(object), name) end,
    Set = function(_, object, value) access(target(object), name, value) end,
    Destroy = do_nothing,
  }
end

local function finder(method)
  return function(owner, name, flags)
    local member = owner[method .. '(string,System.Reflection.BindingFlags)'](owner, name, flags or PUBLIC)
    return member and member_accessors(owner, member.Name)
  end
end

tolua.getfield, tolua.getproperty = finder('GetField'), finder('GetProperty')

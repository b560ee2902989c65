-- Namespaces and types as globals. A name that C# does not have is nil.
---@type DialectCore
local core = ...
local import_type, import_generic_type = xlua.import_type, xlua.import_generic_type

local KEYWORDS = {
  bool = 'Boolean', byte = 'Byte', char = 'Char', decimal = 'Decimal', double = 'Double', float = 'Single',
  int = 'Int32', long = 'Int64', object = 'Object', sbyte = 'SByte', short = 'Int16', string = 'String',
  uint = 'UInt32', ulong = 'UInt64', ushort = 'UInt16',
}
-- Each part may start an argument, so the search doubles with each.
local MOST_PARTS = 12

local listings, listed_epoch = {}, nil

local function is_listed(space, name)
  if listed_epoch ~= core.epoch() then listings, listed_epoch = {}, core.epoch() end
  local listing = listings[space]
  if not listing then
    listing = {}
    for line in core.names_in(space):gmatch('[^\n]+') do listing[line] = true end
    listings[space] = listing
  end
  return listing[name]
end

local function argument_named(name)
  local type = import_type(KEYWORDS[name] and 'System.' .. KEYWORDS[name] or name)
  local element = not type and name:match('^(.+)s$')
  element = element and argument_named(element)
  return type or element and core.table_of(typeof(element):MakeArrayType())
end

-- ToLua spells Dictionary<int, Game.Unit> as Dictionary_int_Game_Unit, and int[] as ints.
local function instantiate(stem, parts, first, ...)
  if first > #parts then return import_generic_type(stem, ...) end
  for last = first, #parts do
    local arguments = { ... }
    arguments[#arguments + 1] = argument_named(table.concat(parts, '.', first, last))
    local type = #arguments > select('#', ...) and instantiate(stem, parts, last + 1, table.unpack(arguments))
    if type then return type end
  end
end

local function generic_named(space, prefix, name)
  local parts = {}
  for part in name:gmatch('[^_]+') do parts[#parts + 1] = part end
  local may_be = #parts > 1 and #parts <= MOST_PARTS and is_listed(space, parts[1])
  return may_be and instantiate(prefix .. parts[1], parts, 2) or nil
end

local new_namespace

local function find(space, name)
  if type(name) ~= 'string' then return nil end
  local prefix = space == '' and '' or space .. '.'
  -- Scripts read many a global that is not set, so those are not each asked of the host.
  local found = (space ~= '' or is_listed(space, name)) and import_type(prefix .. name)
  if found then return found end
  -- Listing is slow, and on .NET lacks the parts of the framework that have yet to be loaded.
  if (space ~= '' and core.is_stem(prefix .. name)) or is_listed(space, name) then
    return new_namespace(prefix .. name)
  end
  return generic_named(space, prefix, name)
end

local function finder(space)
  return function(namespace, name)
    local found = find(space, name)
    if found then rawset(namespace, name, found) end
    return found
  end
end

function new_namespace(name)
  return setmetatable({}, { __index = finder(name) })
end

local names = { UnityEngine = new_namespace('UnityEngine') }
_G.System, _G.UnityEngine = new_namespace('System'), names.UnityEngine

-- ToLua binds some types only when a script requires them.
table.insert(package.searchers, function(name)
  local found = not name:find('[^%w_.]') and import_type(name)
  return found and function() return found end or nil
end)

local Globals = { __index = finder('') }

function names.start()
  setmetatable(_G, Globals)
end

-- Makes globals of just these types and outermost namespaces, and frees the metatable of the globals.
function names.restrict(...)
  if getmetatable(_G) == Globals then setmetatable(_G, nil) end
  for _, name in ipairs({ ... }) do
    if rawget(_G, name) == nil then rawset(_G, name, import_type(name) or new_namespace(name)) end
  end
end

return names

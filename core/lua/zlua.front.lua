-- ZLua's dialect: the `CSharp` root and the `zlua` library.
---@type DialectCore
local core = ...

local marshalling = core.load('tidelock.marshalling')
local arrays = core.load('tidelock.arrays')
local Services, new_cell = marshalling.services, marshalling.new_cell
core.callback = marshalling.make_callback_hook(true)

local function constructor_of(type)
  return function(...) return type(...) end
end

local function default_of(type)
  return function() return type() end
end

core.extras = {
  ['type'] = { _ctor = '.ctor' },
  ['struct type'] = { _ctor = '.ctor', _default = default_of },
  ['enum type'] = { _ctor = constructor_of },
  array = { get = '.get', set = '.set' },
}

-- ---- CSharp ----

local function lazy(find)
  return setmetatable({}, {
    __index = function(known, name)
      if type(name) ~= 'string' then return nil end
      known[name] = find(name)
      return known[name]
    end,
  })
end

_G.CSharp = lazy(function(assembly)
  if not Services.HasAssembly(assembly) then error(("assembly not found: '%s'"):format(assembly), 3) end
  return lazy(function(name)
    local found = Services.FindType(assembly, name)
    if not found then error(("type not found: '%s' in assembly '%s'"):format(name, assembly), 3) end
    return core.table_of(found)
  end)
end)

-- ---- Types ----

local zlua = { types = {}, to_bytes = marshalling.to_bytes, to_table = arrays.to_table, unbox = core.unbox }
_G.zlua, package.loaded.zlua = zlua, zlua

for keyword, name in pairs({
  bool = 'Boolean', byte = 'Byte', char = 'Char', decimal = 'Decimal', double = 'Double', float = 'Single',
  int = 'Int32', int32 = 'Int32', intptr = 'IntPtr', long = 'Int64', object = 'Object', sbyte = 'SByte',
  short = 'Int16', string = 'String', uint = 'UInt32', uintptr = 'UIntPtr', ulong = 'UInt64',
  ushort = 'UInt16', void = 'Void',
}) do
  zlua.types[keyword] = 'System.' .. name
end

function zlua.get_type_from_name(name)
  return core.table_of(Services.FindType(nil, name) or error(("type not found: '%s'"):format(name), 2))
end

-- A type argument is a type's table, a System.Type or a full name.
local function table_of(argument)
  return type(argument) == 'string' and zlua.get_type_from_name(argument) or core.table_of(argument)
end

local function tables_of(...)
  local types = table.pack(...)
  for i = 1, types.n do types[i] = table_of(types[i]) end
  return table.unpack(types, 1, types.n)
end

local function type_of(argument)
  return typeof(table_of(argument))
end

zlua.typeof = type_of

function zlua.signature(...)
  local names = { tables_of(...) }
  for i, each in ipairs(names) do names[i] = typeof(each).FullName end
  return '(' .. table.concat(names, ',') .. ')'
end

function zlua.make_generic_type(definition, ...)
  definition = type_of(definition)
  return core.table_of(definition:MakeGenericType({ tables_of(...) }))
end

function zlua.make_generic_method(method, ...)
  return core.instantiate(method, tables_of(...))
end

zlua.register_method = core.add_method

-- ---- Values ----

function zlua.box(argument, value)
  return core.box(table_of(argument), value)
end

function zlua.cast(object, argument)
  return cast(object, table_of(argument))
end

function zlua.to_delegate(func, argument)
  return table_of(argument)(func)
end

local function is_cell(value)
  return getmetatable(value) == core.Cell
end

-- A struct's own userdata can be written through, so it needs no cell.
function zlua.new_ref(argument, ...)
  local type = type_of(argument)
  if type.IsValueType and not type.IsPrimitive and not type.IsEnum then return table_of(type)(...) end
  if type.IsEnum then return new_cell(table_of(type)(... or 0)) end
  local holder = arrays.new(type, 1)
  if ... ~= nil then holder[0] = ... end
  return new_cell(holder[0])
end

local function check_cell(value, name)
  if is_cell(value) then return value end
  error(("bad argument #1 to '%s' (opaque value expected, got %s)"):format(name, type(value)), 3)
end

function zlua.get_opaquevalue(handle)
  return check_cell(handle, 'get_opaquevalue')[1]
end

function zlua.set_opaquevalue(handle, value)
  check_cell(handle, 'set_opaquevalue')[1] = value
end

zlua.to_user_data = zlua.get_opaquevalue

-- ---- Arrays ----

function zlua.make_szarray_type(element)
  return core.table_of(type_of(element):MakeArrayType())
end

function zlua.make_mdarray_type(element, rank)
  return core.table_of(type_of(element):MakeArrayType(rank))
end

function zlua.new_szarray_by_element_type(element, length)
  return arrays.new(type_of(element), length)
end

function zlua.new_mdarray_by_spec(element, lower_bounds, sizes)
  local Array = xlua.import_type('System.Array')
  return Array['CreateInstance(System.Type,int[],int[])'](type_of(element), sizes, lower_bounds)
end

local function element_of(argument)
  local type = type_of(argument)
  return type.IsArray and type:GetElementType() or error(("'%s' is not an array type"):format(type.Name), 3)
end

function zlua.new_szarray_by_szarray_type(array, length)
  return arrays.new(element_of(array), length)
end

function zlua.new_mdarray_by_mdarray_type(array, lower_bounds, sizes)
  return zlua.new_mdarray_by_spec(element_of(array), lower_bounds, sizes)
end

-- The `tolua` library, `typeof` and `null`.
---@type DialectCore
local core = ...
local type_of_table, import_type = typeof, xlua.import_type

return function(Services, arrays)
  local null = core.null()
  local tolua = { typeof = type_of_table, traceback = debug.traceback, version = '1.0.7' }

  function tolua.findtype(name)
    local found = import_type(name)
    return found and type_of_table(found)
  end

  function tolua.isnull(value)
    if value == null or not tidelock.alive(value) then return true end
    return core.is_object(value) and value['Equals(object)'](value, nil)
  end

  function tolua.typename(value)
    return core.is_object(value) and value:GetType().FullName or type(value)
  end

  function tolua.tolstring(value)
    if type(value) == 'string' then return value end
    local name = tolua.typename(value)
    if name == 'System.Byte[]' then return Services.ToBytes(value) end
    if name == 'System.String' or name == 'System.Char[]' then return Services.ToText(value) end
    error(("bad argument #1 to 'tolstring' (byte[], char[] or string expected, got %s)"):format(name), 2)
  end

  function tolua.toarray(sequence, element)
    return arrays.from_table(sequence, type_of_table(element))
  end

  tolua.gettime = Services.Now

  function _G.typeof(value)
    if type(value) == 'string' then return tolua.findtype(value) end
    return type_of_table(value)
  end

  _G.tolua, _G.null = tolua, null
  return tolua
end

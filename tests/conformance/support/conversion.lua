-- Declares tests of one C# type that try a value on every route, since one rule serves them all.
local harness = require 'harness'

-- Each moves a Lua value into `slot.field`. `names` is what an error must say about the place.
local routes_in = {
  { 'argument', function(slot, value) slot:Take(value) end, names = { '#1', '.Take' } },
  { 'ref argument', function(slot, value) slot:TakeRef(value) end, names = { '#1', '.TakeRef' } },
  { 'overloaded argument', function(slot, value) slot:TakeEither(value) end,
    names = { '.TakeEither' }, may_only_list_candidates = true },
  { 'field', function(slot, value) slot.field = value end, names = { '.field' } },
  { 'property', function(slot, value) slot.Property = value end, names = { '.Property' } },
  { 'static field', function(slot, value, class) class.shared = value; slot:TakeShared() end,
    names = { '.shared' } },
  { 'array element', function(slot, value) slot.array[0] = value; slot:TakeFromArray() end,
    needs_array = true },
  { 'list element', function(slot, value) slot.list[0] = value; slot:TakeFromList() end },
  { 'table entry', function(slot, value) slot:TakeEntry({ value }) end, cannot_carry_nil = true },
  { 'result', function(slot, value) slot:TakeResult(function() return value end) end },
  { 'LuaTable.Get', function(slot, value) slot:TakeKey({ key = value }) end },
}

-- Each gives `slot.field` back as Lua sees it.
local routes_out = {
  { 'result', function(slot) return (slot:Give()) end },
  { 'out value', function(slot) return (slot:GiveOut()) end },
  { 'field', function(slot) return slot.field end },
  { 'property', function(slot) return slot.Property end },
  { 'static field', function(slot, class) slot:Spread(); return class.shared end },
  { 'array element', function(slot) slot:Spread(); return slot.array[0] end, needs_array = true },
  { 'list element', function(slot) slot:Spread(); return slot.list[0] end },
  { 'argument', function(slot) local got; slot:GiveArgument(function(v) got = v end); return got end },
  { 'LuaTable.Set', function(slot) local got = {}; slot:GiveKey(got); return got.key end },
}

local function label(value)
  if type(value) == 'string' then
    local text = ('%q'):format(value):gsub('[\128-\255]', function(byte) return '\\' .. byte:byte() end)
    return text
  elseif type(value) == 'table' then
    return 'a table'
  elseif type(value) == 'function' then
    return 'a function'
  end
  return tostring(value)
end

-- `name` is the type as errors write it.
return function(name, target)
  local function declare(what, routes, value, body)
    local line = debug.getinfo(3, 'l').currentline
    harness.test(('%s %s (line %d)'):format(name, what, line), function()
      local class, faults = CS.Fixtures.Slot(target), {}
      for _, route in ipairs(routes) do
        -- A byte[] reaches Lua as a string, which has no elements to assign.
        if not (route.needs_array and name == 'byte' or route.cannot_carry_nil and value == nil) then
          local ok, fault = pcall(body, route, class(), class)
          if not ok then table.insert(faults, ('as %s: %s'):format(route[1], fault)) end
        end
      end
      if #faults > 0 then error(table.concat(faults, '\n'), 0) end
    end)
  end

  local conversion = {}

  -- `shown` is the value that C# must get, as Fixtures.Text writes it.
  function conversion.takes(value, shown, type_name)
    declare('takes ' .. label(value), routes_in, value, function(route, slot, class)
      route[2](slot, value, class)
      harness.equal(slot.Shown, shown)
      if type_name then harness.equal(slot.TypeName, type_name) end
    end)
  end

  -- The other arguments are parts of the error.
  function conversion.refuses(value, ...)
    local parts = { ... }
    declare('refuses ' .. label(value), routes_in, value, function(route, slot, class)
      local before = slot.Shown
      local message = harness.fails(function() route[2](slot, value, class) end,
        table.unpack(route.names or {}))
      if not route.may_only_list_candidates then harness.contains(message, table.unpack(parts)) end
      harness.equal(slot.Shown, before)
    end)
  end

  -- Stores `value` and expects it back, or the second argument if there is one.
  function conversion.gives(value, ...)
    local expected = value
    if select('#', ...) > 0 then expected = ... end
    declare('gives back ' .. label(value), routes_out, value, function(route, slot, class)
      slot.field = value
      harness.equal(route[2](slot, class), expected)
    end)
  end

  return conversion
end

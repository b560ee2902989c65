-- Applies the marshalling attributes of both dialects. Only a member or delegate that has one is wrapped.
---@type DialectCore
local core = ...
local pack, unpack = table.pack, table.unpack

-- Bound before the hooks are set, which would otherwise need them to bind themselves.
local Services = xlua.import_type('Tidelock.Dialects.Services')
local plan_of_member, plan_of_delegate, to_bytes =
  Services.PlanOfMember, Services.PlanOfDelegate, Services.ToBytes

local Cell = {}
core.Cell = Cell

local function new_cell(value)
  return setmetatable({ value }, Cell)
end

-- A plan is a list of slots, the result first. dialects/MarshalPlan.cs writes them.
local function parse(line)
  local plan = { text = line, width = 0 }
  for slot in line:gmatch('[^;]+') do
    local members = {}
    for member in (slot:match(':(.*)') or ''):gmatch('[^,?]+') do members[#members + 1] = member end
    local kind = slot:match('[^:]+')
    local width = kind == 'UnpackedValues' and #members or 1
    plan.width = plan.width + (#plan > 0 and width or 0)
    plan[#plan + 1] = { kind = kind, members = members, width = width }
  end
  return plan
end

local function to_lua(slot, value)
  local kind = slot.kind
  if kind == 'OpaqueValue' or kind == 'ref' then return new_cell(value) end
  if value == nil then return nil end
  if kind == 'Bytes' then return type(value) == 'string' and value or to_bytes(value) end
  if kind == 'UserData' then return type(value) == 'string' and core.string_object(value) or value end
  if kind ~= 'Table' and kind ~= 'UnpackedValues' then return value end
  local parts = {}
  for i, member in ipairs(slot.members) do parts[kind == 'Table' and member or i] = value[member] end
  if kind == 'Table' then return parts end
  return unpack(parts, 1, slot.width)
end

-- The value that starts at `first`. The core makes a struct of a table.
local function to_host(slot, values, first)
  if slot.kind ~= 'UnpackedValues' then return values[first] end
  local parts = {}
  for i, member in ipairs(slot.members) do
    parts[member] = values[first + i - 1]
    if parts[member] == nil then error(("no value for the unpacked member '%s'"):format(member), 3) end
  end
  return parts
end

local function append(list, ...)
  for i = 1, select('#', ...) do list[list.n + i] = select(i, ...) end
  list.n = list.n + select('#', ...)
end

-- ---- Lua calls C# ----

-- The overload is told by the number of arguments. Failing that, optional ones have been left out.
local function choose(plans, count, name)
  local found
  for _, plan in ipairs(plans) do
    if plan.width >= count and (not found or plan.width < found.width) then found = plan end
  end
  for _, plan in ipairs(plans) do
    if found and plan.width == found.width and plan.text ~= found.text then
      error(("overloads of '%s' take %d arguments, but are marshalled differently; rename one")
        :format(name, found.width), 3)
    end
  end
  return found or plans[1]
end

local function finish(slot, result, ...)
  if slot.width > 1 then
    local results = pack(to_lua(slot, result))
    append(results, ...)
    return unpack(results, 1, results.n)
  end
  return to_lua(slot, result), ...
end

local function wrap_method(method, plans, name, self_count)
  return function(...)
    local given = pack(...)
    local plan = choose(plans, given.n - self_count, name)
    local arguments, position = { given[1], n = self_count }, self_count + 1
    for i = 2, #plan do
      if position > given.n then break end
      append(arguments, (to_host(plan[i], given, position)))
      position = position + plan[i].width
    end
    append(arguments, unpack(given, position, given.n))
    if plan[1].kind == '-' then return method(unpack(arguments, 1, arguments.n)) end
    return finish(plan[1], method(unpack(arguments, 1, arguments.n)))
  end
end

function core.marshal(owner, name, is_static, member)
  local text = plan_of_member(owner, name, is_static)
  if not text then return nil end
  local plans = {}
  for line in text:gmatch('[^\n]+') do plans[#plans + 1] = parse(line) end
  if type(member) == 'function' then return wrap_method(member, plans, name, is_static and 0 or 1) end
  return function(value) return to_lua(plans[1][1], value) end
end

-- ---- C# calls Lua ----

local function wrap_callback(callee, plan)
  return function(...)
    local given, arguments, cells, position = pack(...), { n = 0 }, {}, 0
    for i = 2, #plan do
      local kind = plan[i].kind
      if kind == 'out' then
        append(arguments, new_cell())
      elseif kind ~= 'absent' then
        position = position + 1
        append(arguments, to_lua(plan[i], given[position]))
      end
      if kind == 'out' or kind == 'ref' then cells[#cells + 1] = arguments[arguments.n] end
    end
    local returned = pack(callee(unpack(arguments, 1, arguments.n)))
    local results = { n = 0 }
    if plan[1].kind ~= 'void' then append(results, (to_host(plan[1], returned, 1))) end
    for _, cell in ipairs(cells) do append(results, cell[1]) end
    append(results, unpack(returned, results.n + 1, returned.n))
    return unpack(results, 1, results.n)
  end
end

local delegates = {}

-- One function keeps one wrapper while C# holds it, so that a handler can be removed again.
local function make_hook(has_cells)
  return function(callee, delegate)
    local known = delegates[delegate]
    if known == nil then
      local text = plan_of_delegate(delegate, has_cells)
      known = text and { plan = parse(text), wrappers = setmetatable({}, { __mode = 'kv' }) } or false
      delegates[delegate] = known
    end
    if not known then return callee end
    local wrapper = known.wrappers[callee] or wrap_callback(callee, known.plan)
    known.wrappers[callee] = wrapper
    return wrapper
  end
end

return { new_cell = new_cell, to_bytes = to_bytes, make_callback_hook = make_hook, services = Services }

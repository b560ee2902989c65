-- Starts a team's own debugger back end on loopback, and teaches it about C# values and our coroutines.
local debugger = {}

local LOOPBACK = "127.0.0.1"
local MAX_ENTRIES = 100

-- Where core/async/wait.c looks for the function that makes coroutines.
local COROUTINE_MAKER = "tidelock.coroutine_maker"

-- LuaJIT calls no hook in code that it has compiled.
if package.loaded.jit then package.loaded.jit.off() end

---@param object any
---@param name string
---@return any
local function read(object, name)
  -- A task's Result would block until the task ends, which it may not do while we are stopped.
  if name == "Result" and object.IsCompleted == false then return "<not complete>" end
  return object[name]
end

---@param message any
---@return string
local function failure(message)
  return "<" .. tostring(message):match("[^\n]*"):gsub("^tidelock%.debugger:%d+: ", "") .. ">"
end

---@param collection any
---@param rows { name: string, value: any }[]
local function add_entries(collection, rows)
  -- Only what has a length is walked, since walking a query or an iterator would run it.
  local length, count = #collection, 0
  for key, value in pairs(collection) do
    if count == MAX_ENTRIES then
      rows[#rows + 1] = { name = "...", value = ("<%d more>"):format(length - count) }
      return
    end
    count = count + 1
    rows[#rows + 1] = { name = ("[%s]"):format(tostring(key)), value = value }
  end
end

---A C# object's fields and properties by name, and then its entries. Nil for any other value.
---@param object any
---@return { name: string, value: any }[]?
function debugger.children(object)
  local members = type(object) == "userdata" and tidelock.members(object)
  if not members then return nil end
  local rows = {}
  for name, kind in pairs(members) do
    if kind == "value" then
      local ok, value = pcall(read, object, name)
      if not ok then value = failure(value) end
      rows[#rows + 1] = { name = name, value = value }
    end
  end
  table.sort(rows, function(a, b) return a.name < b.name end)
  pcall(add_entries, object, rows)
  return rows
end

---@param closure function
---@param wanted string
---@return any
local function upvalue(closure, wanted)
  for index = 1, 255 do
    local name, value = debug.getupvalue(closure, index)
    if name == wanted or not name then return value end
  end
end

-- A hook that is written in Lua is not inherited. LuaPanda sets it from its own coroutine.create, so
-- every other way to a coroutine must lead through that.
local function route_coroutines()
  local create, wrap = coroutine.create, coroutine.wrap
  debug.getregistry()[COROUTINE_MAKER] = create
  rawset(coroutine, "wrap", function(body)
    local resume = wrap(body)
    debug.setupvalue(resume, 1, create(body))
    return resume
  end)
end

---@param path string
---@param port integer
---@param wait boolean
function debugger.LuaPanda(path, port, wait)
  local panda = dofile(path)
  if type(panda) ~= "table" or not (panda.start and panda.getVariableRef) then
    error(("'%s' is not LuaPanda"):format(path), 0)
  end
  local socket = require("socket.core")
  package.loaded.LuaPanda = panda
  route_coroutines()

  -- It has no extension point, and keeps the values on show in a local.
  local expand = panda.getVariableRef
  function panda.getVariableRef(reference)
    local rows = debugger.children((upvalue(expand, "variableRefTab") or {})[tonumber(reference)])
    if not rows then return expand(reference) end
    local shown = {}
    for index, row in ipairs(rows) do
      shown[index] = panda.createWatchedVariableInfo(row.name, row.value)
    end
    return shown
  end

  panda.start(LOOPBACK, port)
  while wait and panda.reConnect() == 0 do socket.sleep(0.1) end
end

---Puts C# values in front of whatever helper the editor has sent.
---@param add_functions function
local function extend_emmy_helper(add_functions)
  local helper = rawget(_G, "emmyHelper") or {}
  rawset(_G, "emmyHelper", helper)
  add_functions()

  local query = helper.queryVariable
  function helper.queryVariable(variable, object, type_name, depth)
    if type_name ~= "userdata" or not tidelock.members(object) then
      return query and query(variable, object, type_name, depth)
    end
    local ok, text = pcall(tostring, object)
    variable.value = ok and text or failure(text)
    variable.valueTypeName = debug.getmetatable(object).__name or "C#"
    for _, row in ipairs(depth > 1 and debugger.children(object) or {}) do
      local node = helper.createNode()
      node.name = row.name
      node:query(row.value, depth - 1, true)
      variable:addChild(node)
    end
    return true
  end
end

---@param path string
---@param port integer
---@param wait boolean
function debugger.EmmyLua(path, port, wait)
  local open, problem = package.loadlib(path, "luaopen_emmy_core")
  if not open then error(("cannot load '%s': %s"):format(path, problem), 0) end
  local core = open()
  package.loaded.emmy_core = core

  local add_functions = rawget(_G, "emmyHelperInit")
  rawset(_G, "emmyHelperInit", function() extend_emmy_helper(add_functions) end)
  extend_emmy_helper(add_functions)

  core.tcpListen(LOOPBACK, port)
  if wait then core.waitIDE() end
end

return debugger

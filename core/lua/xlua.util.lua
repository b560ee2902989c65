-- Helpers that xLua projects know as `require 'xlua.util'`.
local util = {}

---Resumes, and raises the coroutine's error with its own stack.
---@param thread thread
---@param ... any
local function resume(thread, ...)
  local ok, problem = coroutine.resume(thread, ...)
  if not ok then
    error(type(problem) == "string" and debug.traceback(thread, problem) or problem, 0)
  end
end

---Makes a function that takes a callback into one that waits, inside a coroutine, for its arguments.
---@param start function
---@param position? integer Where the callback goes; last by default.
---@return function
function util.async_to_sync(start, position)
  return function(...)
    local thread, is_main = coroutine.running()
    if is_main then
      error("this function must be run in a coroutine", 2)
    end
    local arguments = table.pack(...)
    local at = position or arguments.n + 1
    local early, is_waiting = nil, false
    table.move(arguments, at, arguments.n, at + 1)
    arguments[at] = function(...)
      if is_waiting then
        resume(thread, ...)
      else
        early = table.pack(...)
      end
    end
    start(table.unpack(arguments, 1, math.max(arguments.n + 1, at)))
    if early then
      return table.unpack(early, 1, early.n)
    end
    is_waiting = true
    return coroutine.yield()
  end
end

---Makes a function that runs `body` in a new coroutine each time.
---@param body function
---@return function
function util.coroutine_call(body)
  return function(...)
    resume(coroutine.create(body), ...)
  end
end

---A table that C# can take as an IEnumerator of what `body` yields.
---@param body function
---@param ... any Its arguments.
---@return table
function util.cs_generator(body, ...)
  local arguments = table.pack(...)
  local generator = {}
  local thread ---@type thread

  function generator:Reset()
    self.Current = nil
    thread = coroutine.create(function()
      body(table.unpack(arguments, 1, arguments.n))
    end)
  end

  function generator:MoveNext()
    self.Current = nil
    self.Current = tidelock.step(thread)
    return coroutine.status(thread) ~= "dead"
  end

  function generator.GetEnumerator()
    return util.cs_generator(body, table.unpack(arguments, 1, arguments.n))
  end

  generator:Reset()
  return generator
end

---Finds a module's function as `require` would, without running it.
---@param name string
---@return function?
function util.loadpackage(name)
  for _, search in ipairs(package.searchers) do
    local found = search(name)
    if type(found) == "function" then
      return found
    end
  end
end

---Prints where each Lua function that C# holds was written.
function util.print_func_ref_by_csharp()
  xlua.print_func_ref_by_csharp()
end

---Fixes a function's first argument.
---@param action function
---@param first any
---@return function
function util.bind(action, first)
  return function(...)
    return action(first, ...)
  end
end

---A delegate straight to a C# method, with no Lua in between.
---@param delegate_type table
---@param target any The instance, or nil for a static method.
---@param owner table The type that has the method.
---@param name string
---@param parameter_types? table Picks an overload.
---@return any
function util.createdelegate(delegate_type, target, owner, name, parameter_types)
  -- Instance | Static | Public | NonPublic, for LuaJIT has no such operator.
  local every = CS.System.Reflection.BindingFlags.__CastFrom(4 + 8 + 16 + 32)
  local class = typeof(owner)
  local method = parameter_types and class:GetMethod(name, every, nil, parameter_types, nil)
    or class:GetMethod(name, every)
  local create = CS.System.Delegate["CreateDelegate(Type, object, MethodInfo)"]
  return create(delegate_type, target, method)
end

---Gives a C# object the fields of `fields`, for as long as Lua holds the object.
---@param object userdata
---@param fields table
---@return table fields
function util.state(object, fields)
  local original = getmetatable(object)
  local extended, declared = {}, {}
  for event, handler in pairs(original) do
    extended[event] = handler
  end
  for key in pairs(fields) do
    declared[key] = true
  end

  function extended.__index(self, key)
    if declared[key] or fields[key] ~= nil then
      return fields[key]
    end
    return original.__index(self, key)
  end

  function extended.__newindex(self, key, value)
    if declared[key] or fields[key] ~= nil then
      fields[key] = value
    else
      original.__newindex(self, key, value)
    end
  end

  debug.setmetatable(object, extended)
  return fields
end

---Patches a method. While the patch runs, a call of that method runs the original.
---@type fun(class: table|string, name: string, fix: function)
util.hotfix_ex = xlua.hotfix_ex

return util

-- What stands between a woven method and its patch, for core/hotfix. These are Lua so that a patch can
-- yield through them on every engine.
local wrappers = {}

local function pass(...)
  return ...
end

---A function that stays on the stack for as long as `fix` runs.
---@param fix function
---@return function
function wrappers.framed(fix)
  return function(...)
    return pass(fix(...))
  end
end

---@param fix function
---@param original function
---@return function
function wrappers.given_original(fix, original)
  return function(...)
    return fix(original, ...)
  end
end

---@param original function
---@param enter function Gives the patch, or the original for a call that the patch itself has led to.
---@param id integer Of the original.
---@param record? table What the caller gave.
---@return function
function wrappers.extending(original, enter, id, record)
  return function(...)
    return enter((...), original, id, record)(...)
  end
end

---For a call whose arguments come after `count` proxies of what the caller gave.
---@param bind_call function
---@param count integer
---@return function
function wrappers.exact(bind_call, count)
  return function(...)
    -- Not a tail call, so that this keeps the record of the call alive.
    local patch, finish = bind_call(...)
    return (finish or pass)(patch(select(count + 1, ...)))
  end
end

local function after_result(self, result, ...)
  return result, self, ...
end

---Returns a struct's `self` where a first `ref` parameter would be, so that changes to it last.
---@param fix function
---@param has_result boolean
---@return function
function wrappers.returning_self(fix, has_result)
  local arrange = has_result and after_result or pass
  return function(self, ...)
    return arrange(self, fix(self, ...))
  end
end

---For an async method with its own kind of task: one that `fix` returns gives the outcome, as a Task would.
---@param fix function
---@param is_task fun(value: any): boolean
---@return function
function wrappers.awaiting(fix, is_task)
  return function(...)
    local result = fix(...)
    if is_task(result) then
      return tidelock.await(result)
    end
    return result
  end
end

---For an iterator: a generator goes second, where the host makes an enumerator of it with no bridge.
---@param fix function
---@return function
function wrappers.generating(fix)
  return function(...)
    local result = fix(...)
    if type(result) == "table" and type(result.MoveNext) == "function" then
      return nil, result
    end
    return result
  end
end

return wrappers

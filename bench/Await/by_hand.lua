-- What a binding with no await of its own needs, with as few crossings and new delegates as can be.
local Tasks = CS.Features.Tasks
local idle = {}

local function new_waker()
  local waker = {}
  waker.action = Tasks.AsAction(function() assert(coroutine.resume(waker.thread)) end)
  return waker
end

function await(task)
  local is_done, result = Tasks.TryResult(task)
  if is_done then return result end
  local waker = table.remove(idle) or new_waker()
  waker.thread = coroutine.running()
  Tasks.Then(task, waker.action)
  coroutine.yield()
  idle[#idle + 1] = waker
  return task.Result
end

local function finish(f, source, argument)
  local ok, result = pcall(f, argument)
  if ok then source:SetResult(result) else Tasks.Fail(source, tostring(result)) end
end

function as_task(f)
  return function(source, argument) coroutine.wrap(finish)(f, source, argument) end
end

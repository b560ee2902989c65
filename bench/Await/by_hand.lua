-- What a binding with no await of its own needs, with as few crossings and closures as can be.
local Tasks = CS.Features.Tasks
local wakers = setmetatable({}, { __mode = "k" })

function await(task)
  local is_done, result = Tasks.TryResult(task)
  if is_done then return result end
  local thread = coroutine.running()
  wakers[thread] = wakers[thread] or Tasks.AsAction(function() assert(coroutine.resume(thread)) end)
  Tasks.Then(task, wakers[thread])
  coroutine.yield()
  return task.Result
end

local function finish(f, source, argument)
  local ok, result = pcall(f, argument)
  wakers[coroutine.running()] = nil
  if ok then source:SetResult(result) else Tasks.Fail(source, tostring(result)) end
end

function as_task(f)
  return function(source, argument) coroutine.wrap(finish)(f, source, argument) end
end

-- Functions that C# runs as tasks or as coroutines.
local Service = CS.Features.Service
local await = await or tidelock and tidelock.await

function await_completed(n)
  local s = 0
  for _ = 1, n do s = s + await(Service.Cached()) end
  return s
end

function await_pending(n)
  local s = 0
  for _ = 1, n do s = s + await(Service.Request()) end
  return s
end

function immediate(value) return value end

function echo_forever(value)
  while true do value = coroutine.yield(value or 1) end
end

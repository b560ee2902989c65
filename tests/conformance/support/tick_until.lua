-- A task runs only its first continuation at once, and the others on the thread pool.
local harness = require 'harness'

return function(env, is_done)
  for _ = 1, harness.patience() do
    env:Tick()
    if is_done() then return end
    CS.Fixtures.Delays.Sleep(1)
  end
  error('it never happened', 2)
end

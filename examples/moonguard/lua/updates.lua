-- Looks for patch sets while the game runs.
local updates = {}

local TRIAL_SECONDS = 1
local PAUSE_SECONDS = 2

local confirmed = 0

---@param scripts Moonguard.Scripts
---@param feed Moonguard.PatchFeed
local function check(scripts, feed)
  -- A set that crashes the game before this line is not started again.
  tidelock.wait(TRIAL_SECONDS)
  if confirmed ~= scripts.Version and feed.Store:Confirm() then
    confirmed = scripts.Version
    print('confirmed patch ' .. confirmed)
  end

  local ok, outcome = pcall(tidelock.await, feed:FetchAsync())
  if not ok then print('no update: ' .. tostring(outcome):match('[^\n]*')) end
  scripts.IsPatchWaiting = ok and outcome
  tidelock.wait(PAUSE_SECONDS)
end

---@param scripts Moonguard.Scripts
function updates.run(scripts)
  local feed = scripts.Feed
  while feed do check(scripts, feed) end
end

return updates

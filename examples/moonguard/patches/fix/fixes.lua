-- Each reload runs this again, so it uses xlua.hotfix, which replaces the method's earlier patch.
---@param streak integer
---@return integer
xlua.hotfix('Moonguard.Scoreboard', 'Reward', function(_, streak)
  return 10 + 15 * streak
end)

return {}

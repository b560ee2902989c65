-- luacheck: globals Player Attack

local hero = CS.Game.Hero("Ada")
print(("[Lua] %s enters with %d health"):format(hero.Name, hero.Health))

hero:Damaged("+", function(amount)
  print(("[Lua] %s takes %d damage"):format(hero.Name, amount))
end)

-- C# reads the globals below.
Player = hero

---@param target Game.Hero
---@param round integer
---@return integer health what the target has left
function Attack(target, round)
  target:Hurt(CS.System.Math.Max(15, round * 10))
  return target.Health
end

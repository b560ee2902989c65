-- Whole frames. Each function sets a scene up and returns its frame, which returns 1 when it was right.
local W, F = CS.Workload, CS.Features
local Unit, Vec3, Team = W.Unit, W.Vec3, W.Team

frames = {}

-- 500 units move and strike; some die and are replaced.
function frames.battle()
  local fighters, tick = {}, 0
  local function spawn(index)
    local fighter = { unit = Unit(), view = F.Widget(), wounds = index % 50 }
    fighter.unit:Damaged("+", function(amount) fighter.wounds = fighter.wounds + amount end)
    fighters[index] = fighter
  end
  for index = 1, 500 do spawn(index) end

  return function()
    tick = tick + 1
    local struck = 0
    for index, fighter in ipairs(fighters) do
      local unit, view, enemy = fighter.unit, fighter.view, fighters[index % 500 + 1]
      local position = view.Position + unit.velocity * Unit.DeltaTime
      view.Position = position
      if unit.Side == Team.Red and position:Dot(enemy.view.Position) >= 0 and (index + tick) % 10 == 0 then
        enemy.unit:Damage(unit:Scale(1))
        struck = struck + 1
      end
      view.Alpha = 1 - fighter.wounds / 50
      if fighter.wounds >= 50 then spawn(index) end
    end
    return struck / 50
  end
end

-- A list of 100 rows scrolls, and a dialog opens, is clicked and closes.
function frames.ui()
  local root, rows, tick = F.Widget(), {}, 0
  for index = 1, 100 do rows[index] = root:Child("row") end

  return function()
    tick = tick + 1
    for index, row in ipairs(rows) do
      row.Position = Vec3(0, index * 40 - tick % 400, 0)
      row:SetActive(index % 7 ~= 0)
      row.Alpha = row.Alpha * 0.9 + 0.1
      if index % 5 == 0 then row.Text = "Score " .. tick * index end
    end
    local dialog, clicks = root:Child("dialog"), 0
    local function count() clicks = clicks + 1 end
    for _, name in ipairs({ "yes", "no", "close" }) do
      local button = dialog:Child(name)
      button.Text = name
      button:Clicked("+", count)
      button:Click()
      button:Clicked("-", count)
    end
    return clicks / 3
  end
end

-- Garbage comes and goes while Lua holds 200,000 objects, so the slow frames are the collectors'.
function frames.crowd()
  local crowd = {}
  for index = 1, 200000 do crowd[index] = F.Level0() end

  return function()
    local made = 0
    for _ = 1, 500 do made = made + F.Level0():Root() end
    return made / 500 * #crowd / 200000
  end
end

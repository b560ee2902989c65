-- When meteors come: a coroutine that reads from top to bottom.
local waves = {}

---@param world World
local function play_next(world)
  world.wave = world.wave + 1
  local angle = math.random() * 2 * math.pi
  for _ = 1, 10 + 2 * world.wave do
    angle = angle + math.random() * 2.2 - 0.7
    world:launch(angle, 70 + 6 * world.wave)
    tidelock.wait(math.max(0.25, 0.65 - 0.03 * world.wave))
  end
  tidelock.wait(1.5)
end

-- A call in progress keeps its old code after a reload, so the endless one does as little as it can.
---@param world World
function waves.run(world)
  tidelock.every(2, function() world:mend() end)
  while true do play_next(world) end
end

return waves

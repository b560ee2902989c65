-- The look. Change a colour and save: the game goes on with it.
local World = require 'world'

local view = {}

local FIRE = 0xff7a2e
local SHIELD = 0x4fd8ff
local GOOD = 0x7dffb0
local BAD = 0xff5470
local TEXT = 0xdfe8ff

local LEFT, RIGHT, TOP, BOTTOM = -378, 378, -205, 192

-- The same number from 0 to 1 for the same seed, so that stars and sparks need no state.
---@param seed number
---@return number
local function scatter(seed)
  return math.sin(seed * 12.9898) * 43758.5453 % 1
end

---@param canvas Moonguard.Drawing.Canvas
---@param time number
local function draw_sky(canvas, time)
  canvas:Glow(-270, -110, 400, 0x5a2a9a, 0.6)
  canvas:Glow(290, 150, 380, 0x0f5a80, 0.6)
  for i = 1, 150 do
    local depth = scatter(i + 0.5)
    local x, y = (scatter(i) * 800 + time * depth * 4) % 800 - 400, scatter(i + 0.25) * 450 - 225
    canvas:Glow(x, y, 2 + 3 * depth ^ 3, TEXT, 0.7 + 0.3 * math.sin(time * 2 + i))
  end
end

---@param canvas Moonguard.Drawing.Canvas
---@param meteor Meteor
local function draw_meteor(canvas, meteor)
  for i = 14, 0, -1 do
    local x, y = World.point(meteor.angle, meteor.distance + i * 5)
    canvas:Glow(x, y, meteor.radius * (3 - i * 0.15), FIRE, 0.7 - i * 0.04)
    if i == 0 then canvas:Rock(x, y, meteor.radius, 0xc9a58c) end
  end
end

---@param canvas Moonguard.Drawing.Canvas
---@param burst Burst
local function draw_burst(canvas, burst)
  local fade, reach, points = 1 - burst.age, math.sqrt(burst.age), burst.points
  canvas:Glow(burst.x, burst.y, 70, points and SHIELD or BAD, fade ^ 2)
  for i = 1, 22 do
    local x, y = World.point(i, reach * (20 + 60 * scatter(i + burst.x)))
    canvas:Glow(burst.x + x, burst.y + y, 7, FIRE, fade * 1.5)
  end
  if points then
    local color, strength = points > 0 and GOOD or BAD, math.min(1, fade * 2)
    canvas:Text(('%+d'):format(points), burst.x * 1.3, burst.y * 1.2 - 20 * reach, 2, color, strength, 0.5)
  end
end

---@param canvas Moonguard.Drawing.Canvas
---@param world World
---@param scripts Moonguard.Scripts
local function draw_status(canvas, world, scripts)
  local score, full_health = world.scoreboard.Score, select(4, World.sizes())
  canvas:Text('score', LEFT, TOP, 2, TEXT, 0.55)
  canvas:Text(tostring(score), LEFT, TOP + 22, 4, score < 0 and BAD or TEXT)
  canvas:Text('wave ' .. world.wave, RIGHT, TOP, 2, TEXT, 0.55, 1)
  for i = 1, full_health do
    canvas:Box(RIGHT + 3 - i * 12, TOP + 24, 9, 14, GOOD, i <= world.health and 0.85 or 0.15)
  end
  if not world.is_steered then canvas:Text('arrow keys steer', LEFT, BOTTOM, 2, TEXT, 0.4) end
  if scripts.Version > 0 then
    local label = (scripts.IsRolledBack and 'rolled back to patch ' or 'patch ') .. scripts.Version
    canvas:Text(label, RIGHT, BOTTOM, 2, GOOD, 0.85, 1)
  end
end

---@param canvas Moonguard.Drawing.Canvas
---@param world World
---@param scripts Moonguard.Scripts
function view.draw(canvas, world, scripts)
  local planet, orbit, moon = World.sizes()
  draw_sky(canvas, world.time)
  canvas:Glow(0, 0, planet * 2.3, 0x3d8bff, 1)
  canvas:Planet(0, 0, planet)
  canvas:Ring(0, 0, orbit, SHIELD, 0.3)
  for _, meteor in ipairs(world.meteors) do draw_meteor(canvas, meteor) end

  local x, y = World.point(world.moon_angle, orbit)
  canvas:Glow(x, y, moon * 3.2, SHIELD, 0.9)
  canvas:Rock(x, y, moon, 0xf2f5ff)
  for _, burst in ipairs(world.bursts) do draw_burst(canvas, burst) end
  draw_status(canvas, world, scripts)
end

return view

-- The rules. Save this file while the game runs, and they change in mid-flight.
local PLANET_RADIUS = 62
local ORBIT = 128
local MOON_RADIUS = 17
local MOON_SPEED = 4.2
local LAUNCH_DISTANCE = 470
local FULL_HEALTH = 10

---@class Meteor
---@field angle number
---@field distance number
---@field speed number
---@field radius number

---@class Burst
---@field x number
---@field y number
---@field age number in seconds, up to 1
---@field points integer? nil for a hit on the planet

---@class World
---@field scoreboard Moonguard.Scoreboard
---@field time number
---@field wave integer
---@field health integer
---@field moon_angle number
---@field is_steered boolean whether the player has taken over
---@field meteors Meteor[]
---@field bursts Burst[]
local World = {}
World.__index = World

---@param scoreboard Moonguard.Scoreboard
---@return World
function World.new(scoreboard)
  return setmetatable({
    scoreboard = scoreboard, time = 0, wave = 0, health = FULL_HEALTH, moon_angle = 0, is_steered = false,
    meteors = {}, bursts = {},
  }, World)
end

-- A function, because a reload keeps the values of fields.
---@return number planet, number orbit, number moon, integer full_health
function World.sizes()
  return PLANET_RADIUS, ORBIT, MOON_RADIUS, FULL_HEALTH
end

---@param angle number
---@param distance number
---@return number x, number y
function World.point(angle, distance)
  return math.cos(angle) * distance, math.sin(angle) * distance
end

---@param angle number
---@param speed number
function World:launch(angle, speed)
  table.insert(self.meteors,
    { angle = angle, distance = LAUNCH_DISTANCE, speed = speed, radius = 6 + 5 * math.random() })
end

function World:mend()
  self.health = math.min(self.health + 1, FULL_HEALTH)
end

-- Steers for the next meteor that can still be stopped.
---@return number steering from -1 to 1
function World:autopilot()
  for _, meteor in ipairs(self.meteors) do
    if meteor.distance > ORBIT then
      local turn = (meteor.angle - self.moon_angle + math.pi) % (2 * math.pi) - math.pi
      return math.max(-1, math.min(1, turn * 8))
    end
  end
  return 0
end

---@param meteor Meteor
---@return boolean is_gone
function World:collide(meteor)
  local x, y = World.point(meteor.angle, meteor.distance)
  local moon_x, moon_y = World.point(self.moon_angle, ORBIT)
  local points
  if (x - moon_x) ^ 2 + (y - moon_y) ^ 2 < (MOON_RADIUS + meteor.radius) ^ 2 then
    points = self.scoreboard:Block()
  elseif meteor.distance < PLANET_RADIUS then
    self.scoreboard:Miss()
    self.health = self.health - 1
    if self.health == 0 then self.health, self.wave = FULL_HEALTH, 1 end
  else
    return false
  end
  table.insert(self.bursts, { x = x, y = y, age = 0, points = points })
  return true
end

---@param seconds number
---@param steering integer
function World:update(seconds, steering)
  self.time = self.time + seconds
  self.is_steered = self.is_steered or steering ~= 0
  local turn = self.is_steered and steering or self:autopilot()
  self.moon_angle = self.moon_angle + turn * MOON_SPEED * seconds

  for i = #self.meteors, 1, -1 do
    local meteor = self.meteors[i]
    meteor.distance = meteor.distance - meteor.speed * seconds
    if self:collide(meteor) then table.remove(self.meteors, i) end
  end
  for i = #self.bursts, 1, -1 do
    local burst = self.bursts[i]
    burst.age = burst.age + seconds
    if burst.age >= 1 then table.remove(self.bursts, i) end
  end
end

return World

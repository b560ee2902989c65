-- Mathf in Lua. What is not here, such as PerlinNoise, is C#'s.
---@type DialectCore
local core = ...
local abs, floor, max, min = math.abs, math.floor, math.max, math.min

local Mathf = {
  Deg2Rad = math.pi / 180, Rad2Deg = 180 / math.pi, PI = math.pi,
  Epsilon = 1.4013e-45, Infinity = math.huge, NegativeInfinity = -math.huge,
}
_G.Mathf = setmetatable(Mathf, { __index = core.unity_type('Mathf') })

local SHARED = 'Abs Acos Asin Atan Atan2 Ceil Cos Deg Exp Floor Log Log10 Max Min Pow Rad Random Sin Sqrt Tan'
for name in SHARED:gmatch('%S+') do Mathf[name] = math[name:lower()] end

local function clamp(value, least, most)
  return value < least and least or value > most and most or value
end

local function clamp01(value)
  return clamp(value, 0, 1)
end

local function wrap(value, length)
  return value - floor(value / length) * length
end

local function delta_angle(from, to)
  local delta = wrap(to - from, 360)
  return delta > 180 and delta - 360 or delta
end

Mathf.Clamp, Mathf.Clamp01, Mathf.Repeat, Mathf.DeltaAngle = clamp, clamp01, wrap, delta_angle

function Mathf.Approximately(a, b)
  return abs(b - a) < max(1e-6 * max(abs(a), abs(b)), 8 * Mathf.Epsilon)
end

function Mathf.IsNan(value)
  return value ~= value
end

-- These two are ToLua's. Unity rounds a half to the even number, and gives zero a sign of 1.
function Mathf.Round(value)
  return floor(value + 0.5)
end

function Mathf.Sign(value)
  return value > 0 and 1 or value < 0 and -1 or 0
end

function Mathf.LerpUnclamped(a, b, t)
  return a + (b - a) * t
end

function Mathf.Lerp(a, b, t)
  return a + (b - a) * clamp01(t)
end

function Mathf.LerpAngle(a, b, t)
  return a + delta_angle(a, b) * clamp01(t)
end

function Mathf.InverseLerp(a, b, value)
  return a == b and 0 or clamp01((value - a) / (b - a))
end

function Mathf.SmoothStep(a, b, t)
  t = clamp01(t)
  return a + (b - a) * t * t * (3 - 2 * t)
end

function Mathf.MoveTowards(current, target, step)
  if abs(target - current) <= step then return target end
  return target < current and current - step or current + step
end

function Mathf.MoveTowardsAngle(current, target, step)
  return Mathf.MoveTowards(current, current + delta_angle(current, target), step)
end

function Mathf.PingPong(t, length)
  return length - abs(wrap(t, 2 * length) - length)
end

function Mathf.Gamma(value, limit, gamma)
  if abs(value) > limit then return value end
  return (value < 0 and -limit or limit) * (abs(value) / limit) ^ gamma
end

function Mathf.HorizontalAngle(direction)
  return math.deg(Mathf.Atan2(direction.x, direction.z))
end

-- A critically damped spring, for numbers and vectors alike. The cubic stands for e^x, as in Unity.
function Mathf.Spring(current, target, velocity, time, top_speed, elapsed, limit, dot)
  time, elapsed = max(time, 0.0001), elapsed or rawget(_G, 'Time').deltaTime
  local omega = 2 / time
  local x = omega * elapsed
  local decay = 1 / (1 + x * (1 + x * (0.48 + x * 0.235)))
  local offset = limit(current - target, (top_speed or math.huge) * time)
  local push = (velocity + offset * omega) * elapsed
  local position = current - offset + (offset + push) * decay
  if dot(target - current, position - target) > 0 then return target * 1, velocity * 0 end
  return position, (velocity - push * omega) * decay
end

local function limit_number(value, most)
  return min(max(value, -most), most)
end

local function multiply(a, b)
  return a * b
end

function Mathf.SmoothDamp(current, target, velocity, time, top_speed, elapsed)
  return Mathf.Spring(current, target, velocity, time, top_speed, elapsed, limit_number, multiply)
end

function Mathf.SmoothDampAngle(current, target, ...)
  return Mathf.SmoothDamp(current, current + delta_angle(current, target), ...)
end

function Mathf.NextPowerOfTwo(value)
  local power = 1
  while power < value and power < 2 ^ 62 do power = power * 2 end
  return value > 0 and power or 0
end

function Mathf.IsPowerOfTwo(value)
  return value == Mathf.NextPowerOfTwo(value)
end

function Mathf.ClosestPowerOfTwo(value)
  local above = Mathf.NextPowerOfTwo(value)
  return value < above * 0.75 and floor(above / 2) or above
end

-- The sRGB curve, and above 1 a plain power, as in Unity.
function Mathf.GammaToLinearSpace(value)
  return value <= 0.04045 and value / 12.92 or value < 1 and ((value + 0.055) / 1.055) ^ 2.4 or value ^ 2.2
end

function Mathf.LinearToGammaSpace(value)
  if value <= 0.0031308 then return max(value, 0) * 12.92 end
  return value < 1 and 1.055 * value ^ (1 / 2.4) - 0.055 or value ^ (1 / 2.2)
end

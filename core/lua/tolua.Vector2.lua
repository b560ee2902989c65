-- Vector2 as a table.
---@type DialectCore
local core = ...
local max, min, setmetatable, type = math.max, math.min, setmetatable, type

local Vector2, get = core.load('tolua.vectors')('Vector2', { 'x', 'y' })

local function new(x, y)
  return setmetatable({ x = x or 0, y = y or 0 }, Vector2)
end

Vector2.New = new

function Vector2.Set(v, x, y)
  v.x, v.y = x or 0, y or 0
end

function Vector2.Get(v)
  return v.x, v.y
end

function Vector2.Clone(v)
  return new(v.x, v.y)
end

function Vector2.Equals(a, b)
  return a.x == b.x and a.y == b.y
end

function Vector2.Dot(a, b)
  return a.x * b.x + a.y * b.y
end

function Vector2.SqrDistance(a, b)
  local x, y = a.x - b.x, a.y - b.y
  return x * x + y * y
end

function Vector2.LerpUnclamped(a, b, t)
  return new(a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t)
end

function Vector2.Scale(a, b)
  return new(a.x * b.x, a.y * b.y)
end

function Vector2.Min(a, b)
  return new(min(a.x, b.x), min(a.y, b.y))
end

function Vector2.Max(a, b)
  return new(max(a.x, b.x), max(a.y, b.y))
end

-- These four change their first argument.

function Vector2.Add(v, other)
  v.x, v.y = v.x + other.x, v.y + other.y
  return v
end

function Vector2.Sub(v, other)
  v.x, v.y = v.x - other.x, v.y - other.y
  return v
end

function Vector2.Mul(v, factor)
  v.x, v.y = v.x * factor, v.y * factor
  return v
end

function Vector2.Div(v, divisor)
  v.x, v.y = v.x / divisor, v.y / divisor
  return v
end

function Vector2.__add(a, b)
  return setmetatable({ x = a.x + b.x, y = a.y + b.y }, Vector2)
end

function Vector2.__sub(a, b)
  return setmetatable({ x = a.x - b.x, y = a.y - b.y }, Vector2)
end

function Vector2.__mul(v, factor)
  if type(v) == 'number' then v, factor = factor, v end
  return setmetatable({ x = v.x * factor, y = v.y * factor }, Vector2)
end

function Vector2.__div(v, divisor)
  return setmetatable({ x = v.x / divisor, y = v.y / divisor }, Vector2)
end

function Vector2.__tostring(v)
  return ('(%f,%f)'):format(v.x, v.y)
end

function get.up() return new(0, 1) end
function get.down() return new(0, -1) end
function get.right() return new(1, 0) end
function get.left() return new(-1, 0) end

-- Vector3 as a table.
---@type DialectCore
local core = ...
local max, min, setmetatable, type = math.max, math.min, setmetatable, type

local Vector3, get = core.load('tolua.vectors')('Vector3', { 'x', 'y', 'z' })

local function new(x, y, z)
  return setmetatable({ x = x or 0, y = y or 0, z = z or 0 }, Vector3)
end

Vector3.New = new

function Vector3.Set(v, x, y, z)
  v.x, v.y, v.z = x or 0, y or 0, z or 0
end

function Vector3.Get(v)
  return v.x, v.y, v.z
end

function Vector3.Clone(v)
  return new(v.x, v.y, v.z)
end

function Vector3.Equals(a, b)
  return a.x == b.x and a.y == b.y and a.z == b.z
end

function Vector3.Dot(a, b)
  return a.x * b.x + a.y * b.y + a.z * b.z
end

function Vector3.SqrDistance(a, b)
  local x, y, z = a.x - b.x, a.y - b.y, a.z - b.z
  return x * x + y * y + z * z
end

function Vector3.LerpUnclamped(a, b, t)
  return new(a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t)
end

function Vector3.Scale(a, b)
  return new(a.x * b.x, a.y * b.y, a.z * b.z)
end

function Vector3.Min(a, b)
  return new(min(a.x, b.x), min(a.y, b.y), min(a.z, b.z))
end

function Vector3.Max(a, b)
  return new(max(a.x, b.x), max(a.y, b.y), max(a.z, b.z))
end

-- These four change their first argument.

function Vector3.Add(v, other)
  v.x, v.y, v.z = v.x + other.x, v.y + other.y, v.z + other.z
  return v
end

function Vector3.Sub(v, other)
  v.x, v.y, v.z = v.x - other.x, v.y - other.y, v.z - other.z
  return v
end

function Vector3.Mul(v, factor)
  if type(factor) == 'table' then return Vector3.MulQuat(v, factor) end
  v.x, v.y, v.z = v.x * factor, v.y * factor, v.z * factor
  return v
end

function Vector3.Div(v, divisor)
  v.x, v.y, v.z = v.x / divisor, v.y / divisor, v.z / divisor
  return v
end

function Vector3.__add(a, b)
  return setmetatable({ x = a.x + b.x, y = a.y + b.y, z = a.z + b.z }, Vector3)
end

function Vector3.__sub(a, b)
  return setmetatable({ x = a.x - b.x, y = a.y - b.y, z = a.z - b.z }, Vector3)
end

function Vector3.__mul(v, factor)
  if type(v) == 'number' then v, factor = factor, v end
  if type(factor) == 'table' then return Vector3.MulQuat(Vector3.Clone(v), factor) end
  return setmetatable({ x = v.x * factor, y = v.y * factor, z = v.z * factor }, Vector3)
end

function Vector3.__div(v, divisor)
  return setmetatable({ x = v.x / divisor, y = v.y / divisor, z = v.z / divisor }, Vector3)
end

function Vector3.__tostring(v)
  return '[' .. v.x .. ',' .. v.y .. ',' .. v.z .. ']'
end

function get.up() return new(0, 1, 0) end
function get.down() return new(0, -1, 0) end
function get.right() return new(1, 0, 0) end
function get.left() return new(-1, 0, 0) end
function get.forward() return new(0, 0, 1) end
function get.back() return new(0, 0, -1) end

-- ToLua's changes a Vector3, but copies a Vector2.
Vector3.ClampMagnitude = Vector3.SetClampMagnitude

core.load('tolua.turns')(Vector3)

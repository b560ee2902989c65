-- Vector4 as a table.
---@type DialectCore
local core = ...
local max, min, setmetatable, type = math.max, math.min, setmetatable, type

local Vector4 = core.load('tolua.vectors')('Vector4', { 'x', 'y', 'z', 'w' })

local function new(x, y, z, w)
  return setmetatable({ x = x or 0, y = y or 0, z = z or 0, w = w or 0 }, Vector4)
end

Vector4.New = new

function Vector4.Set(v, x, y, z, w)
  v.x, v.y, v.z, v.w = x or 0, y or 0, z or 0, w or 0
end

function Vector4.Get(v)
  return v.x, v.y, v.z, v.w
end

function Vector4.Clone(v)
  return new(v.x, v.y, v.z, v.w)
end

function Vector4.Equals(a, b)
  return a.x == b.x and a.y == b.y and a.z == b.z and a.w == b.w
end

function Vector4.Dot(a, b)
  return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w
end

function Vector4.SqrDistance(a, b)
  local x, y, z, w = a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w
  return x * x + y * y + z * z + w * w
end

function Vector4.LerpUnclamped(a, b, t)
  return new(a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t, a.w + (b.w - a.w) * t)
end

function Vector4.Scale(a, b)
  return new(a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w)
end

function Vector4.Min(a, b)
  return new(min(a.x, b.x), min(a.y, b.y), min(a.z, b.z), min(a.w, b.w))
end

function Vector4.Max(a, b)
  return new(max(a.x, b.x), max(a.y, b.y), max(a.z, b.z), max(a.w, b.w))
end

-- These four change their first argument.

function Vector4.Add(v, other)
  v.x, v.y, v.z, v.w = v.x + other.x, v.y + other.y, v.z + other.z, v.w + other.w
  return v
end

function Vector4.Sub(v, other)
  v.x, v.y, v.z, v.w = v.x - other.x, v.y - other.y, v.z - other.z, v.w - other.w
  return v
end

function Vector4.Mul(v, factor)
  v.x, v.y, v.z, v.w = v.x * factor, v.y * factor, v.z * factor, v.w * factor
  return v
end

function Vector4.Div(v, divisor)
  v.x, v.y, v.z, v.w = v.x / divisor, v.y / divisor, v.z / divisor, v.w / divisor
  return v
end

function Vector4.__add(a, b)
  return setmetatable({ x = a.x + b.x, y = a.y + b.y, z = a.z + b.z, w = a.w + b.w }, Vector4)
end

function Vector4.__sub(a, b)
  return setmetatable({ x = a.x - b.x, y = a.y - b.y, z = a.z - b.z, w = a.w - b.w }, Vector4)
end

function Vector4.__mul(v, factor)
  if type(v) == 'number' then v, factor = factor, v end
  return setmetatable({ x = v.x * factor, y = v.y * factor, z = v.z * factor, w = v.w * factor }, Vector4)
end

function Vector4.__div(v, divisor)
  return setmetatable({ x = v.x / divisor, y = v.y / divisor, z = v.z / divisor, w = v.w / divisor }, Vector4)
end

function Vector4.SetScale(v, scale)
  Vector4.Set(v, Vector4.Scale(v, scale):Get())
end

function Vector4.__tostring(v)
  return ('[%f,%f,%f,%f]'):format(v.x, v.y, v.z, v.w)
end

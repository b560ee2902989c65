-- Quaternion as a table. Angles are in degrees, and Euler angles turn about z, then x, then y.
---@type DialectCore
local core = ...
local abs, cos, deg, rad, sin, sqrt = math.abs, math.cos, math.deg, math.rad, math.sin, math.sqrt
local Mathf, Vector3, Vector4 = rawget(_G, 'Mathf'), rawget(_G, 'Vector3'), rawget(_G, 'Vector4')
local atan2, dot = Mathf.Atan2, Vector4.Dot

local Quaternion, get = core.load('tolua.class')('Quaternion', { 'x', 'y', 'z', 'w' })

local function new(x, y, z, w)
  return setmetatable({ x = x or 0, y = y or 0, z = z or 0, w = w or 0 }, Quaternion)
end

local function set(q, ...)
  Vector4.Set(q, ...)
  return q
end

Quaternion.New, Quaternion.Set, Quaternion.Get = new, Vector4.Set, Vector4.Get
Quaternion.Dot, Quaternion.Equals = dot, Vector4.Equals

function Quaternion.Clone(q)
  return new(q.x, q.y, q.z, q.w)
end

function Quaternion.SetIdentity(q)
  return set(q, 0, 0, 0, 1)
end

function Quaternion.SetNormalize(q)
  local length = sqrt(dot(q, q))
  return length > 0 and Vector4.Div(q, length) or Quaternion.SetIdentity(q)
end

function Quaternion.Normalize(q)
  return Quaternion.SetNormalize(Quaternion.Clone(q))
end

function Quaternion.Inverse(q)
  return new(-q.x, -q.y, -q.z, q.w)
end

function Quaternion.Angle(a, b)
  return 2 * deg(math.acos(math.min(abs(dot(a, b)), 1)))
end

function Quaternion.AngleAxis(angle, axis)
  axis = Vector3.Normalize(axis)
  if axis:SqrMagnitude() == 0 then return new(0, 0, 0, 1) end
  local half = rad(angle) / 2
  local sine = sin(half)
  return new(axis.x * sine, axis.y * sine, axis.z * sine, cos(half))
end

function Quaternion.ToAngleAxis(q)
  local sine = Vector3.Magnitude(q)
  if sine < 1e-9 then return 0, Vector3.right end
  return 2 * deg(atan2(sine, q.w)), Vector3.Clone(q):Div(sine)
end

function Quaternion.SetEuler(q, x, y, z)
  if y == nil and z == nil then x, y, z = x.x, x.y, x.z end
  x, y, z = rad(x) / 2, rad(y) / 2, rad(z) / 2
  local sx, cx, sy, cy, sz, cz = sin(x), cos(x), sin(y), cos(y), sin(z), cos(z)
  q.x, q.y = cy * sx * cz + sy * cx * sz, sy * cx * cz - cy * sx * sz
  q.z, q.w = cy * cx * sz - sy * sx * cz, cy * cx * cz + sy * sx * sz
  return q
end

function Quaternion.Euler(x, y, z)
  return Quaternion.SetEuler(new(), x, y, z)
end

-- From 0 up to 360, except that what is only rounding below 0 does not become a full turn.
local function positive_degrees(radians)
  return radians < -1e-6 and deg(radians) + 360 or math.max(deg(radians), 0)
end

function Quaternion.ToEulerAngles(q)
  local x, y, z, w = Quaternion.Normalize(q):Get()
  local sine = 2 * (w * x - y * z)
  local yaw_sine, yaw_cosine = 2 * (x * z + w * y), 1 - 2 * (x * x + y * y)
  local cosine = sqrt(yaw_sine * yaw_sine + yaw_cosine * yaw_cosine)
  local yaw, roll = atan2(yaw_sine, yaw_cosine), atan2(2 * (x * y + w * z), 1 - 2 * (x * x + z * z))
  -- Looking straight up or down, yaw and roll turn about one axis.
  if cosine < 1e-6 then yaw, roll = atan2(2 * (w * y - x * z), 1 - 2 * (y * y + z * z)), 0 end
  return Vector3.New(positive_degrees(atan2(sine, cosine)), positive_degrees(yaw), positive_degrees(roll))
end

function Quaternion.FromToRotation(from, to)
  return Quaternion.AngleAxis(Vector3.Angle(from, to), Vector3.AxisBetween(from, to))
end

function Quaternion.SetFromToRotation(q, from, to)
  return set(q, Quaternion.FromToRotation(from, to):Get())
end

-- Aims by yaw and pitch, and then rolls to bring its top nearest to `up`.
function Quaternion.LookRotation(forward, up)
  if Vector3.Magnitude(forward) < 1e-6 then error('LookRotation needs a direction, and got zero', 2) end
  up = up or Vector3.up
  if Vector3.Cross(Vector3.Normalize(forward), Vector3.Normalize(up)):SqrMagnitude() < 1e-12 then
    return Quaternion.FromToRotation(Vector3.forward, forward)
  end
  local pitch = deg(atan2(-forward.y, sqrt(forward.x * forward.x + forward.z * forward.z)))
  local yaw = deg(atan2(forward.x, forward.z))
  local top = Quaternion.Euler(pitch, yaw, 0):Inverse():MulVec3(up)
  local q = Quaternion.Euler(pitch, yaw, deg(atan2(-top.x, top.y)))
  return q.w < 0 and -q or q
end

-- Takes the shorter way round.
local function blend(a, b, a_weight, b_weight)
  b_weight = dot(a, b) < 0 and -b_weight or b_weight
  return Quaternion.SetNormalize(new(a.x * a_weight + b.x * b_weight, a.y * a_weight + b.y * b_weight,
    a.z * a_weight + b.z * b_weight, a.w * a_weight + b.w * b_weight))
end

local function slerp(a, b, t)
  local angle = rad(Quaternion.Angle(a, b)) / 2
  if angle < 1e-6 then return blend(a, b, 1 - t, t) end
  return blend(a, b, sin((1 - t) * angle), sin(t * angle))
end

function Quaternion.Lerp(a, b, t)
  t = Mathf.Clamp01(t)
  return blend(a, b, 1 - t, t)
end

function Quaternion.Slerp(a, b, t)
  return slerp(a, b, Mathf.Clamp01(t))
end

function Quaternion.RotateTowards(from, to, most_degrees)
  local angle = Quaternion.Angle(from, to)
  return angle <= math.max(most_degrees, 0) and Quaternion.Clone(to) or slerp(from, to, most_degrees / angle)
end

function Quaternion.MulVec3(q, point)
  return Vector3.MulQuat(Vector3.Clone(point), q)
end

function Quaternion.Forward(q)
  return Vector3.MulQuat(Vector3.forward, q)
end

function Quaternion.__mul(a, b)
  if b.w == nil then return Quaternion.MulVec3(a, b) end
  return new(a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
    a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z)
end

function Quaternion.__unm(q)
  return new(-q.x, -q.y, -q.z, -q.w)
end

function Quaternion.__eq(a, b)
  return getmetatable(a) == getmetatable(b) and dot(a, b) > 0.999999
end

function Quaternion.__tostring(q)
  return '[' .. q.x .. ',' .. q.y .. ',' .. q.z .. ',' .. q.w .. ']'
end

function Quaternion.__newindex(q, key, value)
  if key == 'eulerAngles' then
    Quaternion.SetEuler(q, value)
  else
    rawset(q, key, value)
  end
end

get.eulerAngles, get.normalized = Quaternion.ToEulerAngles, Quaternion.Normalize

function get.identity()
  return new(0, 0, 0, 1)
end

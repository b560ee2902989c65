-- What vectors of every size do alike, in terms of their Dot, Clone, Mul and operators.
---@type DialectCore
local core = ...
local sqrt, Mathf = math.sqrt, rawget(_G, 'Mathf')

-- Shorter than this, a vector has no direction.
local LEAST_LENGTH = 1e-5

---@return table, table
return function(name, keys)
  local Vector, get = core.load('tolua.class')(name, keys)

  function Vector.SqrMagnitude(v)
    return Vector.Dot(v, v)
  end

  function Vector.Magnitude(v)
    return sqrt(Vector.Dot(v, v))
  end

  function Vector.Distance(a, b)
    return sqrt(Vector.SqrDistance(a, b))
  end

  function Vector.__eq(a, b)
    return getmetatable(a) == getmetatable(b) and Vector.SqrDistance(a, b) < LEAST_LENGTH * LEAST_LENGTH
  end

  function Vector.__unm(v)
    return Vector.__mul(v, -1)
  end

  function Vector.SetNormalize(v)
    local length = Vector.Magnitude(v)
    if length > LEAST_LENGTH then return Vector.Div(v, length) end
    Vector.Set(v)
    return v
  end

  function Vector.Normalize(v)
    return Vector.SetNormalize(Vector.Clone(v))
  end

  function Vector.Lerp(a, b, t)
    return Vector.LerpUnclamped(a, b, Mathf.Clamp01(t))
  end

  function Vector.MoveTowards(current, target, step)
    local distance = Vector.Distance(current, target)
    if distance <= step or distance == 0 then return Vector.Clone(target) end
    return Vector.LerpUnclamped(current, target, step / distance)
  end

  function Vector.Angle(a, b)
    local lengths = sqrt(Vector.Dot(a, a) * Vector.Dot(b, b))
    return lengths < 1e-15 and 0 or math.deg(math.acos(Mathf.Clamp(Vector.Dot(a, b) / lengths, -1, 1)))
  end

  function Vector.Project(v, onto)
    local square = Vector.Dot(onto, onto)
    return Vector.__mul(onto, square < Mathf.Epsilon and 0 or Vector.Dot(v, onto) / square)
  end

  function Vector.Reflect(direction, normal)
    return Vector.Add(Vector.__mul(normal, -2 * Vector.Dot(direction, normal)), direction)
  end

  function Vector.SetClampMagnitude(v, most)
    local length = Vector.Magnitude(v)
    return length > most and Vector.Mul(v, most / length) or v
  end

  function Vector.ClampMagnitude(v, most)
    return Vector.SetClampMagnitude(Vector.Clone(v), most)
  end

  function Vector.SmoothDamp(current, target, velocity, time, top_speed, elapsed)
    return Mathf.Spring(current, target, velocity, time, top_speed, elapsed, Vector.SetClampMagnitude,
      Vector.Dot)
  end

  get.magnitude, get.sqrMagnitude, get.normalized = Vector.Magnitude, Vector.SqrMagnitude, Vector.Normalize

  function get.zero()
    return Vector.New()
  end

  function get.one()
    return Vector.New(1, 1, 1, 1)
  end

  return Vector, get
end

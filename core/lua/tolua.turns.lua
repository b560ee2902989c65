-- The part of Vector3 that needs three dimensions: cross products and turning.
local Mathf = rawget(_G, 'Mathf')

return function(Vector3)
  local new, dot, normalize = Vector3.New, Vector3.Dot, Vector3.Normalize

  local function cross(a, b)
    return new(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
  end

  Vector3.Cross = cross

  -- A unit vector at right angles to both. If they lie on one line, any that is so to the first.
  function Vector3.AxisBetween(a, b)
    a = normalize(a)
    local axis = cross(a, normalize(b))
    if dot(axis, axis) < 1e-9 then axis = cross(a, math.abs(a.z) < 0.9 and new(0, 0, 1) or new(1, 0, 0)) end
    return axis:SetNormalize()
  end

  -- Rotates in place.
  function Vector3.MulQuat(v, q)
    local x, y, z = 2 * (q.y * v.z - q.z * v.y), 2 * (q.z * v.x - q.x * v.z), 2 * (q.x * v.y - q.y * v.x)
    v.x = v.x + q.w * x + q.y * z - q.z * y
    v.y = v.y + q.w * y + q.z * x - q.x * z
    v.z = v.z + q.w * z + q.x * y - q.y * x
    return v
  end

  function Vector3.ProjectOnPlane(v, normal)
    return Vector3.__sub(v, Vector3.Project(v, normal))
  end

  -- Changes its arguments, and returns them.
  function Vector3.OrthoNormalize(normal, tangent, binormal)
    if dot(normal:SetNormalize(), normal) == 0 then normal:Set(1, 0, 0) end
    local third = Vector3.AxisBetween(normal, tangent)
    tangent:Set(cross(third, normal):Get())
    if not binormal then return normal, tangent end
    binormal:Set(third:Mul(dot(binormal, third) < 0 and -1 or 1):Get())
    return normal, tangent, binormal
  end

  function Vector3.AngleAroundAxis(from, to, axis)
    from, to = Vector3.ProjectOnPlane(from, axis), Vector3.ProjectOnPlane(to, axis)
    return Vector3.Angle(from, to) * (dot(axis, cross(from, to)) < 0 and -1 or 1)
  end

  local function turn_towards(from, to, radians, length)
    local start = normalize(from)
    local side = cross(Vector3.AxisBetween(from, to), start)
    return start:Mul(math.cos(radians) * length):Add(side:Mul(math.sin(radians) * length))
  end

  local function have_directions(a, b)
    return dot(a, a) > 1e-10 and dot(b, b) > 1e-10
  end

  function Vector3.Slerp(from, to, t)
    if not have_directions(from, to) then return Vector3.Lerp(from, to, t) end
    t = Mathf.Clamp01(t)
    local length = Mathf.Lerp(Vector3.Magnitude(from), Vector3.Magnitude(to), t)
    return turn_towards(from, to, math.rad(Vector3.Angle(from, to)) * t, length)
  end

  function Vector3.RotateTowards(from, to, most_radians, most_growth)
    if not have_directions(from, to) then return Vector3.MoveTowards(from, to, most_growth) end
    local angle = math.rad(Vector3.Angle(from, to))
    local length = Mathf.MoveTowards(Vector3.Magnitude(from), Vector3.Magnitude(to), most_growth)
    return turn_towards(from, to, Mathf.Clamp(most_radians, angle - math.pi, angle), length)
  end
end

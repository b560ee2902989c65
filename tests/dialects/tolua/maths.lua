-- The maths against System.Numerics, which is an independent implementation, and against the results
-- that Unity's scripting reference gives.
local t = require 'harness'
local N = CS.System.Numerics

local seed = 20270104
local function random(range)
  seed = seed * 16807 % 2147483647
  return (seed / 2147483647 * 2 - 1) * range
end

local function near(actual, expected, tolerance)
  if type(expected) == 'number' then actual, expected = { actual }, { expected } end
  if actual.Get then actual = { actual:Get() } end
  if type(expected) == 'userdata' then
    local fields = { 'X', 'Y', 'Z', 'W' }
    local source = expected
    expected = {}
    for i = 1, #actual do expected[i] = source[fields[i]] end
  elseif expected.Get then
    expected = { expected:Get() }
  end
  for i, value in ipairs(expected) do
    local is_near = math.abs(actual[i] - value) <= (tolerance or 1e-4) * math.max(1, math.abs(value))
    t.equal(is_near and value or actual[i], value)
  end
end

-- q and -q are one rotation.
local function same_rotation(a, b)
  near(math.abs(Quaternion.Dot(a, b)), 1, 1e-6)
end

local function from_numerics(q)
  return Quaternion(q.X, q.Y, q.Z, q.W):SetNormalize()
end

local function random_vector()
  return Vector3(random(5), random(5), random(5))
end

for size, Vector in pairs({ [2] = Vector2, [3] = Vector3, [4] = Vector4 }) do
  t.test('Vector' .. size .. ' agrees with System.Numerics', function()
    local Other = N['Vector' .. size]
    for _ = 1, 30 do
      local a, b = Vector(random(5), random(5), random(5), random(5)), Vector(random(5), random(5), 1, 2)
      local c, d, k = Other(a:Get()), Other(b:Get()), random(0.5) + 0.5
      near(a + b, c + d)
      near(a - b, c - d)
      near(-a * k, -c * k)
      near(k * a / 3, c * k / 3)
      near(a:Clone():Add(b):Mul(k):Sub(a):Div(2), ((c + d) * k - c) / 2)
      near(Vector.Dot(a, b), Other.Dot(c, d))
      near(Vector.Distance(a, b), Other.Distance(c, d))
      near({ a.magnitude, a.sqrMagnitude }, { c:Length(), c:LengthSquared() })
      near(a.normalized, Other.Normalize(c))
      near(Vector.Lerp(a, b, k), Other.Lerp(c, d, k))
      near(Vector.Min(a, b), Other.Min(c, d))
      near(Vector.Max(a, b), Other.Max(c, d))
      near(Vector.Scale(a, b), c * d)
      near(Vector.Project(a, b), d * (Other.Dot(c, d) / d:LengthSquared()))
      if size < 4 then near(Vector.Reflect(a, b.normalized), Other.Reflect(c, Other.Normalize(d))) end
      if size == 3 then near(Vector.Cross(a, b), Other.Cross(c, d)) end
    end
  end)
end

t.test('Quaternion agrees with System.Numerics', function()
  local Other = N.Quaternion
  for _ = 1, 50 do
    local x, y, z, k, v = random(180), random(180), random(180), random(0.5) + 0.5, random_vector()
    local a, b = Quaternion.Euler(x, y, z), Quaternion.AngleAxis(x + y, v)
    local c = Other.CreateFromYawPitchRoll(math.rad(y), math.rad(x), math.rad(z))
    local d = Other.CreateFromAxisAngle(N.Vector3.Normalize(N.Vector3(v:Get())), math.rad(x + y))
    near(a, c)
    near(b, d)
    near(a * b, c * d)
    near(a:Inverse(), Other.Inverse(c))
    near(a * v, N.Vector3.Transform(N.Vector3(v:Get()), c))
    near(Quaternion.Lerp(a, b, k), Other.Lerp(c, d, k))
    near(Quaternion.Slerp(a, b, k), Other.Slerp(c, d, k))

    local forward, up = random_vector(), random_vector()
    local world = N.Matrix4x4.CreateWorld(N.Vector3.Zero, N.Vector3((-forward):Get()), N.Vector3(up:Get()))
    same_rotation(Quaternion.LookRotation(forward, up), from_numerics(Other.CreateFromRotationMatrix(world)))
  end
end)

t.test('each way to a rotation has its way back', function()
  for i = 1, 50 do
    local q = Quaternion.Euler(i <= 10 and (i % 2 * 180 - 90) or random(180), random(180), random(180))
    same_rotation(Quaternion.Euler(q.eulerAngles), q)
    same_rotation(Quaternion.AngleAxis(q:ToAngleAxis()), q)
    local from = random_vector()
    local to = i <= 10 and from * (i % 2 * 4 - 2) or random_vector()
    near(Quaternion.FromToRotation(from, to) * from.normalized, to.normalized)
    local halfway = Vector3.Slerp(from, to, 0.5)
    near({ Vector3.Angle(from, halfway), Vector3.Angle(halfway, to), halfway.magnitude },
      { Vector3.Angle(from, to) / 2, Vector3.Angle(from, to) / 2, (from.magnitude + to.magnitude) / 2 }, 1e-3)
    local a, b, c = Vector3.OrthoNormalize(from, to, random_vector())
    near({ Vector3.Dot(a, b), Vector3.Dot(a, c), Vector3.Dot(b, c), a.magnitude, b.magnitude, c.magnitude },
      { 0, 0, 0, 1, 1, 1 })
  end
end)

t.test("Unity's conventions for space", function()
  near(Quaternion.Euler(0, 90, 0) * Vector3.forward, Vector3.right)
  near(Quaternion.Euler(90, 0, 0):Forward(), Vector3.down)
  near(Quaternion.Euler(-30, 400, 0).eulerAngles, { 330, 40, 0 })
  near(Quaternion.LookRotation(Vector3.up).eulerAngles, { 270, 0, 0 })
  near(Quaternion.RotateTowards(Quaternion.identity, Quaternion.Euler(0, 90, 0), 30).eulerAngles,
    { 0, 30, 0 })
  near(Quaternion.Angle(Quaternion.Euler(0, 10, 0), Quaternion.Euler(0, 350, 0)), 20)
  local q = Quaternion.identity
  q.eulerAngles = Vector3(0, 0, 45)
  near(Vector3.right * q, { 0.5 ^ 0.5, 0.5 ^ 0.5, 0 })
  near(Vector3.RotateTowards(Vector3.right, Vector3.up * 3, math.pi / 6, 1), { 3 ^ 0.5, 1, 0 })
  near(Vector3.MoveTowards(Vector3.zero, Vector3(0, 3, 4), 2.5), { 0, 1.5, 2 })
  near(Vector3.ProjectOnPlane(Vector3.one, Vector3.up * 2), { 1, 0, 1 })
  near(Vector3.AngleAroundAxis(Vector3.right, Vector3.forward, Vector3.up), -90)
  near(Vector3(0, 3, 4):ClampMagnitude(1), { 0, 0.6, 0.8 })
  near(Vector3(1e-6, 0, 0).normalized, { 0, 0, 0 })
  t.returns({ true, false, false }, Vector3(1e-6, 0, 0) == Vector3.zero, Vector3(1e-4, 0, 0) == Vector3.zero,
    Vector3.zero == Vector2.zero)
  t.equal(tostring(Vector3(1.5, 2.5, -0.5)), '[1.5,2.5,-0.5]')
end)

t.test("Mathf gives the results in Unity's reference", function()
  near({ Mathf.DeltaAngle(1080, 90), Mathf.Repeat(3, 2.5), Mathf.Repeat(5, 2.5), Mathf.PingPong(4, 3) },
    { 90, 0.5, 0, 2 })
  near({ Mathf.InverseLerp(5, 10, 8), Mathf.InverseLerp(10, 5, 8), Mathf.Lerp(0, 10, 2) }, { 0.6, 0.4, 10 })
  near({ Mathf.LerpAngle(350, 10, 0.5), Mathf.MoveTowardsAngle(10, 350, 5), Mathf.SmoothStep(0, 8, 0.25) },
    { 360, 5, 1.25 })
  near({ Mathf.ClosestPowerOfTwo(7), Mathf.ClosestPowerOfTwo(19), Mathf.NextPowerOfTwo(139) }, { 8, 16, 256 })
  t.returns({ false, true, true }, Mathf.IsPowerOfTwo(7), Mathf.IsPowerOfTwo(32),
    Mathf.Approximately(1, 10 / 10))
  near({ Mathf.Atan2(1, -1), Mathf.Log10(1000), Mathf.Pow(2, 10), Mathf.Gamma(-2, 4, 2) },
    { math.pi * 0.75, 3, 1024, -1 })
end)

t.test('SmoothDamp follows a critically damped spring, and never overshoots', function()
  local x, speed, v, velocity = 0, 0, Vector3.zero, Vector3.zero
  for frame = 1, 100 do
    x, speed = Mathf.SmoothDamp(x, 10, speed, 0.5, nil, 0.01)
    v, velocity = Vector3.SmoothDamp(v, Vector3.up * 10, velocity, 0.5, nil, 0.01)
    local phase = 4 * frame * 0.01
    near(x, 10 - 10 * (1 + phase) * math.exp(-phase), 5e-3)
    near(v, { 0, x, 0 })
  end
  near({ Mathf.SmoothDamp(9, 10, 500, 0.5, nil, 0.1) }, { 10, 0 })
end)

t.test('colours', function()
  near(Color.yellow, { 1, 0.92, 0.016, 1 }, 2e-3)
  near(Color.Lerp(Color.red, Color.clear, 0.25) * 2, { 1.5, 0, 0, 1.5 })
  near(Color(0.3, 0.4, 0.6).grayscale, 0.3929)
  near(Color.gray.linear, { 0.214, 0.214, 0.214, 1 })
  near(Color.HSVToRGB(1 / 12, 1, 1), { 1, 0.5, 0, 1 })
  for _ = 1, 30 do
    local colour = Color(random(0.5) + 0.5, random(0.5) + 0.5, random(0.5) + 0.5)
    near(Color.HSVToRGB(Color.RGBToHSV(colour)), colour)
    near(colour.linear.gamma, colour)
  end
end)

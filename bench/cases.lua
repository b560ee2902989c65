-- The Lua side of the workload, in the subset of Lua that 5.2 and 5.4 share. A case performs n operations
-- and returns a check value, which is n when the results were right (for a write: when the last one landed).

cases = {}

-- Each case is compiled from text so that its loop holds the operation inline, with locals only.
local function case(name, body, result, setup)
  local source = table.concat({
    "local n = ...",
    "local W, s = CS.Workload, 0",
    "local Unit, Vec3, Team = W.Unit, W.Vec3, W.Team",
    "local u, other, v, world = Unit(), Unit(), Vec3(1, 0, 0), W.World(1)",
    "u.target = other",
    setup or "",
    "for i = 1, n do " .. body .. " end",
    "return " .. (result or "s"),
  }, "\n")
  cases[#cases + 1] = { name = name, run = assert(load(source, "=" .. name)) }
end

case("loop.empty", "s = s + 1")

case("field.get.int", "s = s + u.hp")
case("field.set.int", "u.hp = i", "u.hp")
case("field.get.float", "s = s + u.speed", "s * 2")
case("field.get.string", "s = s + #u.name", "s / 13")
case("field.get.object", "if u.target then s = s + 1 end")
case("field.set.object", "u.target = u", "u:Targets(u) and n or 0")
case("field.get.struct", "v = u.velocity", "v.x * n", "v = nil")
case("field.set.struct", "other.velocity = v", "other.velocity.y * n", "v = Vec3(0, 1, 0)")
case("property.get.int", "s = s + u.Level")
case("property.set.int", "u.Level = i", "u.Level")
case("property.get.enum", "if u.Side == red then s = s + 1 end", nil, "local red = Team.Red")
case("property.chain.get", "v = u.transform.position", "v.x * n", "u.transform.position = v; v = nil")
case("property.chain.set", "u.transform.position = v", "u.transform.position.x * n")
case("static.field.get", "s = s + Unit.Spawned", nil, "Unit.Spawned = 1")
case("static.field.set", "Unit.Spawned = i", "Unit.Spawned")
case("static.property.get", "s = s + Unit.DeltaTime", "s * 2")
case("static.method", "s = s + Unit.Max(1, 0)")

case("method.void", "u:Tick()", "u.calls")
case("method.int2", "s = u:Add(s, 1)")
case("method.float4", "s = s + u:Blend(0.25, 0.25, 0.25, 0.25)")
case("method.object", "if u:Targets(other) then s = s + 1 end")
case("method.string.in", "s = s + u:Measure('fire_ball')", "s / 9")
case("method.string.out", "s = s + #u:Name()", "s / 13")
case("method.struct", "u:Push(v)", "u.calls")
case("method.out", "local _, hp = u:TryGetHp(); s = s + hp")
case("method.enum", "if u:IsOn(Team.Red) then s = s + 1 end")
case("method.virtual", "s = s + u:Rank()")
case("method.default", "s = s + u:Scale(1)")
case("method.params", "s = s + u:Count(1, 2, 3, 4)", "s / 4")
case("method.overload", "s = s + u:Hit(other, 1)")

case("struct.new", "v = Vec3(1, 2, 3)", "v.y * n / 2")
case("struct.field.get", "s = s + v.x")
case("struct.field.set", "v.y = 1", "v.y * n")
case("struct.method", "s = s + v:Dot(v)")
case("struct.operator", "sum = v + v", "sum.x * n / 2", "local sum")
case("object.new", "if Unit() then s = s + 1 end")
case("object.returned", "if Unit.Spawn() then s = s + 1 end")

case("array.get", "s = s + scores[7]", nil, "local scores = world.scores")
case("array.set", "scores[7] = i", "scores[7]", "local scores = world.scores")
case("list.get", "if units[0] then s = s + 1 end", nil, "local units = world.units")
case("dictionary.get", "local _, p = prices:TryGetValue('sword'); s = s + p", nil,
  "local prices = world.prices")
case("delegate.invoke", "s = s + twice(1)", "s / 2", "local twice = world.twice")
case("event.raise", "u:Damage(1)", "(function() u:Damaged('-', f) return s end)()",
  "local function f(d) s = s + d end; u:Damaged('+', f)")
case("event.add_remove", "u:Damaged('+', f); u:Damaged('-', f)",
  "(function() u:Damage(1) return n + s end)()", "local function f(d) s = s + d end")

-- A game's update of one unit, over 1,000 units that Lua does not keep hold of.
case("scene.update", [[
  local unit = units[i % 1000]
  local transform = unit.transform
  transform.position = transform.position + unit.velocity * Unit.DeltaTime
  if unit.hp > 0 and unit:IsOn(Team.Red) then s = s + 1 end
]], nil, "local units = W.World(1000).units")

-- Called from C#.
ticks = 0
function tick() ticks = ticks + 1 end
function add(a, b) return a + b end
function count_units(a, b, c) return a and b and c and 1 end
function echo(value) return value end
function measure(text) return #text end
script = { level = 1 }
function script.Step(_, amount) return amount end

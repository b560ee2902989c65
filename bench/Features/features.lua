-- One case for each feature, on small and large inputs. As in cases.lua, a case returns n when it was right.
features = {}

local function case(name, body, result, setup)
  local source = table.concat({
    "local W, F = CS.Workload, CS.Features",
    "local Text, Calls, u, other = F.Text, F.Calls, W.Unit(), W.Unit()",
    "local function filled(count, make) local t = {} for i = 1, count do make(t, i) end return t end",
    setup or "",
    "return function(n) local s = 0",
    "for i = 1, n do " .. body .. " end",
    "return " .. (result or "s") .. " end",
  }, "\n")
  features[#features + 1] = { name = name, prepare = assert(load(source, "=" .. name)) }
end

-- 20,000 different strings in turn, so that no cache holds them.
local function strings(format)
  return ("local all = filled(20000, function(t, i) t[i] = (%q):format(i) end)"):format(format)
end
case("text.fresh.in", "s = s + Text.Length(all[i % 20000 + 1])", "s / 16", strings("item_%06d_name"))
case("text.fresh.out", "s = s + #Text.Name(i)", "s / 16")
case("text.unicode.in", "s = s + Text.Length(all[i % 20000 + 1])", "s / 14", strings("第%06d关：勇者の冒険"))
case("text.unicode.out", "s = s + #Text.Line(i)", "s / 30")
case("text.10k.in", "s = s + Text.Length(page)", "s / 10000", "local page = ('x'):rep(10000)")
case("text.10k.out", "s = s + #Text.Page", "s / 10000")
case("bytes.64.in", "s = s + Text.Size(bytes)", "s / 64", "local bytes = ('\\0'):rep(64)")
case("bytes.64.out", "s = s + #Text.Packet", "s / 64")
case("bytes.64k.in", "s = s + Text.Size(bytes)", "s / 65536", "local bytes = ('\\0'):rep(65536)")
case("bytes.64k.out", "s = s + #Text.Download", "s / 65536")

for _, size in ipairs({ 10, 100000 }) do
  local check = "s / " .. size
  local function table_of(entry)
    return ("local t = filled(%d, function(t, i) %s end)"):format(size, entry)
  end
  case("table.to_array." .. size, "s = s + Calls.Count(t)", check, table_of("t[i] = i"))
  case("table.to_list." .. size, "s = s + Calls.CountNames(t)", check, table_of("t[i] = 'k' .. i"))
  case("table.to_dictionary." .. size, "s = s + Calls.CountPrices(t)", check, table_of("t['k' .. i] = i"))
  local list = "local list = Calls.Ones(" .. size .. ")"
  local prices = "local prices = Calls.Prices(" .. size .. ")"
  case("loop.index." .. size, "for j = 0, list.Count - 1 do s = s + list[j] end", check, list)
  case("loop.pairs.list." .. size, "for _, one in pairs(list) do s = s + one end", check, list)
  case("loop.pairs.dictionary." .. size, "for _, one in pairs(prices) do s = s + one end", check, prices)
end
case("table.to_class", "s = s + Calls.Apply(t)", nil,
  "local t = { width = 1, height = 2, title = 'a', visible = true }")
case("table.to_struct", "u.velocity = t", "u.velocity.y * n", "local t = { x = 0, y = 1, z = 0 }")
case("table.to_reference", "s = s + Calls.Keep(t)", nil, "local t = {}")

case("struct.modify", "local p = w.Position; p.x = 1; w.Position = p", "w.Position.x * n",
  "local w = F.Widget()")
case("struct.references.out", "s = s + Calls.Cast(u).distance")
case("struct.references.in", "s = s + Calls.DistanceOf(hit)", nil, "local hit = Calls.Cast(u)")

case("call.generic", "s = s + Calls.RankOf(u)")
case("call.extension", "s = s + u:Health()")
case("call.nullable", "s = s + Calls.OrZero(1)")
case("call.ref", "s = Calls.Increase(s)")
case("call.tail", "s = add(s)", nil, "local function add(x) return u:Add(x, 1) end")
case("call.boxing.in", "s = s + Calls.TakeAny(i)")
case("call.boxing.out", "s = s + Calls.Boxed")
case("call.callback.same", "s = s + Calls.CallBack(f)", nil, "local function f(x) return x end")
case("call.callback.fresh", "s = s + Calls.CallBack(function(x) return x + i - i end)")
case("call.coroutine", "s = s + step()", nil,
  "local step = coroutine.wrap(function() while true do coroutine.yield(u:Rank()) end end)")
case("call.exception", "if not pcall(Calls.Fail) then s = s + 1 end")

case("member.inherited", "s = s + deep:Root()", nil, "local deep = F.Level7()")
case("member.many_types", "s = s + all[i % 8 + 1]:Kind()", nil,
  "local each = F.Level0.OneOfEach(); local all = filled(8, function(t, i) t[i] = each[i - 1] end)")
case("member.one_of_1000", "s = s + wide[names[i % 1000 + 1]]", nil,
  "local wide, names = F.Wide(), filled(1000, function(t, i) t[i] = ('P%03d'):format(i - 1) end)")
case("member.missing", "if u.IsNull == nil then s = s + 1 end")
case("compare.objects", "if u ~= other then s = s + 1 end")
case("compare.enums", "if u.Side ~= blue then s = s + 1 end", nil, "local blue = W.Team.Blue")

-- No crossing: the interpreter and its allocator.
case("pure.calls", "s = s + fib(10)", "s / 55",
  "local function fib(x) if x < 2 then return x end return fib(x - 1) + fib(x - 2) end")
case("pure.objects", "s = s + setmetatable({ x = 1, y = i }, Point):get()", nil,
  "local Point = {}; Point.__index = Point; function Point:get() return self.x end")
case("pure.strings", "s = s + #(('%06d'):format(i % 999999) .. 'px'):upper()", "s / 8")
case("pure.sort", "for j = 1, 64 do t[j] = j * 37 % 64 end table.sort(t) s = s + t[2]", nil, "local t = {}")

-- Called from C#.
function identity(value) return value end
function length(text) return #text end
function fail() error("no target") end
settings = { width = 1, height = 2, title = "a", visible = true }
config = { audio = { volume = 1 } }
function sequence(count)
  local t = {}
  for i = 1, count do t[i] = 1 end
  return t
end

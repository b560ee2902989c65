-- What only a build with no JIT shows. LUA_PATH must lead to the conformance suite's support folder.
local harness = require 'harness'
local test, equal, returns, fails = harness.test, harness.equal, harness.returns, harness.fails
local S, System = CS.Stripped, CS.System
local Far, Near = S.Far, S.Near

test('a member that only Lua uses takes a delegate that no list names', function()
  equal(Far.OnlyLuaUsesThis(function(point) return point.x + 1 end), 5)
end)

test('reference types need no instantiation of their own', function()
  equal(Far['Take<System.Version>'](), 'Version')
  local box = S.Box(Near)()
  box.Content = Near()
  equal(box.Content:GetType().Name, 'Near')
  equal(Near.Shout(string.upper), 'A')
end)

test('a missing instantiation is named', function()
  fails(function() Far['Take<ushort>']() end, 'no code for Far.Take<ushort>', '[LuaCallCSharp]')
  fails(function() S.Box(System.UInt16)() end, 'no code for', 'Box<ushort>', '[LuaCallCSharp]')
  fails(function() Near.Weigh(math.abs) end, 'Func<Unseen, int>', '[CSharpCallLua]')
end)

test('a missing type or member may have been stripped', function()
  fails(function() S.Unused.One() end, 'Stripped.Unused', 'may have stripped it')
  fails(function() Far.Nonesuch() end, "no member 'Nonesuch'", 'may have stripped it')
end)

test('types with no generated code cross by boxing', function()
  equal(Near.Show(Near.Make(1), 'Wild'), 'x1 Wild')
  equal(Near.Show(nil, 0), ' Calm')
  equal(Near.Sum({ Near.Make(1), Near.Make(2) }), 3)
  local seen = {}
  for mood, value in pairs(Near.Moods()) do table.insert(seen, Near.Show(value, mood)) end
  returns({ 'x3 Wild' }, table.unpack(seen))
end)

test('base calls a body whose arguments mix values and references', function()
  local far = Far()
  returns({ -1.0, 4.5 }, far:Scale(far, 1.5, 'abc'), base(far):Scale(far, 1.5, 'abc'))
end)

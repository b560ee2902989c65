-- Generic methods, with type arguments inferred or given.
local engine = require 'engine'
local harness = require 'harness'
local test, equal, returns, fails = harness.test, harness.equal, harness.returns, harness.fails
local F, System = CS.Fixtures, CS.System
local G = F.Generics

test('type arguments are inferred from Lua values', function()
  for _ = 1, 2 do
    equal(G.NameOf(1), 'Int32')
    equal(G.NameOf(0x10000000000), 'Int64')
    if engine.has 'whole floats' then equal(G.NameOf(1.0), 'Double') end
    equal(G.NameOf('a'), 'String')
    equal(G.NameOf(true), 'Boolean')
  end
  equal(G.Both(1, 'a'), 'Int32 String')
end)

test('type arguments are inferred from objects', function()
  equal(G.NameOf(F.Unit()), 'Unit')
  equal(G.NameOf(F.Vec3()), 'Vec3')
  equal(G.NameOf(F.Team.Red), 'Team')
  equal(G():Echo(F.Vec3(1, 2, 3)), F.Vec3(1, 2, 3))
  equal(F.Crate(System.String)('a'):With(1.5), 'String Double')
end)

test('inference looks through arrays, interfaces and base types', function()
  local shelf = F.Shelf()
  equal(G.ArrayOf(shelf.words), 'String')
  equal(G.ElementOf(shelf.numbers), 'Int32')
  equal(G.ElementOf(shelf.prices), 'KeyValuePair`2')
  equal(G.ContentOf(F.UnitCrate()), 'Unit')
  returns({ true, 10 }, G.TryFirst(shelf.list))
end)

test("what only a Lua function's result could tell is object", function()
  equal(G.ResultOf(function() return 5 end), 'Object 5')
end)

test('constraints hold', function()
  equal(G.RankOf(F.Unit()), 1)
  fails(function() G.RankOf(F.Transform()) end, 'Generics.RankOf', 'Transform')
end)

test('a type argument that nothing tells is an error', function()
  fails(function() G.Make() end, 'Generics.Make')
end)

test('a key gives type arguments as keywords or names', function()
  equal(G['NameOf<long>'](1), 'Int64')
  equal(G['NameOf<System.Single>'](1), 'Single')
  equal(G['NameOf<Fixtures.Actor>'](F.Unit()), 'Actor')
  equal(G['Both<byte, string>'](1, 2), 'Byte String')
  equal(G['Make<Unit>']().hp, 10)
  fails(function() G['NameOf<byte>'](300) end, 'byte expected', 'out of range')
  fails(function() G['NameOf<NoSuchType>'](1) end, 'NoSuchType')
end)

test('arguments choose between generic overloads', function()
  local g = G()
  equal(g['Take<int>'](g), 'Int32')
  equal(g['Take<int>'](g, 3), 'Int32 x3')
  equal(g['Take<System.String>(int)'](g, 3), 'String x3')
  local take = xlua.get_generic_method(G, 'Take')(F.Unit)
  equal(take(g), 'Unit')
  equal(take(g, 3), 'Unit x3')
end)

test('a tie between generic methods advises a spelling that works', function()
  local function length(text) return #text end
  fails(function() G.Weigh('abc', length) end,
    "['Weigh<type arguments>(...)']", 'Weigh(string, Func<string, double>)')
  equal(G['Weigh<string>(string, Func<string, double>)']('abc', length), 'double 3')
end)

test('xlua.get_generic_method closes static and instance methods', function()
  equal(xlua.get_generic_method(G, 'Both')(System.Byte, typeof(F.Vec3))(1, {}), 'Byte Vec3')
  equal(xlua.get_generic_method(G, 'Echo')(System.Double)(G(), 2), 2.0)
  equal(xlua.get_generic_method(G, 'Nothing'), nil)
end)

-- The switches of the ZLua dialect, its root and its library.
local t = require 'harness'

CSharp.Game = CSharp['Tidelock.Dialects.Tests']
local Tree, Spot, Season = CSharp.Game['Orchard.Tree'], CSharp.Game['Orchard.Spot'],
  CSharp.Game['Orchard.Season']
local types = zlua.types

t.test('types are found by assembly and full name', function()
  t.equal(zlua.typeof(CSharp.Game['Orchard.Tree+Branch']).Name, 'Branch')
  t.equal(CSharp.mscorlib['System.Int32'], zlua.get_type_from_name(types.int))
  t.equal(zlua.get_type_from_name('Orchard.Spot[]'), zlua.make_szarray_type(Spot))
  t.equal(zlua.get_type_from_name(zlua.typeof(Tree).AssemblyQualifiedName), Tree)
  t.fails(function() return CSharp.Nowhere end, "assembly not found: 'Nowhere'")
  t.fails(function() return CSharp.Game['System.Int32'] end, "type not found: 'System.Int32'")
  t.fails(function() return Tree().aples end, "did you mean 'apples'?")
end)

t.test('an enum is an integer', function()
  local tree = Tree()
  for _ = 1, 2 do
    tree.season = Season.Autumn
    t.returns({ 3, 3, 3, 'Season' }, tree.season, Season(3), Season._ctor('Autumn'), tree:Plan(0))
  end
  t.returns({ 'Season', 3 }, Tree.TypeOf(zlua.box(Season, 3)), zlua.unbox(zlua.box(Season, 3)))
end)

t.test('a number in an object has the type that its value needs', function()
  t.returns({ 'Int32', 'Int64', 'Double', 'Byte' }, Tree.TypeOf(1), Tree.TypeOf(5000000000), Tree.TypeOf(0.5),
    Tree.TypeOf(zlua.box(types.byte, 1)))
  t.fails(function() zlua.box(types.byte, 300) end, 'byte expected')
end)

t.test('overloads are named by signature, alias or registration', function()
  local tree = Tree()
  t.returns({ 'litres', 'Water', 'Rain' }, tree:water_litres(1), tree:Water(1), tree:Water(true))
  t.fails(function() return tree.Rain end, "no member 'Rain'")
  zlua.register_method('pick_named', tree['Pick' .. zlua.signature(types.string)])
  t.equal(Tree():pick_named(5), 'string')
  t.fails(function() zlua.register_method('Pick', tree.Water) end, "already has a member 'Pick'")
  tree.apples = 4
  t.equal(tree:Doubled(), 8)
end)

t.test('values by reference are written through their arguments', function()
  local count, spot, label = zlua.new_ref(types.int32, 5), Spot._default(), CSharp.Game['Orchard.Label']()
  t.returns({}, Tree.Increment(count))
  t.returns({}, Tree.Increment(1))
  t.returns({ 6, 0 }, zlua.get_opaquevalue(count), zlua.get_opaquevalue(zlua.new_ref(Season)))
  for _ = 1, 2 do t.returns({ true }, Tree.Find(spot, label, count)) end
  Tree.Shift(spot)
  t.returns({ true, 'oak', 6 }, spot.X == 5, label.Text, zlua.get_opaquevalue(count))
  t.equal(Tree().prices.pear, 2)
  for name, price in pairs(Tree().prices) do t.returns({ 'pear', 2 }, name, price) end
  t.fails(function() Tree.Shift(count) end, 'Spot expected')
end)

t.test('a callback gets opaque values for what is passed by reference', function()
  t.equal(Tree.Grow(function(days, height, note, where)
    Tree.Increment(height)
    zlua.set_opaquevalue(note, 'tall')
    return days + zlua.to_user_data(where).Y
  end), '4 11 tall')
  t.fails(function() zlua.set_opaquevalue(1, 2) end, 'opaque value expected')
end)

t.test('LuaMarshalAs', function()
  local tree = Tree()
  for _ = 1, 2 do
    t.equal(tree:Move(1.5, 2.5, 3), 4.5)
    t.returns({ 2.5, 1.5 }, tree:Where())
    t.returns({ '\7\8', 8, 'table', 9 }, tree.Genes, tree.seeds:get(1), type(tree.crop), tree.crop.Kilos)
  end
  local tag = tree:Tag({ Id = 3 })
  t.returns({ 'table', 3, n = 4 }, type(tag), tag.Id, tag.Text, tree:Tag(nil))
  t.returns({ 'userdata', 8 }, type(tree:Story()), tree:Story().Length)
  t.fails(function() tree:Move(1) end, "unpacked member 'Y'")
end)

t.test('a marshalled handler is removed by its function', function()
  local tree, sum = Tree(), 0
  local function walked(x, y) sum = sum + x * y end
  tree:add_Walked(walked)
  tree:Walk()
  t.collect()
  tree:remove_Walked(walked)
  tree:Walk()
  t.equal(sum == 72, true)
end)

t.test('generics and delegates', function()
  local list = zlua.make_generic_type(CSharp.mscorlib['System.Collections.Generic.List`1'], types.string)()
  list:Add('a')
  t.equal(zlua.cast(list, 'System.Collections.ICollection').Count, 1)
  t.equal(zlua.make_generic_method(Tree.NameOf, Spot)(), 'Spot')
  local Func = zlua.make_generic_type(CSharp.mscorlib['System.Func`2'], types.int, types.int)
  t.equal(zlua.to_delegate(function(n) return n + 1 end, Func):Invoke(1), 2)
end)

t.test('arrays', function()
  local shorts = zlua.new_szarray_by_element_type(types.short, 2)
  shorts:set(0, 258)
  shorts[1] = -1
  t.returns({ 2, 258, -1, '\2\1\255\255' }, #shorts, shorts:get(0), zlua.to_table(shorts)[2],
    zlua.to_bytes(shorts))
  local spots = zlua.new_szarray_by_szarray_type(zlua.make_szarray_type(Spot), 1)
  spots:set(0, Spot(0, 2))
  t.equal(zlua.to_bytes(spots), '\0\0\0\0\0\0\0\64')
  local grid = zlua.new_mdarray_by_mdarray_type(zlua.make_mdarray_type(types.int32, 2), { 1, 0 }, { 3, 4 })
  grid:set(3, 2, 7)
  t.returns({ 7, 4 }, grid:get(3, 2), grid:GetLength(1))
  t.contains(select(2, pcall(zlua.to_bytes, zlua.new_szarray_by_element_type(Tree, 1))),
    'neither a primitive')
end)

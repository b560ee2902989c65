-- Lua values into structs, classes, Type, Nullable and object, and back.
local engine = require 'engine'
local harness = require 'harness'
local test, equal, fails = harness.test, harness.equal, harness.fails
local conversion = require 'conversion'
local F, System = CS.Fixtures, CS.System

local point = conversion('Vec3', F.Vec3)
point.takes(F.Vec3(1, 2, 3), '(1, 2, 3)')
point.takes({ x = 1, y = 2, z = 3 }, '(1, 2, 3)')
point.takes({ y = 2 }, '(0, 2, 0)')
point.takes({}, '(0, 0, 0)')
point.takes({ x = 1, note = 'not a member' }, '(1, 0, 0)')
point.takes(F.Meters.Of(4), '(4, 0, 0)')
point.refuses(nil, 'Vec3 expected', 'got nil')
point.refuses(5, 'Vec3 expected', 'number')
point.refuses(F.Size(), 'Vec3 expected', 'Size')
point.refuses(F.Unit(), 'Vec3 expected', 'Unit')
point.refuses({ 1, 2, 3 }, 'Vec3')
point.refuses({ width = 1 }, 'Vec3')
point.refuses({ X = 1, y = 2 }, 'X')
point.gives(F.Vec3(1, 2, 3))

conversion('Size', F.Size).refuses({ height = 'abc' }, 'height', 'int expected', "string 'abc'")

local segment = conversion('Segment', F.Segment)
segment.takes({ from = { x = 1 }, to = F.Vec3(4, 5, 6) }, '(1, 0, 0)-(4, 5, 6)')

local label = conversion('Label', F.Label)
label.takes(F.Label('a', 1), 'a x1')
label.takes({ text = 'b', uses = 2 }, 'b x2')
label.refuses(nil, 'Label expected', 'got nil')
label.refuses({ Text = 'b', uses = 2 }, 'Text')
label.gives(F.Label('a', 1))

local recipe = conversion('Recipe', F.Recipe)
recipe.takes(nil, 'null')
recipe.takes({}, 'unnamed 0 None 0x0 null null')
recipe.takes({ name = 'soup', cost = 3, Side = 'Red', Size = { width = 1, height = 2 }, tags = { 'hot' } },
  'soup 3 Red 1x2 ["hot"] null')
recipe.takes({ next = { cost = 2 } }, 'unnamed 0 None 0x0 null unnamed 2 None 0x0 null null')
recipe.refuses({ price = 3 }, 'Recipe')
recipe.refuses({ name = 'soup', side = 'Red' }, 'side')
recipe.refuses({ next = { cost = 1.5 } }, 'cost', 'int expected', 'fraction')

local actor = conversion('Actor', F.Actor)
actor.takes(F.Unit('ann'), 'Unit ann')
actor.refuses(F.Transform(), 'Actor expected', 'Transform')
actor.refuses('ann', 'Actor expected', 'string')
actor.refuses(false, 'Actor expected', 'boolean')
actor.refuses(io.stdout, 'Actor expected')
actor.gives(F.Unit('ann'))
actor.gives(nil)

conversion('Unit', F.Unit).refuses(F.Actor(), 'Unit expected', 'Actor')

local named = conversion('INamed', F.INamed)
named.takes(F.Puppy(), 'Fixtures.Puppy')
named.refuses(F.Unit(), 'INamed expected', 'Unit')

local comparable = conversion('IComparable', System.IComparable)
comparable.takes(System.TimeSpan(1, 2, 3), '01:02:03', 'TimeSpan')
comparable.takes(F.Team.Red, 'Red', 'Team')

local meters = conversion('Meters', F.Meters)
meters.takes(2.5, '2.5 m')
meters.takes(2, '2 m')
meters.takes(F.Size(), '0 m')
-- That operator is explicit.
meters.refuses(F.Unit(), 'Meters expected', 'Unit')

conversion('Tag', F.Tag).takes('boss', '#boss')

local class = conversion('Type', System.Type)
class.takes(typeof(F.Unit), 'Unit')
class.takes(F.Unit, 'Unit')
class.takes(F.Team, 'Team')
class.takes(nil, 'null')
class.refuses(5, 'Type expected', 'number')
class.refuses(F.Unit(), 'Type expected', 'Unit')
class.refuses(F.NoSuchType, 'Type expected')
class.gives(F.Unit, typeof(F.Unit))

local function nullable(inner)
  return System.Type.GetType('System.Nullable`1'):MakeGenericType(typeof(inner))
end

local count = conversion('int?', nullable(System.Int32))
count.takes(nil, 'null')
count.takes(0, '0')
count.takes('7', '7')
count.refuses(1.5, 'int', 'fraction')
count.refuses(0x10000000000, 'int', 'out of range')
count.gives(nil)
count.gives(0)

local flag = conversion('bool?', nullable(System.Boolean))
flag.takes(nil, 'null')
flag.takes(false, 'False')
flag.gives(nil)
flag.gives(false)

local place = conversion('Vec3?', nullable(F.Vec3))
place.takes(nil, 'null')
place.takes({ x = 1 }, '(1, 0, 0)')
place.gives(nil)
place.gives(F.Vec3(1, 2, 3))

conversion('Team?', nullable(F.Team)).gives('Red', F.Team.Red)
conversion('Label?', nullable(F.Label)).gives(F.Label('a', 1))

local object = conversion('object', System.Object)
object.takes(nil, 'null')
object.takes(1, '1', 'Int64')
if engine.has 'whole floats' then object.takes(1.0, '1', 'Double') end
object.takes(false, 'False', 'Boolean')
object.takes('12', '"12"', 'String')
object.takes(F.Team.Red, 'Red', 'Team')
object.takes(F.Vec3(1, 2, 3), '(1, 2, 3)', 'Vec3')
object.takes(F.Unit('ann'), 'Unit ann', 'Unit')
object.takes(tidelock.box(System.Int32, 5), '5', 'Int32')
object.takes(tidelock.box(typeof(System.Single), 5), '5', 'Single')
object.takes(tidelock.box(F.Team, 2), 'Blue', 'Team')
object.gives(nil)
object.gives(tidelock.box(System.Int32, 5), 5)
for _, value in ipairs({
  1, 1.0, math.mininteger, false, '12', {}, print, coroutine.create(print),
  F.Team.Red, F.Vec3(1, 2, 3), F.Label('a', 1), F.Unit(),
}) do
  object.gives(value)
end

test('tables, functions and coroutines reach object as references', function()
  equal(F.Text.TypeOf({}), 'LuaTable')
  equal(F.Text.TypeOf(print), 'LuaFunction')
  equal(F.Text.TypeOf(coroutine.create(print)), 'LuaThread')
end)

test('tidelock.box follows the rules of conversion', function()
  fails(function() tidelock.box(System.Byte, 300) end, 'byte expected', 'out of range')
end)

test('an absent result is nil', function()
  local function nothing() end
  fails(function() F.Slot(System.Int32)():TakeResult(nothing) end, 'int expected')
  local slot = F.Slot(System.Boolean)()
  slot.field = true
  slot:TakeResult(nothing)
  equal(slot.field, false)
end)

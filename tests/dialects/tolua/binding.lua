-- The switches of the ToLua dialect, and its names for C#.
local t = require 'harness'
local Ship, Tide = Harbour.Ship, Harbour.Tide

t.test('namespaces and types are globals, and other names are nil', function()
  t.equal(Lighthouse.Height, 30)
  t.equal(System.IO.Path.GetExtension('a.lua'), '.lua')
  t.equal(_G.NoSuchName, nil)
  t.equal(Harbour.NoSuchName, nil)
  t.equal(typeof('Harbour.Ship'), typeof(Ship))
  t.equal(typeof(Vector3).FullName, 'UnityEngine.Vector3')
  t.equal(require 'UnityEngine.Vector3', UnityEngine.Vector3)
  t.equal(require 'Harbour.Ship', Ship)
end)

t.test('generic types are spelled with underscores', function()
  local Generic = System.Collections.Generic
  t.equal(Generic.List_int, CS.System.Collections.Generic.List(System.Int32))
  t.equal(Generic.Dictionary_string_Harbour_Ship,
    CS.System.Collections.Generic.Dictionary(System.String, Ship))
  t.equal(typeof(System.Action_bytes):GetGenericArguments()[0].Name, 'Byte[]')
  t.equal(Generic.List_Nothing, nil)
end)

t.test('New constructs, and methods are found on both sides', function()
  local ship = Ship.New('Gull', 3)
  t.equal(Ship('Tern', 4).crew, 4)
  t.equal(Ship.Hire(ship, 2), 5)
  t.equal(ship:Describe(), 'ship Gull')
end)

t.test('a missing member is an error', function()
  t.fails(function() return Ship.New().crow end, "'Ship' has no member 'crow'; did you mean 'crew'?")
  t.fails(function() return Ship.Lunch end, "did you mean 'Launch'?")
  t.fails(function() Ship.New().crow = 1 end, "no member 'crow'")
end)

t.test('attributes hide and rename', function()
  t.fails(function() return Ship.New().Scuttle end, 'an attribute hides or renames it')
  t.fails(function() return Ship.New().Fire end, "no member 'Fire'")
  t.equal(Ship.New():Salute(), 'bang')
end)

t.test('an out parameter has a placeholder, and is returned', function()
  local ship = Ship.New()
  for _ = 1, 2 do
    t.returns({ 'plain' }, ship:Scan(1))
    t.returns({ 'out', 8 }, ship:Scan(1, nil))
    t.returns({ 'out', 9 }, ship:Scan(2, 0))
    t.returns({ 'out', 10 }, ship:Scan(3, require('tolua.out').int))
    t.returns({ true, Vector3(50, 4, 0) }, ship:Sound(UnityEngine.Ray.out, 50, 4))
  end
  local ages = System.Collections.Generic.Dictionary_string_int.New()
  ages:Add('Gull', 12)
  t.returns({ true, 12 }, ages:TryGetValue('Gull', nil))
  t.returns({ 12, n = 2 }, ages.Gull, ages.Tern)
  for name, age in pairs(ages) do t.returns({ 'Gull', 12 }, name, age) end
end)

t.test('a fraction is truncated, unless an overload keeps it', function()
  local ship = Ship.New()
  ship.crew = -2.9
  t.equal(ship:Hire('7.5'), 5)
  t.returns({ 'int 2', 'object' }, ship:Load(2), ship:Load(2.5))
  t.fails(function() ship.crew = 2 ^ 40 + 0.5 end, 'out of range')
  t.fails(function() ship.crew = 0 / 0 end, 'not a number')
end)

t.test('a whole number prefers a real overload, unless it needs a long', function()
  local ship = Ship.New()
  t.returns({ 'float', 'long' }, ship:Range(0, 1), ship:Range(5000000000, int64.new('123456789012345678')))
end)

t.test('an object holds a double, a long, a vector or null', function()
  t.returns({ 'Double', 'Int64', 'Vector3', 'Color', 'LuaTable', n = 6 }, Ship.TypeOf(1),
    Ship.TypeOf(int64.new('123456789012345678')), Ship.TypeOf(Vector3.one), Ship.TypeOf(Color.red),
    Ship.TypeOf({ x = 1 }), Ship.TypeOf(null))
  t.equal(Ship.Describe(null), 'none')
end)

t.test('enums', function()
  t.returns({ 5, 'High', 'Harbour.Ship' }, Tide.High:ToInt(), tostring(Tide.High), tostring(Ship.New()))
  t.equal(Tide.IntToEnum(5), Tide.High)
  t.equal(Tide.Low:Equals(0), false)
end)

t.test('a byte[] is an array, and a LuaByteBuffer a string', function()
  local ship = Ship.New()
  ship.cargo[1] = 66
  t.returns({ 3, 200, 'AB\200' }, ship.cargo.Length, ship.cargo:ToTable()[3], tolua.tolstring(ship.cargo))
  for _ = 1, 2 do
    t.returns({ '\1\0\255', 'AB\200', '\255\0' }, ship.flag, ship:Manifest(), ship:Echo('\255\0z'))
  end
  ship.cargo = 'xy'
  ship.onPacket = function(...) t.returns({ 4, 'xy' }, ...) end
  ship:Receive()
end)

t.test('arrays and strings', function()
  local array = tolua.toarray({ 5, 6, 7 }, typeof('System.Int32'))
  t.returns({ 6, 2 }, array[1], array:IndexOf(7))
  local text = System.String.New('tide')
  t.returns({ 2, 'tide', 'tide' }, text:IndexOfAny('ed'), tolua.tolstring(text),
    tolua.tolstring(text:ToCharArray()))
  t.equal(Ship.New():Count('潮水'), 2)
  t.fails(function() tolua.tolstring(array) end, 'got System.Int32[]')
end)

t.test('events take + and -', function()
  local ship, log = Ship.New(), ''
  local function first(n) log = log .. 'a' .. n end
  local function second(n) log = log .. 'b' .. n end
  ship.Rang = ship.Rang + first + second
  ship:Ring(1)
  ship.Rang = ship.Rang - first
  ship:Ring(2)
  for _ = 1, 2 do
    Ship.Launched = Ship.Launched + first
    Ship.Launch('!')
    Ship.Launched = Ship.Launched - first
  end
  Ship.Launch('?')
  t.equal(log, 'a1b1b2a!a!')
  t.fails(function() ship.Rang = first end, "'Ship.Rang' is an event")
  t.fails(function() ship.Rang = Ship.Launched + first end, 'is an event')
end)

t.test('changes to an event are made in order, and only if they start from it', function()
  local ship, log = Ship.New(), ''
  local function first() log = log .. 'a' end
  local function second() log = log .. 'b' end
  local both = ship.Rang + first + second
  ship.Rang = both - first + first
  for _, wrong in ipairs { ship.Rang, {}, first + ship.Rang, Ship.Launched + first + second } do
    t.fails(function() ship.Rang = wrong end, "'Ship.Rang' is an event")
  end
  t.fails(function() ship.Rang = ship.Rang + nil end, 'got nil')
  ship:Ring(1)
  t.equal(log, 'ba')
  local many = both
  for _ = 1, 5000 do many = many - first + first end
  ship = Ship.New()
  ship.Rang = many
  ship:Ring(1)
  t.equal(log, 'baba')
end)

t.test('a delegate may be bound to a table, and removed again', function()
  local ship, port = Ship.New(), { total = 0 }
  function port:dock(n) self.total = self.total + n end
  ship.onDock = System.Action_int(port.dock, port)
  ship.onDock(3)
  t.collect()
  ship.onDock = ship.onDock - System.Action_int(port.dock, port)
  t.returns({ 3, n = 2 }, port.total, ship.onDock)
end)

t.test("C# holds functions and tables in ToLua's classes", function()
  local ship, state = Ship.New(), {}
  ship.callback, ship.state = print, state
  t.returns({ print, state }, ship.callback, ship.state)
  t.fails(function() ship.callback = state end, 'LuaFunction expected')
end)

t.test('a destroyed object is null, and arrives as nil', function()
  local ship, escort = Ship.New(), Ship.New()
  ship.escort = escort
  t.returns({ false, true, true }, tolua.isnull(escort), tolua.isnull(nil), tolua.isnull(null))
  escort:Destroy()
  t.returns({ true, true, n = 3 }, escort:Equals(nil), tolua.isnull(escort), ship.escort)
  t.collect()
  t.returns({ true, true }, escort:Equals(nil), tolua.isnull(escort))
end)

t.test('a peer extends one object', function()
  local ship, class = Ship.New('Gull', 3), {}
  function class:Hire(more) return self.base:Hire(2 * more) end
  tolua.initget(class).crew = function(self) return -self.base.crew end
  tolua.initset(class).name = function(self, name) self.base.name = name:upper() end
  local peer = setmetatable({}, class)
  tolua.setpeer(ship, peer)
  ship.colours, ship.name, ship.id = 'red', 'tern', 9
  t.returns({ 7, -7, 'TERN', 'red', 9 }, ship:Hire(2), ship.crew, Ship.Itself(ship).name, peer.colours,
    ship.id)
  t.returns({ peer, n = 3 }, tolua.getpeer(ship), tolua.getpeer(Ship.New()), peer.id)
  tolua.setpeer(ship, nil)
  t.equal(ship.crew, 7)
  t.fails(function() tolua.setpeer({}, {}) end, 'C# object expected')
end)

t.test('a peer that holds its object is collected with it', function()
  local seen = setmetatable({}, { __mode = 'v' })
  local function make()
    seen[1] = { owner = Ship.New() }
    tolua.setpeer(seen[1].owner, seen[1])
  end
  make()
  t.collect()
  t.equal(seen[1], nil)
end)

t.test('reflection', function()
  require 'tolua.reflection'
  local flags, type = require 'System.Reflection.BindingFlags', typeof(Ship)
  local ship = tolua.createinstance(type, 'Gull', 3)
  t.equal(tolua.getmethod(type, 'Hire'):Call(ship, 1), 4)
  t.equal(tolua.getmethod(type, 'Load', typeof('System.Int32')):Call(ship, 1), 'int 1')
  t.equal(tolua.getconstructor(type):Call().crew, 0)
  tolua.getproperty(type, 'name'):Set(ship, 'Tern', null)
  t.equal(ship.name, 'Tern')
  t.equal(tolua.getfield(type, 'secret', flags.GetMask(flags.NonPublic, flags.Instance)):Get(ship), 7)
  t.equal(tolua.getfield(type, 'secret'), nil)
end)

-- What a sandboxed script can and cannot reach of C#.
local engine = require 'engine'
local harness = require 'harness'
local modding = require 'modding'
local test, equal, fails, gives, refuses = harness.test, harness.equal, harness.fails, modding.gives,
  modding.refuses
local Town, Mods, System = CS.Fixtures.Town, CS.Fixtures.Mods, CS.System

local NO_TYPE = 'among those that the sandbox allows'
local NO_MEMBER = 'that the sandbox allows'

test('allowed types work as they do anywhere', function()
  gives('local v = T.Villager(); v.name = "Bo"; return v:Say("hi")', 'Bo: hi')
  gives('local v, n = T.Villager(), 0; v:Moved("+", function() n = n + 1 end); v:Move(); return n', 1)
  gives('local p = T.Plot(); p.x = 2; return (p + p).x', 4)
  gives('Api.Hire { name = "Cy" } .. Api.Area { x = 2, y = 3 } .. Api.Sum { 1, 2 }', 'Cy63')
  gives('return Api.Meet { Greet = function() return "hello" end }', 'hello')
  gives('Api.Name(T.Season.Winter) .. Api.Name("Spring") .. tostring(T.Season.Winter)',
    'WinterSpringWinter: 1')
  gives('tostring(Api.Rent() + Api.Rent())', '3.0')
end)

test('other types cannot be named', function()
  refuses('CS.System.IO.File.Exists("x")', 'CS.System.IO.File.Exists', NO_TYPE)
  refuses('T.Treasury()', NO_TYPE)
  refuses('Api.Create(typeof(T.Mayor))', NO_TYPE)
  refuses('T.Vilager()', NO_TYPE)
  gives('type(T.Treasury.Total)', 'table')
  gives('T.Villager.Diary', nil)
  gives('T.Treasury.Notices.Latest', 'closed')
  refuses('rawset(CS.System, ".fqn", "System.IO"); local f = CS.System.File; ' ..
    'rawset(CS.System, ".fqn", "System"); f.Exists("x")', NO_TYPE)
end)

test('an object of another type can be held and handed back, and no more', function()
  gives('Api.Audit(Api.Treasury())', 100)
  gives('Api.Treasury().gold', nil)
  gives('Api.Treasury()[0]', nil)
  gives('tostring(Api.Treasury())', 'Treasury')
  gives('Api.Seal().code', nil)
  gives('Api.Seal() == Api.Seal()', true)
  refuses('Api.Treasury().gold = 1', "'Treasury' has no member 'gold'", NO_MEMBER)
  refuses('local seal = Api.Seal(); seal.code = 2', NO_MEMBER)
  refuses('Api.Treasury():get_Item(0)', NO_MEMBER)
  refuses('return Api.Treasury() - 1', "no operator '-'")
  refuses('Api.Double(Api.Treasury())', 'int expected')
  refuses('for _ in pairs(Api.Treasury()) do end', 'does not allow its GetEnumerator')
end)

test('a member is allowed by the type that declares it', function()
  refuses('T.Villager():Destroy()', NO_MEMBER)
  refuses('Api.Mayor():Decree()', NO_MEMBER)
  refuses('Api.Mayor():Say(Api.Treasury())', 'no overload')
  refuses('local mayor = Api.Mayor(); mayor["Say(Treasury)"](mayor, nil)', 'has no method')
  if engine.has 'closing values' then refuses('local _ <close> = Api.Mayor()', 'cannot close') end
end)

test('a hidden subclass answers for its allowed base and interfaces', function()
  gives('Api.Mayor():Say("hi") .. Api.Mayor():Say(2)', 'the mayor: hi!!')
  gives('local mayor = Api.Mayor(); mayor.Age = 1; return mayor.Age', 60)
  gives('Api.Mayor():Greet()', 'welcome')
  gives('Api.Stock().ale', 3)
  gives('Api.Stock().Clear', nil)
end)

test('a list of members allows only those', function()
  gives('local shop = T.Shop(); shop.stock = 4; return shop.price .. shop.stock .. shop.Sign .. shop[1]',
    '54openbread')
  gives('T.Shop().margin', nil)
  refuses('T.Shop().price = 0', 'read-only')
  refuses('T.Shop().Sign = ""', 'read-only')
  refuses('T.Shop():set_Sign("")', NO_MEMBER)
end)

test('there is no reflection', function()
  refuses('T.Villager():GetType()', NO_MEMBER)
  refuses('T.Plot():GetType()', NO_MEMBER)
  refuses('T.Season.Winter:GetType()', NO_MEMBER)
  refuses('Api.Prices():GetType()', NO_MEMBER)
  gives('typeof(T.Villager).Assembly', nil)
  refuses('typeof(T.Villager):GetMethod("Destroy")', NO_MEMBER)
  refuses('CS.System.Type.GetType("System.IO.File")', NO_MEMBER)
  refuses('CS.System.Activator.CreateInstance(T.Entity)', NO_TYPE)
  gives('T.Villager().savings', nil)
end)

test('a Type of a hidden type does not name it', function()
  gives('Api.Create(T.Villager).name', 'Ann')
  refuses('Api.Create(T.Treasury)', NO_TYPE)
  refuses('cast(Api.Treasury(), Api.TreasuryType())', "does not allow the type 'Treasury'")
  refuses('Api.Create { UnderlyingSystemType = Api.TreasuryType() }', "does not allow the type 'Treasury'")
  refuses('xlua.get_generic_method(Api, "Make")(Api.TreasuryType())', "does not allow the type 'Treasury'")
  refuses('xlua.get_generic_method("Fixtures.Town.Treasury", "Make")', 'type expected')
end)

test('a cast opens nothing', function()
  gives('cast(Api.Mayor(), T.IGreeter):Greet()', 'welcome')
  refuses('cast(Api.Mayor(), CS.System.Object):GetType()', NO_MEMBER)
  refuses('cast(Api.Mayor(), CS.System.IDisposable)', NO_TYPE)
end)

test('a delegate can be called and combined, but not opened', function()
  gives('Api.Tax()(50) + Api.Tax():Invoke(20)', 7)
  gives('return Api.Apply(Api.Tax() + function(x) return x + 1 end)', 2)
  gives('Api.Tax().Method', nil)
  gives('Api.Tax().Target', nil)
  refuses('Api.Tax():DynamicInvoke(1)', NO_MEMBER)
  refuses('Api.Tax():BeginInvoke(1, nil, nil)', NO_MEMBER)
end)

test('generics take only allowed types', function()
  gives('Api["Make<Fixtures.Town.Villager>"]().name', 'Ann')
  gives('CS.System.Collections.Generic.List(T.Villager)().Count', 0)
  gives('CS.System.Collections.Generic.HashSet(CS.System.Int32)():Add(1)', true)
  refuses('CS.System.Collections.Generic.HashSet(CS.System.String)()', "not allow the type 'HashSet<string>'")
  refuses('T.IGreeter()', 'no constructor', NO_MEMBER)
  refuses('CS.System.Lazy(T.Villager)', NO_TYPE)
  refuses('Api["Make<Fixtures.Town.Treasury>"]()', "does not allow the type 'Treasury'")
  refuses('Api["Make<List<Fixtures.Town.Treasury[]>>"]()', "does not allow the type 'List<Treasury[]>'")
  refuses('local t = T.Plot; while true do t = CS.System.Collections.Generic.List(t) end',
    'at most 256 bytes')
end)

test('an extension method needs its own class allowed', function()
  gives('Api.Mayor():Wave()', 'Ann waves')
  refuses('T.Villager():Rob()', NO_MEMBER)
  refuses('T.Villager():Say(true)', 'no overload')
  refuses('Api.Prices():Sum()', NO_MEMBER)
end)

test('a table cannot become a hidden type, or set a hidden member', function()
  refuses('Api.Audit { gold = 1e9 }', 'does not allow its constructor')
  refuses('Api.Audit2 { {} }', 'does not allow its constructor')
  refuses('Api.Stamp { code = 1 }', 'does not allow its constructor')
  refuses('Api.File { 1 }', 'does not allow its constructor')
  refuses('Api.Audit("implicit")', 'Treasury expected')
  refuses('Api.Check { IsValid = true }', 'does not allow a table to implement it')
  refuses('Api.Open { stock = 2, margin = 0 }', "'margin'", 'does not allow this member')
  refuses('Api.Open { price = 0 }', 'read-only')
  gives('Api.Open { stock = 2 }', 2)
end)

test('arrays can be read, and other collections if they are allowed', function()
  gives('local prices = Api.Prices(); return #prices + prices.Length + prices[1] + Api.Map():Get(0, 1)', 8)
  gives('for _, street in pairs(Api.Streets()) do return street end', 'High')
  refuses('pairs(Api.Years())', 'does not allow its GetEnumerator')
  local rules = Town.Gate.Rules():Allow(CS.System.Collections.Generic['IEnumerable`1'])
  local mod = harness.own(modding.open(rules))
  equal(mod:DoString('for _, year in pairs(Api.Years()) do return year end')[0], 1999)
end)

test('an empty sandbox allows nothing, and other environments are untouched', function()
  local mod = harness.own(modding.open(CS.Tidelock.LuaSandbox()))
  harness.contains(Mods.FailureOf(mod, 'Api.Mayor()').Message, NO_TYPE)
  equal(Town.Api.Mayor():Decree(), 'decreed')
end)

test('a mistake in the list is refused', function()
  local rules = CS.Tidelock.LuaSandbox()
  fails(function() rules:Allow(Town.Villager, 'Sya') end, "declares no public member 'Sya'")
  fails(function() rules:Allow(Town.Villager, 'Destroy') end, 'allow it on Fixtures.Town.Entity')
  fails(function() rules:Allow(Town.Villager, 'Diary') end, 'is a type')
  fails(function() rules:Allow(Town.Villager, 'S*') end, 'no member name')
  for _, type in ipairs { System.Type, System.Reflection.MethodInfo, System.Activator, System.Delegate } do
    fails(function() rules:Allow(type) end, 'out of the sandbox')
  end
end)

test('one member of Type can be allowed', function()
  local mod = harness.own(modding.open(Town.Gate.Rules():Allow(System.Reflection.MemberInfo, 'Name')))
  equal(mod:DoString('return Api.TreasuryType().Name')[0], 'Treasury')
  equal(mod:DoString('return Api.TreasuryType().Module')[0], nil)
end)

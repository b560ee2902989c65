-- Functions as delegates, and delegates as functions.
local harness = require 'harness'
local test, equal, returns, fails = harness.test, harness.equal, harness.returns, harness.fails
local F, System = CS.Fixtures, CS.System
local D, Vec3 = F.Delegates, F.Vec3

test('a function is any delegate, with no list of types', function()
  equal(D.Apply(function(a, b) return a - b end, 5, 3), 2)
  equal(D.ApplyToPoint(function(point) return point.z end), 3)
  equal(D.ApplyIn(function(point) return point.y end), 2.0)
  equal(D.Apply(math.max, 5, 3), 5)
end)

test('a C# method is a function too', function()
  equal(D.Apply(F.Unit.Max, 3, 5), 5)
end)

test('arguments of every kind arrive', function()
  equal(D.ApplyToMany(function(...)
    local long, double, text, flag, team, unit, label, nothing = ...
    equal(select('#', ...), 8)
    returns({ 0x10000000000, 0.5, 'text', true, F.Team.Blue, 10, 'tag', n = 8 },
      long, double, text, flag, team, unit.hp, label.text, nothing)
    return 'done'
  end), 'done')
end)

test('out and ref values follow the result', function()
  equal(D.Parse(function(text) return true, #text end, 'four'), 'True 4')
  equal(D.Size(function(...) return select('#', ...), 2 end), '0x2')
  equal(D.Shuffled(function(...)
    returns({ 1, 10, 'before' }, ...)
    return 'result', 11, Vec3(1, 2, 3), 'after'
  end), 'result 11 (1, 2, 3) after')
end)

test('surplus results are dropped and missing ones refused', function()
  equal(D.Apply(function() return 1, 2, 3 end, 0, 0), 1)
  fails(function() D.Parse(function() return true end, 'a') end, 'int expected')
end)

test('one function makes equal delegates', function()
  equal(D.AreEqual(print, print), true)
  equal(D.AreEqual(print, type), false)
end)

test('one function serves several delegate types', function()
  local function second(_, b) return b or 7 end
  equal(D.Apply(second, 1, 2), 2)
  equal(D.ApplyToPoint(second), 7)
end)

test('a delegate keeps its function alive', function()
  local delegates, factor = D(), 3
  delegates.stored = function(value) return value * factor end
  harness.collect()
  equal(delegates:CallStored(2), 6)
  equal(delegates.stored(3), 9)
  delegates.stored = nil
  equal(delegates.stored, nil)
end)

test('a delegate is called like a function', function()
  local delegates = D()
  equal(delegates.twice(4), 8)
  equal(delegates.twice:Invoke(4), 8)
  returns({ true, 12 }, delegates.parse('12'))
  fails(function() delegates.twice('abc') end, '#1', 'int expected', "string 'abc'")
end)

test('a delegate type constructs from a function', function()
  local negate = System.Func(System.Int32, System.Int32)(function(value) return -value end)
  equal(type(negate), 'userdata')
  equal(negate(4), -4)
end)

test('+ and - build multicast delegates', function()
  local delegates, bell = D(), F.Bell()
  local first = delegates:Logger('1')
  local function second(text) delegates.log:Add('2' .. text) end
  bell.listeners = first + second + delegates:Logger('3')
  bell.listeners('a')
  bell.listeners = bell.listeners - second
  bell.listeners('b')
  bell.listeners = bell.listeners - first
  bell.listeners('c')
  equal(F.Text.Of(delegates.log), '["1a", "2a", "3a", "1b", "3b", "3c"]')
  equal(first - first, nil)
end)

test('other values are not delegates', function()
  local delegates = D()
  fails(function() delegates.stored = 5 end, 'Delegates.stored', 'Func<int, int> expected', 'number')
  fails(function() delegates.stored = delegates.parse end, 'Delegates.stored', 'TryParse')
end)

test('text and structs outlive a nested call', function()
  local function outer(_, _, text, _, _, _, label)
    D.ApplyToMany(function() return ('other'):rep(100) end)
    collectgarbage()
    return text .. label.text
  end
  equal(D.ApplyToMany(outer), 'texttag')
end)

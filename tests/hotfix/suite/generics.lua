local harness = require 'harness'
local test, equal, returns = harness.test, harness.equal, harness.returns
local W, System = CS.Woven, CS.System
local Calls = W.GenericCalls

test('an instantiation of a type is patched by itself', function()
  xlua.hotfix(W.Box(System.String), 'Get', function(self) return self.Value .. '!' end)
  equal(Calls.Boxes(), '1 a! b')
  xlua.hotfix(W.Box(System.Int32), '.ctor', function(self, value) self.Value = value + 1 end)
  equal(Calls.Boxes(), '2 a! b')
  xlua.hotfix(W.Box(System.String), 'Get', nil)
  equal(Calls.Boxes(), '2 a b')
end)

test('a definition patches every instantiation that has no patch of its own', function()
  xlua.hotfix('Woven.Box`1', 'Get', function() return 0 end)
  equal(Calls.Boxes(), '0 0 0')
  local undo = tidelock.hotfix(W.Box(System.Int32), 'Get', function() return 7 end)
  equal(Calls.Boxes(), '7 0 0')
  undo()
  equal(Calls.Boxes(), '0 0 0')
end)

test('a patch of a generic method sees its type arguments', function()
  local made = { [System.Int32] = 4, [System.String] = 'text', [W.Point] = W.Point(6, 0) }
  tidelock.hotfix(W.Generic, 'Make', function(original) return made[tidelock.type_arguments(original)] end)
  equal(Calls.Make(), '4 text 6')
end)

test("a method's own type arguments come before its type's", function()
  tidelock.hotfix(W.Box(System.String), 'Pair', function(original, self, other)
    returns({ System.Double, System.String }, tidelock.type_arguments(original))
    return original(self, other * 2)
  end)
  equal(Calls.Pair(), 'a/5')
end)

test('a key picks an instantiation, the plain overload or the generic one', function()
  local function patched(key, run)
    local undo = tidelock.hotfix(W.Generic, key, function() return 'lua' end)
    local result = run()
    undo()
    return result
  end
  equal(patched('Name', Calls.Names), 'lua lua lua')
  equal(patched('Name<string>', Calls.Names), 'generic lua plain')
  equal(patched('Name(int)', Calls.Names), 'generic generic lua')
  equal(patched('Name(T)', Calls.Names), 'lua lua plain')
  equal(patched('Count(int)', Calls.Counts), 'generic lua')
  equal(patched('Count<>(int)', Calls.Counts), 'lua plain')
end)

test('generic ref parameters, and a struct inside a generic type', function()
  xlua.hotfix(W.Generic, 'Swap', function(a, b) return b, a end)
  equal(Calls.Swap('a', 'b'), 'ba')
  tidelock.hotfix('Woven.Box`1+Lid', 'Set', function(original, self, label) original(self, label * 2) end)
  equal(Calls.Lid(), 6)
end)

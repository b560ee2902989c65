-- tidelock.hotfix, util.hotfix_ex and base.
local harness = require 'harness'
local test, equal, returns = harness.test, harness.equal, harness.returns
local fails, contains, lacks = harness.fails, harness.contains, harness.lacks
local util = require 'xlua.util'
local W = CS.Woven

local function act(class)
  local object = class()
  object:Act()
  return object.Log
end

test('a signature picks one overload', function()
  tidelock.hotfix(W.Calc, 'Add(int, int)', function(original, self, a, b) return original(self, a, -b) end)
  returns({ 7, 3.5 }, W.Calc():Add(5, 2), W.Calc():Add(5.5, 2))
end)

test('each overload has its own original', function()
  tidelock.hotfix(W.Calc, 'Add', function(original, self, a, b) return original(self, b, a) end)
  local calc = W.Calc()
  returns({ -3, -3.5, -4 }, calc:Add(5, 2), calc:Add(5.5, 2), calc:Add(W.Point(5, 0), W.Point(1, 0)).X)
end)

test('the original takes ref, out and params as the method does', function()
  local function pass(original, ...) return original(...) end
  tidelock.hotfix(W.Calc, 'Scan', pass)
  tidelock.hotfix(W.Calc, 'Sum', pass)
  returns({ 0, 0.0, 'a' }, W.Calc():Scan(1, 'a'))
  returns({ 0, 1, 3 }, W.Calc():Sum(''), W.Calc():Sum('', 5), W.Calc():Sum('', 5, 6, 7))
end)

test("the original's recursive calls meet the patch", function()
  local calls = 0
  tidelock.hotfix(W.Calc, 'Factorial', function(original, n)
    calls = calls + 1
    return original(n)
  end)
  returns({ 24 }, W.Calc.Factorial(4))
  equal(calls, 4)
end)

test('undo brings back what was there, in any order and more than once', function()
  xlua.hotfix(W.Calc, 'Twice', function() return 1 end)
  local second = tidelock.hotfix(W.Calc, 'Twice', function() return 2 end)
  local third = tidelock.hotfix(W.Calc, 'Twice', function(original, x) return original(x) + 1 end)
  equal(W.Calc.Twice(10), 11)
  second()
  equal(W.Calc.Twice(10), 11)
  third()
  third()
  equal(W.Calc.Twice(10), 1)
  xlua.hotfix(W.Calc, 'Twice', nil)
  equal(W.Calc.Twice(10), 10)
end)

test('a patch may undo itself, and its original still works', function()
  local undo, kept
  undo = tidelock.hotfix(W.Calc, 'Twice', function(original, x)
    undo()
    kept = original
    return original(x) + 1
  end)
  returns({ 2, 1 }, W.Calc.Twice(1), W.Calc.Twice(1))
  xlua.hotfix(W.Calc, 'Twice', function() return 0 end)
  returns({ 5, 0 }, kept(5), W.Calc.Twice(5))
end)

test("the original's exception is inside the patch's, and no woven name shows", function()
  tidelock.hotfix(W.Calc, 'Throw', function(original, self) return original(self) end)
  local text = W.Scenarios.ExceptionOf(W.Calc())
  contains(text, 'LuaException InvalidOperationException', 'from the body')
  lacks(text, '<Hotfix>')
  tidelock.hotfix(W.Calc, 'Twice', function(original) return original('x') end)
  fails(function() W.Calc.Twice(1) end, "bad argument #1 to 'Calc.Twice'")
end)

local styles = {
  ['tidelock.hotfix'] = function(before)
    tidelock.hotfix(W.Middle, 'Act', function(original, self)
      before(self)
      original(self)
    end)
  end,
  ['util.hotfix_ex'] = function(before)
    util.hotfix_ex(W.Middle, 'Act', function(self)
      before(self)
      self:Act()
    end)
  end,
}
for name, patch in pairs(styles) do
  test(name .. ' on the middle of three overrides runs each body once, and outlasts an error', function()
    local throws = false
    equal(act(W.Leaf), 'leaf middle root ')
    patch(function(self)
      assert(not throws, 'once')
      self.Log = self.Log .. 'patch '
    end)
    equal(act(W.Leaf), 'leaf patch middle root ')
    throws = true
    fails(function() act(W.Leaf) end, 'once')
    throws = false
    equal(act(W.Leaf), 'leaf patch middle root ')
    equal(act(W.Middle), 'patch middle root ')
  end)
end

test('inside hotfix_ex every overload is the original, even in a coroutine, and nil results count', function()
  util.hotfix_ex(W.Calc, 'Add', function(self, a, b)
    return self:Add(a, b) + coroutine.wrap(function() return self:Add(100.5, 0.5) end)()
  end)
  equal(W.Calc():Add(5, 2), 103)
  util.hotfix_ex(W.Calc, 'Scan', function(self, a) return self:Scan(a, nil) end)
  returns({ 0, 0.0, n = 3 }, W.Calc():Scan(1, 'a'))
  xlua.hotfix(W.Calc, 'Add', nil)
  equal(W.Calc():Add(5, 2), 3)
end)

test('hotfix_ex on a static method, a property and a struct', function()
  util.hotfix_ex(W.Calc, 'Factorial', function(n) return W.Calc.Factorial(n) + 1 end)
  util.hotfix_ex(W.Calc, 'get_Level', function(self) return self.Level + 5 end)
  util.hotfix_ex(W.Point, 'Move', function(self, by) self:Move(-by) end)
  returns({ 25, 5, 3 }, W.Calc.Factorial(4), W.Calc().Level, W.StructCalls.Move(W.Point(1, 0), 2).X)
end)

local function call_base(self)
  self.Log = self.Log .. 'patch '
  base(self):Act()
end

test('base is that of the patched type, not of the object', function()
  xlua.hotfix(W.Middle, 'Act', call_base)
  equal(act(W.Leaf), 'leaf patch root ')
  xlua.hotfix(W.Middle, 'Act', function(self) return call_base(self) end)
  equal(act(W.Leaf), 'leaf patch root ')
end)

test('one function may patch two levels', function()
  xlua.hotfix(W.Middle, 'Act', call_base)
  xlua.hotfix(W.Leaf, 'Act', call_base)
  equal(act(W.Leaf), 'patch patch root ')
end)

test('base reaches object, a generic base, and a method with an out parameter', function()
  xlua.hotfix(W.Middle, {
    ToString = function(self) return '>' .. base(self):ToString() end,
    Find = function(self, a) return base(self):Find(a) end,
  })
  xlua.hotfix(W.BookShelf, {
    Put = function(self, ...) return base(self):Put(...) end,
    Take = function(self, ...) return base(self):Take(...) end,
  })
  equal(W.BookShelf.TakeText(), 'store')
  equal(W.Leaf():ToString(), '>Woven.Leaf')
  equal(select(2, W.Leaf():Find(1)), 2)
  equal(W.BookShelf():Put('a', nil), 'store')
end)

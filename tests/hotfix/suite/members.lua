-- xlua.hotfix on each kind of member.
local harness = require 'harness'
local test, equal, returns = harness.test, harness.equal, harness.returns
local fails, contains = harness.fails, harness.contains
local W = CS.Woven

test('a name patches every overload, and nil takes the patch off', function()
  local calc = W.Calc()
  equal(calc:Add(5, 2), 3)
  xlua.hotfix(W.Calc, 'Add', function(self, a, b)
    equal(self, calc)
    return a + b
  end)
  equal(calc:Add(5, 2), 7)
  equal(calc:Add(0.5, 2), 2.5)
  xlua.hotfix(W.Calc, 'Add', nil)
  equal(calc:Add(5, 2), 3)
end)

test('a table patches many, and false takes one off', function()
  xlua.hotfix('Woven.Calc', { Twice = function(x) return 2 * x end, get_Title = function() return 'lua' end })
  returns({ 8, 'lua' }, W.Calc.Twice(4), W.Calc.Title)
  xlua.hotfix(typeof(W.Calc), { Twice = false })
  returns({ 4, 'lua' }, W.Calc.Twice(4), W.Calc.Title)
end)

test('in a table, a signature wins over a plain name', function()
  xlua.hotfix(W.Calc, { Add = function() return 1 end, ['Add(int, int)'] = function() return 2 end })
  returns({ 2, 1.0 }, W.Calc():Add(1, 1), W.Calc():Add(0.5, 1))
end)

test('out and ref values follow the result', function()
  xlua.hotfix(W.Calc, 'Scan', function(_, a, text) return a + 1, a / 2, text .. '!' end)
  returns({ 6, 2.5, 'hi!' }, W.Calc():Scan(5, 'hi'))
end)

test('params are spread, and an in parameter is a value', function()
  xlua.hotfix(W.Calc, {
    Sum = function(_, label, a, b, c) return #label + a + b + c end,
    Length = function(_, point) return point.Y end,
  })
  equal(W.Calc():Sum('ab', 1, 2, 3), 8)
  equal(W.Calc():Length(W.Point(1, 9)), 9)
end)

test('properties and indexers', function()
  local seen
  xlua.hotfix(W.Calc, {
    get_Level = function() return 42 end,
    set_Level = function(_, value) seen = value end,
    get_Item = function(_, index) return 'lua ' .. index end,
    set_Item = function(_, index, value) seen = index .. value end,
  })
  local calc = W.Calc()
  calc.Level = 3
  returns({ 42, 3, 'lua 1' }, calc.Level, seen, calc[1])
  calc[2] = 'x'
  equal(seen, '2x')
end)

test('events', function()
  local handlers, got = {}, nil
  xlua.hotfix(W.Calc, {
    add_Changed = function(_, handler) handlers[handler] = true end,
    remove_Changed = function(_, handler) handlers[handler] = nil end,
  })
  local calc, function_ = W.Calc(), function(value) got = value end
  calc:Changed('+', function_)
  next(handlers)('hit')
  equal(got, 'hit')
  calc:Changed('-', function_)
  equal(next(handlers), nil)
end)

test("a patch raises an event through its '&' field", function()
  xlua.hotfix(W.Calc, 'Raise', function(self, value) self['&Changed'](value .. '!') end)
  local calc, got = W.Calc(), nil
  calc:Changed('+', function(value) got = value end)
  calc:Raise('hit')
  equal(got, 'hit!')
end)

test('operators', function()
  xlua.hotfix(W.Calc, { op_Addition = function(_, b) return b end, op_Explicit = function() return 11 end })
  local a, b = W.Calc(), W.Calc()
  equal(a + b, b)
  equal(W.Calc.ToInt(a), 11)
end)

test('a patch opens private members, and may replace one', function()
  local calc = W.Calc()
  equal(calc.secret, nil)
  xlua.hotfix(W.Calc, 'Reveal', function(self) return self:Hidden(self.secret) + 1 end)
  equal(calc:Reveal(), 8)
  xlua.hotfix(W.Calc, { Reveal = false, Hidden = function(_, x) return -x end })
  equal(calc:Reveal(), -7)
end)

test('an explicit implementation, by its short name or its whole one', function()
  xlua.hotfix(W.Calc, 'CompareTo', function() return 1 end)
  equal(W.Calc.Compare(W.Calc(), nil), 1)
  xlua.hotfix(W.Calc, 'System.IComparable<Woven.Calc>.CompareTo', function() return 2 end)
  equal(W.Calc.Compare(W.Calc(), nil), 2)
end)

test("an interface's default method", function()
  tidelock.hotfix(W.IGreeter, 'Greet', function(original, self) return original(self) .. '!' end)
  equal(W.Greeter.Run(), 'hello!')
end)

test("a constructor's patch runs after its body, whichever way that ends", function()
  local seen = {}
  xlua.hotfix(W.Built, '.ctor', function(self, size)
    table.insert(seen, self.Log .. ':' .. tostring(size))
  end)
  W.Built(-1)
  W.Built(0)
  W.Built()
  returns({
    'field int:-1', 'field int zero finally:0', 'field int 10 finally:1', 'field int 10 finally none:nil',
  }, table.unpack(seen))
end)

test("a constructor's patch sees an out value, and leaves it", function()
  local seen
  xlua.hotfix(W.Built, '.ctor(out string)', function(_, text) seen = text end)
  equal(select(2, W.Built['.ctor(out string)']()), 'out')
  equal(seen, 'out')
end)

test('util.state gives an object new fields from its constructor', function()
  xlua.hotfix(W.Calc, {
    ['.ctor'] = function(self) return require('xlua.util').state(self, { count = 10 }) end,
    Reveal = function(self)
      self.count = self.count + 1
      return self.count
    end,
  })
  local calc = W.Calc()
  returns({ 11, 12 }, calc:Reveal(), calc:Reveal())
end)

test("a finalizer runs after its patch, and the patch's error does not end the process", function()
  local patch = "xlua.hotfix(CS.Woven.Doomed, 'Finalize', function(self) %s end)"
  contains(W.Scenarios.FinalizeWith(patch:format('print(self ~= nil)')), 'ran true')
  local printed = W.Scenarios.FinalizeWith(patch:format("error('oops')"))
  contains(printed, 'ran the patch of Doomed.Finalize', 'oops')
end)

test('a wrong result names the method, and the patch stays', function()
  local result = 'abc'
  xlua.hotfix(W.Calc, 'Twice', function() return result end)
  fails(function() W.Calc.Twice(1) end, "for 'Calc.Twice'", "int expected, got string 'abc'")
  result = 3
  equal(W.Calc.Twice(1), 3)
end)

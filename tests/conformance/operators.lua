-- C# operators as Lua operators.
local engine = require 'engine'
local harness = require 'harness'
local test, equal, returns, fails = harness.test, harness.equal, harness.returns, harness.fails
local F = CS.Fixtures
local Money, Vec3 = F.Money, F.Vec3

test('arithmetic', function()
  local a, b = Money(17), Money(5)
  returns({ 22, 12, -17 }, (a + b).cents, (a - b).cents, (-a).cents)
  returns({ 34, 8, 1 }, (a * 2).cents, (a / 2).cents, (a % 2).cents)
end)

test('bits', function()
  local a, b = Money(12), Money(10)
  returns({ 8, 14, 6, -13 }, engine.band(a, b).cents, engine.bor(a, b).cents, engine.bxor(a, b).cents,
    engine.bnot(a).cents)
  returns({ 48, 3 }, engine.shl(a, 2).cents, engine.shr(a, 2).cents)
end)

test('order', function()
  local a, b = Money(1), Money(2)
  returns({ true, true, false, false }, a < b, a <= b, a > b, a >= b)
  returns({ false, true }, a < Money(1), a <= Money(1))
end)

test('operators are overloaded', function()
  equal((Money(1) + 2).cents, 201)
  equal(Vec3(1, 2, 3) * 2, Vec3(2, 4, 6))
  equal(2 * Vec3(1, 2, 3), Vec3(2, 4, 6))
end)

test("the right operand's type may declare the operator", function()
  equal((Vec3(1, 2, 3) * Money(2)).cents, 12)
end)

test('an operand may be a table', function()
  equal(Vec3(1, 2, 3) + { x = 1 }, Vec3(2, 2, 3))
end)

test('operands are left unchanged', function()
  local a = Vec3(1, 2, 3)
  equal(a + a, Vec3(2, 4, 6))
  equal(a, Vec3(1, 2, 3))
end)

test("a class's operators are inherited", function()
  equal((F.BonusScore(1) + F.BonusScore(2)).points, 3)
end)

test('a wrong operand or a missing operator names the types', function()
  fails(function() local _ = Vec3() + 1 end, 'Vec3', 'number')
  fails(function() local _ = Money(1) * 1.5 end, 'Money', 'number')
  fails(function() local _ = F.Unit() + F.Unit() end, 'Unit')
end)

test("an operator's exception is a Lua error", function()
  fails(function() local _ = Money(1) / 0 end, 'System.DivideByZeroException')
end)

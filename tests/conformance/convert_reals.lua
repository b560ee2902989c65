-- Lua values into float, double and decimal, and back.
local harness = require 'harness'
local test, equal = harness.test, harness.equal
local conversion = require 'conversion'
local System = CS.System

local float = conversion('float', System.Single)
local double = conversion('double', System.Double)
local decimal = conversion('decimal', System.Decimal)

for _, row in ipairs({ { 'float', float }, { 'double', double }, { 'decimal', decimal } }) do
  local expected, real = row[1] .. ' expected', row[2]
  real.takes(1.5, '1.5')
  real.takes(-3, '-3')
  real.takes(0.1, '0.1')
  real.takes('2.25', '2.25')
  real.refuses(nil, expected, 'got nil')
  real.refuses('abc', expected, "string 'abc'")
  real.refuses(false, expected, 'boolean')
  real.refuses({}, expected, 'table')
  real.refuses(print, expected, 'function')
  real.refuses(CS.Fixtures.Unit(), expected, 'Unit')
end

for _, real in ipairs({ float, double }) do
  real.takes(math.huge, 'Infinity')
  real.takes(-math.huge, '-Infinity')
  real.takes(0 / 0, 'NaN')
  real.gives(1.5)
  real.gives(3, 3.0)
  real.gives(math.huge)
end

float.refuses(1e39, 'float expected', 'out of range')
float.refuses(-1e39, 'float expected', 'out of range')
float.refuses('1e39', 'float expected', 'out of range')
float.gives(0x1.fffffep127)
float.gives(0.1, 0x1.99999ap-4)
double.gives(0.1)
double.gives(1e308)
double.gives(5e-324)

decimal.takes(math.maxinteger, '9223372036854775807')
decimal.takes('79228162514264337593543950335', '79228162514264337593543950335')
decimal.takes(System.Decimal.MinValue, '-79228162514264337593543950335')
decimal.refuses(1e40, 'decimal expected', 'out of range')
decimal.refuses(math.huge, 'decimal expected')
decimal.refuses(0 / 0, 'decimal expected')
decimal.gives(System.Decimal.MaxValue)

test('a decimal is an exact userdata', function()
  local third = System.Decimal.Divide(1, 3)
  equal(type(third), 'userdata')
  equal(tostring(third), '0.3333333333333333333333333333')
  equal(tostring(System.Decimal.MinValue), '-79228162514264337593543950335')
end)

test('decimals add and compare exactly', function()
  local tenth = System.Decimal.Divide(1, 10)
  equal(tostring(tenth + tenth + tenth), '0.3')
  equal(tostring(tenth * 3), '0.3')
  equal(tostring(-tenth), '-0.1')
  equal(tenth * 10 == System.Decimal.One, true)
  equal(tenth < System.Decimal.One, true)
  equal(System.Decimal.ToDouble(tenth), 0.1)
end)

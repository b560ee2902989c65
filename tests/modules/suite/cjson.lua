local harness = require 'harness'
local cjson = require 'cjson'
local test, equal, fails = harness.test, harness.equal, harness.fails

test('values make the round trip', function()
  local text = '[1,-2.5,"é\\n",true,null,{"name":"Ada"}]'
  equal(cjson.encode(cjson.decode(text)), text)
  equal(cjson.decode('null'), cjson.null)
end)

test('integers stay exact integers', function()
  for _, text in ipairs({ '0', '7', '9007199254740993', '9223372036854775807', '-9223372036854775808' }) do
    local long = CS.System.Int64.Parse(text)
    equal(cjson.decode(text), long)
    equal(cjson.encode(long), text)
  end
end)

test('other numbers are floats, and lose nothing', function()
  equal(cjson.decode('1.0'), 1.0)
  equal(cjson.decode('1e3'), 1e3)
  equal(cjson.decode('9223372036854775808'), 2 ^ 63)
  equal(1 / cjson.decode('-0'), -math.huge)
  equal(cjson.encode(0.1), '0.1')
  for _, number in ipairs({ 0.1 + 0.2, 1704372617.123456, -1e308 / 3, 5e-324 }) do
    equal(cjson.decode(cjson.encode(number)), number)
  end
  fails(function() cjson.encode(0 / 0) end, 'NaN')
end)

test('a lower precision rounds floats only', function()
  local rough = cjson.new()
  rough.encode_number_precision(3)
  equal(rough.encode({ 3.14159, 123456 }), '[3.14,123456]')
end)

test('a key past 32 bits makes an object', function()
  local names = { [10000000000] = 'far', [2] = 'near', [20000000000] = 'farther' }
  local decoded = cjson.decode(cjson.encode(names))
  harness.returns({ 'far', 'near', 'farther' }, decoded['10000000000'], decoded['2'], decoded['20000000000'])
end)

test('bad input is an error, and the module goes on', function()
  fails(function() cjson.decode('{"a":') end, 'Expected value')
  fails(function() cjson.decode(('['):rep(2000)) end, 'too many nested')
  fails(function() cjson.encode(('x'):rep(1024):rep(90 * 1024)) end, 'at most 512 MiB')
  equal(require('cjson.safe').decode('{'), nil)
  equal(cjson.encode({ 'x' }), '["x"]')
end)

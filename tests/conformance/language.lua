-- The parts of plain Lua that the default engine does in its own way must work as in any other.
local harness = require 'harness'
local test, equal, returns = harness.test, harness.equal, harness.returns

local function keys_of(...)
  local keys = {}
  for key in ... do keys[#keys + 1] = tostring(key) end
  table.sort(keys)
  return table.concat(keys, ' ')
end

test('an integer is written as string.format writes it', function()
  local magnitude = 1
  for _ = 1, 13 do
    for _, value in ipairs({ magnitude - 1, magnitude, -magnitude, 1 - magnitude }) do
      equal('<' .. value .. '>', ('<%d>'):format(value))
    end
    magnitude = magnitude * 10
  end
  equal(tostring(math.maxinteger), '9223372036854775807')
  equal(tostring(math.mininteger), '-9223372036854775808')
end)

test('strings that differ in one byte are different keys', function()
  local seen, count = {}, 0
  for length = 1, harness.many(45, 18) do
    for position = 1, length do
      local text = ('\0'):rep(position - 1) .. 'x' .. ('\0'):rep(length - position)
      count = count + (seen[text] and 0 or 1)
      seen[text] = position
      equal(seen[('\0'):rep(position - 1) .. 'x' .. ('\0'):rep(length - position)], position)
    end
    equal(count, math.floor(length * (length + 1) / 2))
  end
end)

test('ipairs ends at the first nil, wherever the entries lie', function()
  equal(keys_of(ipairs({ 'a', false, nil, 'd' })), '1 2')
  equal(keys_of(ipairs({ [1] = 'a', [2] = 'b', [4] = 'd' })), '1 2')
  equal(keys_of(ipairs({})), '')
  local growing = { 1 }
  for index in ipairs(growing) do growing[index + 1] = index < 9 and index or nil end
  equal(#growing, 9)
end)

test('pairs sees each entry once, while they are cleared', function()
  local entries = { 1, 2, a = 3, [true] = 4, [2.5] = 5 }
  equal(keys_of(pairs(entries)), '1 2 2.5 a true')
  local sum = 0
  for key, value in pairs(entries) do
    sum, entries[key] = sum + value, nil
    collectgarbage()
  end
  returns({ 15, nil, n = 2 }, sum, (next(entries)))
end)

test('loop variables past the second are nil', function()
  for index, value, third in ipairs({ 'a' }) do returns({ 1, 'a', n = 3 }, index, value, third) end
  for key, value, third in pairs({ k = 'a' }) do returns({ 'k', 'a', n = 3 }, key, value, third) end
  local set = CS.Fixtures.Shelf().set
  for index, value, third in pairs(set) do returns({ 0, 5, n = 3 }, index, value, third) end
end)

-- Lua values into string and byte[], and back.
local engine = require 'engine'
local harness = require 'harness'
local test, equal = harness.test, harness.equal
local conversion = require 'conversion'
local Text = CS.Fixtures.Text

local text = conversion('string', CS.System.String)
text.takes('plain', '"plain"')
text.takes('', '""')
text.takes('a\0b', '"a\0b"')
text.takes(12, '"12"')
text.takes(1.5, '"1.5"')
if engine.has 'whole floats' then text.takes(2.0, '"2.0"') end
text.takes(nil, 'null')
text.refuses(true, 'string expected', 'boolean')
text.refuses({}, 'string expected', 'table')
text.refuses(print, 'string expected', 'function')
text.refuses(CS.Fixtures.Unit(), 'string expected', 'Unit')
text.gives('')
text.gives('a\0b')
text.gives('é中😀')
text.gives('\u{FEFF}starts with a BOM')
text.gives(12, '12')
text.gives(nil)

-- A stray byte, a cut sequence, an overlong one, a surrogate, one past U+10FFFF, and GBK.
for _, bytes in ipairs({
  'ab\xFF', 'ab\xE4\xB8', '\xC0\x80', '\xED\xA0\x80', '\xF4\x90\x80\x80', '\xD6\xD0\xCE\xC4',
}) do
  text.refuses(bytes, 'UTF-8', 'byte')
end

local bytes = conversion('byte[]', typeof(CS.System.Byte):MakeArrayType())
bytes.takes('\0\xFF\x80a', '<00-FF-80-61>')
bytes.takes('', '<>')
bytes.takes({ 1, 2, 255 }, '<01-02-FF>')
bytes.takes(nil, 'null')
bytes.refuses({ 1, 256 }, 'byte expected', 'out of range')
bytes.refuses(true, 'byte[] expected', 'boolean')
bytes.gives('\0\xFF\x80a')
bytes.gives('')
bytes.gives({ 104, 105 }, 'hi')
bytes.gives(nil)

test('UTF-8 becomes UTF-16', function()
  equal(Text.CodeUnits('a\0é中😀'), '0061 0000 00E9 4E2D D83D DE00')
end)

test('strings of every length cross whole', function()
  local slot, unit = CS.Fixtures.Slot(CS.System.String)(), CS.Fixtures.Unit()
  local function cross(piece, count)
    local value = piece:rep(count)
    slot.field = value
    equal(slot.field == value, true)
    equal(unit:Measure(value), count)
  end
  for count = 0, 300 do
    cross('a', count)
    cross('中', count)
  end
  cross('é', 1000000)
end)

test('more distinct strings than any cache holds stay distinct', function()
  local slot = CS.Fixtures.Slot(CS.System.String)()
  for i = 1, harness.many(20000) do
    slot.field = 'key' .. i
    equal(slot.Shown, '"key' .. i .. '"')
    -- A freed string's address is soon given to another.
    if i % 1000 == 0 then collectgarbage() end
  end
end)

test('converting a number to a string leaves the table that holds it unchanged', function()
  local words = { 1, 2 }
  CS.Fixtures.Shelf().words = words
  equal(words[1], 1)
end)

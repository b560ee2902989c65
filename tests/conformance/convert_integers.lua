-- Lua values into C#'s integer types, char and IntPtr, and back.
local conversion = require 'conversion'
local System = CS.System

local function refuses_non_integers(integer, name)
  local expected = name .. ' expected'
  integer.refuses(1.5, expected, 'number 1.5', 'fraction')
  integer.refuses('10.5', expected, "string '10.5'")
  integer.refuses('abc', expected, "string 'abc'")
  integer.refuses('12abc', expected, 'string')
  integer.refuses('12\0', expected, 'string')
  integer.refuses('', expected, 'string')
  integer.refuses(0 / 0, expected)
  integer.refuses(math.huge, expected, 'range')
  integer.refuses(nil, expected, 'got nil')
  integer.refuses(true, expected, 'boolean')
  integer.refuses({}, expected, 'table')
  integer.refuses(print, expected, 'function')
  integer.refuses(CS.Fixtures.Unit(), expected, 'Unit')
end

for _, row in ipairs({
  { 'sbyte', System.SByte, -128, 127 },
  { 'byte', System.Byte, 0, 255 },
  { 'short', System.Int16, -32768, 32767 },
  { 'ushort', System.UInt16, 0, 65535 },
  { 'int', System.Int32, -2147483648, 2147483647 },
  { 'uint', System.UInt32, 0, 4294967295 },
}) do
  local name, class, least, most = table.unpack(row)
  local integer = conversion(name, class)
  for _, edge in ipairs({ least, most }) do
    integer.takes(edge, tostring(edge))
    integer.takes(edge + 0.0, tostring(edge))
    integer.takes(tostring(edge), tostring(edge))
    integer.gives(edge)
  end
  for _, beyond in ipairs({ least - 1, most + 1, 0x10000000000 }) do
    integer.refuses(beyond, name .. ' expected', 'number ' .. beyond, 'out of range')
    integer.refuses(beyond + 0.0, name .. ' expected', 'out of range')
    integer.refuses(tostring(beyond), name .. ' expected', 'out of range')
  end
  integer.takes('0x10', '16')
  integer.takes('12.0', '12')
  integer.gives(12.0, 12)
  refuses_non_integers(integer, name)
end

local long = conversion('long', System.Int64)
long.takes(math.maxinteger, '9223372036854775807')
long.takes(math.mininteger, '-9223372036854775808')
long.takes(-2.0 ^ 63, '-9223372036854775808')
long.takes('9007199254740993', '9007199254740993')
long.refuses(2.0 ^ 63, 'long expected', 'out of range')
long.refuses('9223372036854775808', 'long expected', 'out of range')
-- Lua reads this numeral as a float, which rounds into range.
long.refuses('-9223372036854775809', 'long expected')
long.gives(math.maxinteger)
long.gives(math.mininteger)
refuses_non_integers(long, 'long')

local ulong = conversion('ulong', System.UInt64)
ulong.takes(5, '5')
ulong.takes(-1, '18446744073709551615')
ulong.takes(math.mininteger, '9223372036854775808')
ulong.takes(2.0 ^ 63, '9223372036854775808')
ulong.takes('18446744073709551615', '18446744073709551615')
ulong.refuses(2.0 ^ 64, 'ulong expected', 'out of range')
ulong.gives(-1)
ulong.gives(math.maxinteger)
refuses_non_integers(ulong, 'ulong')

local char = conversion('char', System.Char)
char.takes(65, 'U+0041')
char.takes(65.0, 'U+0041')
char.takes(0xFFFF, 'U+FFFF')
char.takes('A', 'U+0041')
char.takes('7', 'U+0037')
char.takes('中', 'U+4E2D')
char.refuses(0x10000, 'char expected', 'out of range')
char.refuses(-1, 'char expected', 'out of range')
char.refuses('😀', 'char expected', 'string')
char.refuses('\xFF', 'char expected', 'string')
char.gives('A', 65)
refuses_non_integers(char, 'char')

local pointer = conversion('IntPtr', System.IntPtr)
pointer.takes(-4096, '-4096')
pointer.takes(4096.0, '4096')
pointer.takes('4096', '4096')
pointer.takes(0x10000000000, '1099511627776')
pointer.gives(System.IntPtr.Add(4000, 96))
pointer.refuses(1.5, 'fraction')
pointer.refuses('abc', "string 'abc'")
pointer.refuses(nil, 'got nil')

local address = conversion('UIntPtr', System.UIntPtr)
address.takes(0x10000000000, '1099511627776')
address.gives(System.UIntPtr.Add(4000, 96))
address.refuses(1.5, 'fraction')

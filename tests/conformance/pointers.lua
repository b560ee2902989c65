-- A pointer is opaque. Lua carries it from C# to C#, and makes one only when it says so.
local harness = require 'harness'
local test, equal, returns, fails = harness.test, harness.equal, harness.returns, harness.fails
local F, System = CS.Fixtures, CS.System
local P = F.Pointers

local function with_memory(name, body)
  test(name, function()
    local start = P.New(2)
    P.Write(start, 0, 0x107)
    P.Write(start, 1, 8)
    body(start)
    System.Runtime.InteropServices.Marshal.FreeHGlobal(start)
  end)
end

with_memory('a pointer goes back as it came', function(start)
  returns({ 'userdata', 0x107, 8 }, type(start), P.Read(start), P.Read(P.Next(start)))
end)

with_memory('pointers compare by address', function(start)
  returns({ true, false }, P.Next(start) == P.Next(start), P.Next(start) == start)
end)

with_memory('a field may be a pointer', function(start)
  local block = F.Block()
  block.start, block.length = start, 2
  returns({ 8, start, 0x107 }, P.Last(block), block.start, P.Last({ start = start, length = 1 }))
end)

with_memory('a function takes and returns a pointer', function(start)
  equal(P.ReadAfter(start, function(from) return P.Next(from) end), 8)
end)

with_memory('IntPtr and object take its address', function(start)
  equal(System.Runtime.InteropServices.Marshal.ReadInt32(start, 4), 8)
  equal(F.Text.TypeOf(start), 'IntPtr')
end)

with_memory('tidelock.box casts an address or a pointer', function(start)
  fails(function() P.FirstByte(start) end, 'byte* expected', 'int*')
  equal(P.FirstByte(tidelock.box(System['Byte*'], start)), 7)
  returns({ true, true }, P.IsNull(tidelock.box(System['Void*'], 0)), P.IsNull())
end)

with_memory('nothing else becomes a pointer', function(start)
  for _, value in ipairs({ 4096, '4096', {}, true }) do
    fails(function() P.Read(value) end, 'Pointers.Read', 'int* expected')
  end
  fails(function() P.Read(nil) end, 'int* expected', 'nil')
  returns({ 'number', 'pointer' }, P.Pick(4096), P.Pick(start))
end)

test('a pointer is no type argument', function()
  fails(function() System.Collections.Generic.List(System['Int32*']) end, 'cannot take', 'pointer')
end)

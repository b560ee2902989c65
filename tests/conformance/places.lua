-- Where memory stays put, the core reads and writes it without the host. The results must not differ.
local harness = require 'harness'
local test, equal, fails = harness.test, harness.equal, harness.fails
local F = CS.Fixtures

test('C# sees what Lua wrote, and no neighbour changes', function()
  for _, gauge in ipairs({ F.Gauge(), F.FullGauge(), F.Gauge() }) do
    equal(gauge.tiny, -1)
    equal(gauge.small, 65535)
    gauge.flag, gauge.tiny, gauge.Automatic = true, -128, 5
    harness.collect()
    equal(gauge:Describe(), '-128 True 65535 -9223372036854775808 5')
    equal(gauge.wide, math.mininteger)
    fails(function() gauge.tiny = 128 end, 'Gauge.tiny')
  end
end)

test('an accessor that does more still runs', function()
  for _ = 1, 3 do
    local gauge = F.FullGauge()
    gauge.Clamped = 50
    equal(gauge.Clamped, 10)
    equal(gauge.Widened, 10)
    equal(gauge.Overridden, 100)
    equal(gauge.extra, 0.5)
  end
end)

test('each generic type has statics of its own, initialised before use', function()
  local first, second = F.Tally(F.Gauge), F.Tally(F.FullGauge)
  for i = 1, 3 do
    first.count, first.Rate = -i, i
    equal(second.count, 7)
  end
  harness.collect()
  equal(first.Describe(), '-3 3')
  equal(second.Describe(), '7 0.25')
end)

test("a static property runs its own class's initialiser, though its field is inherited", function()
  equal(F.LoudSettings.Volume, 11)
end)

test('a static whose initialiser throws is an error each time', function()
  for _ = 1, 3 do fails(function() return F.NeverReady.value end, 'no settings') end
end)

test('an array keeps its bounds', function()
  local numbers = CS.System.Array.CreateInstance(typeof(CS.System.Int16), 3)
  local function read(index) return numbers[index] end
  local function write(index) numbers[index] = -index end
  for index = 0, 2 do write(index) end
  equal(read(2), -2)
  equal(numbers:GetValue(1), -1)
  for _, index in ipairs({ 3, -1 }) do
    fails(function() read(index) end, 'IndexOutOfRange')
    fails(function() write(index) end, 'IndexOutOfRange')
  end
  fails(function() read(0x100000000) end, 'int')
end)

test('a released object has no fields left', function()
  local gauge = F.Gauge()
  local function read() return gauge.small end
  local function write() gauge.small = 1 end
  for _ = 1, 3 do write() equal(read(), 1) end
  xlua.release(gauge)
  fails(read, 'Gauge')
  fails(write, 'Gauge')
end)

-- Woven code fills and reads frames of its own.
local harness = require 'harness'
local test, equal, returns = harness.test, harness.equal, harness.returns
local W = CS.Woven

local function point(x, y)
  return x .. ',' .. y
end

test('each kind of value reaches a patch and the original, and comes back', function()
  local object = W.Calc()
  local samples = {
    Bool = { true, false }, SByte = { -128, 127 }, Byte = { 255 }, Short = { -32768 }, UShort = { 65535 },
    Int = { -2147483648, 2147483647 }, UInt = { 4294967295 }, Long = { math.mininteger }, ULong = { -1 },
    Char = { 65535 }, Float = { -0.5 }, Double = { 0.1 }, String = { 'h\0é' }, Bytes = { '\255\0' },
    Object = { 1, 0.5, 'a', object }, Enum = { W.Mood.Angry }, Nullable = { -3 }, Table = { {} },
    Decimal = { W.Echo.Decimal(1.25) },
  }
  for name, values in pairs(samples) do
    local seen
    tidelock.hotfix(W.Echo, name, function(original, value)
      seen = value
      return original(value)
    end)
    for _, value in ipairs(values) do
      equal(W.Echo[name](value), value)
      equal(seen, value)
    end
  end
  returns({ n = 3 }, W.Echo.Nullable(nil), W.Echo.String(nil), W.Echo.Object(nil))
end)

test('a table becomes the result', function()
  xlua.hotfix(W.Echo, {
    Struct = function() return { X = 1, Y = 2 } end,
    Boxed = function() return { Name = 'n' } end,
    List = function() return { 4, 5 } end,
  })
  returns({ 2, 'n', 5 }, W.Echo.Struct(W.Point()).Y, W.Echo.Boxed(W.Named()).Name, W.Echo.List(nil)[1])
end)

test('arguments of many sizes keep their places', function()
  xlua.hotfix(W.Echo, 'Many', function(a, b, c, d, e, f, g, h)
    equal(f, W.Mood.Angry)
    return table.concat({ a, b, point(c.X, c.Y), tostring(d), e, g.Name, h }, ' ')
  end)
  equal(W.Echo.Many(1, 'b', W.Point(3, 4), 5, 6.5, W.Mood.Angry, { Name = 'g' }, 8), '1 b 3,4 5 6.5 g 8')
end)

test('spans are passed as copies, and writes come back', function()
  xlua.hotfix(W.Spans, 'Use', function(numbers, text, bytes, reals)
    numbers[1] = 20
    return text .. bytes .. reals[0] .. ' '
  end)
  equal(W.Spans.Fill(), 'abcAB0.5 1,20,3')
end)

test("a patch's changes to a struct last", function()
  xlua.hotfix(W.Point, {
    Move = function(self, by) self.X = self.X + by end,
    Step = function(self, count)
      self.X = 50
      return 1, count + 1
    end,
  })
  equal(W.StructCalls.Move(W.Point(1, 2), 10).X, 11)
  equal(W.StructCalls.Step(W.Point(), 7), '1 8 50')
  xlua.hotfix(W.Named, 'Rename', function(self, name) self.Name = name:upper() end)
  equal(W.StructCalls.Rename('ada'), 'ADA')
end)

test("so do the original's, and a constructor's", function()
  tidelock.hotfix(W.Point, 'Move', function(original, self, by) original(self, -by) end)
  tidelock.hotfix(W.Named, 'Rename', function(original, self, name) original(self, name .. '!') end)
  xlua.hotfix(W.Point, '.ctor', function(self, x) self.Y = x * 100 end)
  local moved = W.StructCalls.Move(W.Point(1, 2), 10)
  equal(point(moved.X, moved.Y), '11,100')
  equal(W.StructCalls.Rename('ada'), 'ada!')
end)

test('a readonly method changes only its copy', function()
  xlua.hotfix(W.Point, 'Peek', function(self)
    self.X = 9
    return self.X
  end)
  equal(W.StructCalls.Peek(W.Point(1, 2)), '9 1')
end)

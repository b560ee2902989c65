local harness = require 'harness'
local test, equal, fails = harness.test, harness.equal, harness.fails
local util = require 'xlua.util'
local W = CS.Woven

test('a generator stands for a coroutine of the engine', function()
  xlua.hotfix(W.Waves, 'Start', function(self)
    return util.cs_generator(function()
      coroutine.yield(self.Size)
      coroutine.yield(nil)
      coroutine.yield('done')
    end)
  end)
  equal(W.Waves():RunStart(), '2 null done ')
end)

test('each enumeration of a generator starts afresh, and may use the original', function()
  tidelock.hotfix(W.Waves, 'Count', function(original, self, from)
    return util.cs_generator(function()
      for _, number in pairs(original(self, from)) do
        coroutine.yield(number * 2)
      end
    end)
  end)
  equal(W.Waves():Pairs(), '22 24 42 44')
end)

test("a patch may return the original's result, or a list", function()
  tidelock.hotfix(W.Waves, 'Count', function(original, self) return original(self, 5) end)
  equal(W.Waves():Pairs(), '55 56 65 66')
  xlua.hotfix(W.Waves, 'Count', function() return { 7 } end)
  equal(W.Waves():Pairs(), '77')
end)

test('an element of the wrong type is an error', function()
  xlua.hotfix(W.Waves, 'Count', function() return util.cs_generator(coroutine.yield, 'text') end)
  fails(function() W.Waves():Pairs() end, "int expected, got string 'text'")
end)

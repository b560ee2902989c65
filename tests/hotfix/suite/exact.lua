-- What a patch passes on unchanged arrives as the very thing, though Lua has only a likeness of it.
-- luacheck: read globals luaenv
local harness = require 'harness'
local util = require 'xlua.util'
local test, equal = harness.test, harness.equal
local Exact, Calls = CS.Woven.Exact, CS.Woven.ExactCalls

local NAMES = { 'Name', 'Pick', 'Spread', 'Exchange', 'Recurse', 'SumOf' }

local function check_all()
  equal(Calls.Fill(false), '200,0,0')
  equal(Calls.Fill(true), '200,0,0')
  equal(Calls.Names(), 'Int32 7,Single NaN,Char c,Int64 7,Byte[] System.Byte[],Byte')
  equal(Calls.Picked(), 'Int32,Single,Char,Int64,Byte[]')
  equal(Calls.Spread(), 'a Int32,Single,String written none')
  equal(Calls.Exchange(), 'True Int16 2 Int32')
  equal(Calls.Recurse(), '0,1')
  equal(Calls.SumOf(), 3)
  equal(Calls.Advance(), 4)
end

test('a patch that passes all on to `original` changes nothing', function()
  check_all()
  for _, name in ipairs({ 'Fill', 'Generic', 'Advance', table.unpack(NAMES) }) do
    tidelock.hotfix(Exact, name, function(original, ...)
      collectgarbage()
      return original(...)
    end)
  end
  check_all()
end)

test('nor does one from hotfix_ex', function()
  for _, name in ipairs(NAMES) do
    util.hotfix_ex(Exact, name, function(...)
      collectgarbage()
      return Exact[name](...)
    end)
  end
  util.hotfix_ex(Exact, 'Fill', function(self, ...) self:Fill(...) end)
  check_all()
end)

test('the original may run again on a buffer that it has written to', function()
  tidelock.hotfix(Exact, 'Fill', function(original, self, buffer)
    original(self, buffer, 1)
    original(self, buffer, 2)
  end)
  equal(Calls.Fill(false), '0,200,200')
end)

test('what a patch changes arrives changed', function()
  tidelock.hotfix(Exact, 'Fill', function(original, self, buffer) original(self, buffer .. 'x', 3) end)
  equal(Calls.Fill(false), '0,0,0')
  tidelock.hotfix(Exact, 'SumOf', function(original, point)
    point.X = 10
    return original(point)
  end)
  equal(Calls.SumOf(), 12)
  tidelock.hotfix(Exact, 'Advance', function(original, items) return items:MoveNext() and original(items) end)
  equal(Calls.Advance(), 5)
  tidelock.hotfix(Exact, 'Spread', function(original, label) return original(label, 2) end)
  equal(Calls.Spread(), 'a Int64 1 noneInt64')
end)

test('an error in such a call reaches the caller', function()
  tidelock.hotfix(Exact, 'Fill', function() error('from the patch') end)
  local _, problem = pcall(Calls.Fill, false)
  harness.contains(problem, 'from the patch')
end)

test('patches that wait keep their own buffers', function()
  tidelock.hotfix(Exact, 'FillLater', function(original, ...)
    tidelock.wait_frames(1)
    return original(...)
  end)
  Calls.Start(0)
  Calls.Start(1)
  luaenv:Tick()
  equal(Calls.Filled(), '1,2')
end)

test('a call that C# makes during hotfix_ex keeps its own arguments, however alike they look', function()
  local inner = {}
  util.hotfix_ex(Exact, 'Name', function(value)
    inner.name = Calls.NameOfLong()
    return Exact.Name(value)
  end)
  equal(Calls.NameOfInt(), 'Int32 7')
  equal(inner.name, 'Int64 7')

  util.hotfix_ex(Exact, 'Fill', function(self, buffer)
    inner.filled = Calls.Fill(false)
    self:Fill(buffer, 2)
  end)
  for _, is_child in ipairs({ false, true }) do
    equal(Calls.Fill(is_child), '0,0,200')
    equal(inner.filled, '200,0,0')
  end
end)

test('so does one that the body or another overload makes', function()
  local inner
  util.hotfix_ex(Exact, 'Recurse', function() inner = Calls.Recurse() end)
  equal(Calls.Recurse(), '0,0')
  equal(inner, '0,1')

  util.hotfix_ex(Exact, 'Mark', function(buffer)
    Exact.Mark(1)
    Exact.Mark(buffer)
  end)
  equal(Calls.Mark(), 1)
end)

test('hotfix_ex passes a buffer on after a wait, an error, and a start or stop of the profiler', function()
  util.hotfix_ex(Exact, 'FillLater', function(...)
    tidelock.wait_frames(1)
    return Exact.FillLater(...)
  end)
  Calls.Start(0)
  Calls.Start(1)
  local steps = { error, collectgarbage }
  if tidelock.engine == 'lua54' then steps = { error, tidelock.profile_start, tidelock.profile_stop } end
  for _, step in ipairs(steps) do
    util.hotfix_ex(Exact, 'Mark', function(buffer)
      step()
      Exact.Mark(buffer)
    end)
    equal(select(2, pcall(Calls.Mark)) == 1, step ~= error)
  end
  collectgarbage()
  luaenv:Tick()
  equal(Calls.Filled(), '1,2')
end)

test('a patch that is entered again gives each caller its own result', function()
  local depth, inner = 0, nil
  tidelock.hotfix(Exact, 'Same', function(original, buffer)
    local result = original(buffer)
    depth = depth + 1
    if depth == 1 then inner = Calls.GetsItsOwnBuffer() end
    return result
  end)
  equal(Calls.GetsItsOwnBuffer(), true)
  equal(inner, true)
end)

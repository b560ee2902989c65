-- Subscribing to events.
local harness = require 'harness'
local test, equal, returns, fails = harness.test, harness.equal, harness.returns, harness.fails
local F = CS.Fixtures

local function recorder()
  local heard = {}
  return heard, function(text) table.insert(heard, text) end
end

test('a function is added and removed', function()
  local bell, heard, listener = F.Bell(), recorder()
  bell:Rung('+', listener)
  bell:Ring('a')
  bell:Rung('-', listener)
  bell:Ring('b')
  equal(table.concat(heard), 'a')
  equal(bell.IsSilent, true)
end)

test('add, remove and add, with collections between, fires once', function()
  local bell, heard, listener = F.Bell(), recorder()
  for _, sign in ipairs({ '+', '-', '+' }) do
    bell:Rung(sign, listener)
    harness.collect()
  end
  bell:Ring('a')
  equal(table.concat(heard), 'a')
end)

test('listeners run in order, as often as they were added', function()
  local bell, heard, listener = F.Bell(), recorder()
  bell:Rung('+', listener)
  bell:Rung('+', function(text) listener(text:upper()) end)
  bell:Rung('+', listener)
  bell:Ring('a')
  bell:Rung('-', listener)
  bell:Ring('b')
  equal(table.concat(heard), 'aAabB')
end)

test('a listener removes itself while it runs', function()
  local bell, calls = F.Bell(), 0
  local function once()
    calls = calls + 1
    bell:Rung('-', once)
    harness.collect()
  end
  bell:Rung('+', once)
  bell:Ring('a')
  bell:Ring('b')
  equal(calls, 1)
end)

harness.test_once('static events', function()
  local heard, listener = recorder()
  F.Bell.Announced('+', listener)
  F.Bell.Announce('a')
  F.Bell.Announced('-', listener)
  F.Bell.Announce('b')
  equal(table.concat(heard), 'a')
end)

test('an inherited event passes its sender', function()
  local bell, got = F.DoorBell(), nil
  bell:Polished('+', function(sender) got = sender end)
  bell:Polish()
  equal(got, bell)
end)

test('custom accessors run', function()
  local bell = F.Bell()
  bell:Counted('+', print)
  bell:Counted('+', print)
  bell:Counted('-', print)
  returns({ 2, 1 }, bell.adds, bell.removes)
end)

test('a C# delegate is a listener too', function()
  local bell, delegates = F.Bell(), F.Delegates()
  bell:Rung('+', delegates:Logger('>'))
  bell:Ring('a')
  equal(F.Text.Of(delegates.log), '[">a"]')
end)

test('a wrong sign or listener is refused', function()
  local bell = F.Bell()
  fails(function() bell:Rung('add', print) end, 'Bell.Rung', "'+'", "'-'")
  fails(function() bell:Rung('+', 5) end, 'Bell.Rung', 'number')
  equal(bell.IsSilent, true)
end)

-- Any thread may call in, and environments run in parallel.
local engine = require 'engine'
local harness = require 'harness'
local test, equal = harness.test, harness.equal
local Threads = CS.Fixtures.Threads

test('two threads call one function, and no call is lost', function()
  equal(Threads.CountCalls(2, 100000), 200000)
end)

test('a second thread may arrive at any moment', function()
  for _ = 1, 50 do equal(Threads.CountCalls(2, 500), 1000) end
end)

test('threads share one environment for every kind of call', function()
  equal(Threads.MixCalls(4, 200), 800)
end)

test('threads open, use and close their own environments', function()
  equal(Threads.MixCallsApart(8, 10), 80)
end)

test('environments do not wait for each other', function()
  equal(Threads.MeetInside(8), 8)
end)

test('Dispose while others are calling ends each of them with an exception', function()
  for _ = 1, 10 do equal(Threads.DisposeWhileCalled(2), 2) end
end)

test('a deadlock ends in an exception that says so', function()
  harness.contains(Threads.Deadlock().Message, 'LockTimeout', 'deadlock')
end)

engine.needs 'time limits' ('each environment has its own time limit', function()
  equal(Threads.StopLoops(4), 4)
end)

-- Any thread may call in, and environments run in parallel.
local engine = require 'engine'
local harness = require 'harness'
local test, equal, many = harness.test, harness.equal, harness.many
local Threads = CS.Fixtures.Threads

test('two threads call one function, and no call is lost', function()
  equal(Threads.CountCalls(2, many(100000)), 2 * many(100000))
end)

test('a second thread may arrive at any moment', function()
  for _ = 1, many(50, 1) do equal(Threads.CountCalls(2, 500), 1000) end
end)

test('threads share one environment for every kind of call', function()
  equal(Threads.MixCalls(4, many(200, 2)), 4 * many(200, 2))
end)

test('threads open, use and close their own environments', function()
  equal(Threads.MixCallsApart(many(8, 2), many(10, 1)), many(8, 2) * many(10, 1))
end)

test('environments do not wait for each other', function()
  equal(Threads.MeetInside(many(8, 2)), many(8, 2))
end)

test('Dispose while others are calling ends each of them with an exception', function()
  for _ = 1, many(10, 1) do equal(Threads.DisposeWhileCalled(2), 2) end
end)

test('a deadlock ends in an exception that says so', function()
  harness.contains(Threads.Deadlock().Message, 'LockTimeout', 'deadlock')
end)

engine.needs 'time limits' ('each environment has its own time limit', function()
  equal(Threads.StopLoops(many(4, 2)), many(4, 2))
end)

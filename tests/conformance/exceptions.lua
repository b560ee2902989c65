-- Errors and exceptions that pass from one language to the other.
local harness = require 'harness'
local test, equal, returns, fails = harness.test, harness.equal, harness.returns, harness.fails
local contains, lacks, in_order = harness.contains, harness.lacks, harness.in_order
local F = CS.Fixtures
local Faults = F.Faults

test('an exception is a Lua error with its type, message and C# frames', function()
  local message = fails(function() Faults():Throw('boom') end)
  in_order(message, 'exceptions.lua:', ': System.InvalidOperationException: boom', 'Throw')
  lacks(message, 'TargetInvocationException')
end)

test('accessors and constructors throw too', function()
  local faults = Faults()
  fails(function() local _ = faults.Fragile end, 'System.NotSupportedException: no reading')
  fails(function() faults.Fragile = 1 end, 'System.NotSupportedException: no writing')
  fails(function() Faults('unborn') end, 'System.InvalidOperationException: unborn')
end)

test('a null dereference is an ordinary error', function()
  fails(function() Faults.HpOf(nil) end, 'System.NullReferenceException')
end)

test('a message is never read as a format', function()
  fails(function() Faults():Throw('100%s %d {0} 中') end, '100%s %d {0} 中')
end)

test('an exception that cannot describe itself is still an error', function()
  fails(function() Faults():ThrowUnprintable() end, 'UnprintableException')
end)

test('a Lua error reaches C# as a LuaException', function()
  local exception = Faults.Catch(function() error('from Lua') end)
  equal(exception:GetType().Name, 'LuaException')
  in_order(exception.Message, 'exceptions.lua:', 'from Lua')
  equal(exception.InnerException, nil)
end)

test('finally blocks run at every level', function()
  local faults = Faults()
  fails(function()
    faults:Guard(function()
      faults:Guard(function() error('deep') end)
    end)
  end, 'deep')
  equal(faults.finallyBlocks, 2)
  fails(function() faults:Guard(function() F.Unit.Max('abc', 1) end) end, 'int expected')
  equal(faults.finallyBlocks, 3)
end)

test('a table passed to error keeps its identity through C#', function()
  local problem = { code = 7 }
  local function raise() error(problem) end
  equal(Faults.Catch(raise).Value, problem)
  returns({ false, problem }, pcall(function() Faults():Guard(raise) end))
end)

test('the original exception survives nested calls', function()
  local faults = Faults()
  local exception = Faults.Catch(function()
    faults:Guard(function() faults:Throw('boom') end)
  end)
  equal(exception.InnerException, faults.thrown)
end)

test('the original exception and both stacks survive pcall and a coroutine', function()
  local faults = Faults()
  local exception = Faults.Catch(function()
    coroutine.wrap(function()
      local _, message = pcall(function() faults:Throw('boom') end)
      error(message)
    end)()
  end)
  equal(exception.InnerException, faults.thrown)
  contains(exception.Message, 'boom', 'Throw', 'exceptions.lua:')
end)

test('a handled exception does not cling to a later error', function()
  local exception = Faults.Catch(function()
    pcall(function() Faults():Throw('handled') end)
    error('unrelated')
  end)
  equal(exception.InnerException, nil)
  lacks(exception.Message, 'handled')
end)

test('one trace has the frames of both languages in order', function()
  local faults = Faults()
  local inner = load('local faults = ...\nfaults:Throw("boom")', '@inner.lua')
  local outer = load('local faults, f = ...\nfaults:Guard(function() f(faults) end)\nreturn', '@outer.lua')
  local trace = Faults.Catch(function() outer(faults, inner) end).Message
  in_order(trace, 'boom', 'Throw', 'inner.lua:2', 'outer.lua:2', 'Guard', 'outer.lua:2', 'exceptions.lua:')
end)

test('xpcall sees the stack of the failing call', function()
  local script = load('local faults = ...\nfaults:Throw("boom")', '@script.lua')
  local _, trace = xpcall(script, debug.traceback, Faults())
  in_order(trace, 'boom', 'stack traceback', 'script.lua:2')
end)

test('a thousand errors leave the environment usable', function()
  local faults, turns = Faults(), harness.many(500)
  for _ = 1, turns do
    pcall(faults.Throw, faults, 'boom')
    pcall(faults.Guard, faults, error)
  end
  equal(faults.finallyBlocks, turns)
  equal(F.Delegates.Apply(F.Unit.Max, 1, 2), 2)
end)

-- LuaOptions.TimeLimit. Each script here would run for ever, or for days, without it.
-- Needs: time limits
local harness = require 'harness'
local test, equal, contains = harness.test, harness.equal, harness.contains
local Mods = CS.Fixtures.Mods

local LIMIT = 20

local function stops(name, code)
  test('it stops ' .. name, function()
    local mod <close> = Mods.WithTimeLimit(LIMIT)
    local failure = Mods.FailureOf(mod, 'function spin() while true do end end ' .. code .. ' escaped = true')
    contains(failure.Message, 'the time limit of 20 ms was exceeded')
    equal(failure.InnerException:GetType().Name, 'TimeoutException')
    equal(Mods.Global(mod, 'escaped'), nil)
  end)
end

stops('a while loop', 'while true do end')
stops('a repeat loop', 'local x = 1 repeat until x == 2')
stops('a goto', 'do ::again:: goto again end')
stops('an integer for', 'for _ = 1, math.maxinteger do end')
stops('a float for', 'for _ = 1.0, math.huge do end')
stops('a generic for over a C function', 'for _ in type, 1 do end')
stops('tail calls', 'local function f(...) return f(...) end f()')
stops('recursion with no jump', 'local f = {[0] = type} for i = 1, 99 do f[i] = function() ' ..
  'f[i - 1](1) f[i - 1](1) end end f[99]()')

stops('a loop of pcalls', 'while true do pcall(spin) end')
stops('the code after a pcall', 'pcall(spin)')
stops('a pcall that is returned', 'do return pcall(spin) end')
stops('an xpcall handler', 'xpcall(error, spin)')
stops('an xpcall handler of the limit itself', 'while true do xpcall(spin, spin) end')
stops('a coroutine', 'coroutine.resume(coroutine.create(spin))')
stops('a pcall in a coroutine', 'coroutine.wrap(function() while true do pcall(spin) end end)()')
stops('coroutines that take turns', 'local step = coroutine.wrap(function() while true do ' ..
  'coroutine.yield() end end) while true do step() end')
stops('__close', 'do local _ <close> = setmetatable({}, {__close = spin}) end')
stops('__close on the way out', 'local _ <close> = setmetatable({}, {__close = spin}) spin()')
stops('__close of a coroutine', 'local co = coroutine.create(function() local _ <close> = ' ..
  'setmetatable({}, {__close = spin}) coroutine.yield() end) coroutine.resume(co) coroutine.close(co)')
stops('__gc', 'setmetatable({}, {__gc = spin}) collectgarbage()')
stops('a debug hook', 'debug.sethook(function() debug.sethook() spin() end, "", 1) local _ = 1')
stops('a reader for load', 'load(spin)')
stops('a reader that is a C# method', 'load(CS.Fixtures.Delays.Space)')
stops('a callback whose error C# swallows', 'while true do CS.Fixtures.Delays.Swallow(spin) end')
stops('a script once its slow C# call returns', 'for _ = 1, 1e9 do CS.Fixtures.Delays.Sleep(30) end')

stops('a pattern that backtracks', 'string.find(("a"):rep(99), ("a*"):rep(20) .. "b")')
stops('a lazy pattern', 'string.match(("a"):rep(99), ("a-"):rep(20) .. "b")')
stops('gmatch', 'string.gmatch(("a"):rep(99), ("a*"):rep(20) .. "b")()')
stops('gsub, as a method', 'local _ = ("a"):rep(99):gsub(("a*"):rep(20) .. "b", "")')
stops('a long set', 'string.find(("a"):rep(1e6), "[" .. ("b"):rep(1e6) .. "a]*c")')
stops('a balanced match', 'string.find(("("):rep(4e6), "%b()")')
stops('a frontier', 'string.find(("a"):rep(1e6), "%f[" .. ("b"):rep(1e6) .. "]")')
stops('a plain search', 'string.find(("a"):rep(8e6), ("a"):rep(4e6) .. "b", 1, true)')
stops('a long replacement', 'string.gsub(("a"):rep(1e6), "", ("%0"):rep(1e6))')
stops('table.move', 'table.move({}, 1, 1 << 62, 1)')
stops('table.insert', 'table.insert(setmetatable({}, {__len = function() return 1 << 62 end}), 1, 0)')
stops('table.remove', 'table.remove(setmetatable({}, {__len = function() return 1 << 62 end}), 1)')
stops('table.sort', 'table.sort(setmetatable({}, {__len = function() return 1 << 30 end, __index = type, ' ..
  '__newindex = type}))')
stops('choosing an overload for an endless table',
  'CS.Fixtures.Delays.Count(setmetatable({}, {__len = function() return 1 << 62 end}))')

test('it stops a function that C# calls as a delegate', function()
  local mod <close> = Mods.WithTimeLimit(200)
  contains(Mods.FailureOfDelegate(mod, 'while true do end').Message, 'time limit')
end)

test('repeating nothing takes no time', function()
  local mod <close> = Mods.WithTimeLimit(60000)
  equal(mod:DoString('return string.rep("", math.maxinteger)')[0], '')
  equal(mod:DoString('return string.rep("", 3, ",") .. string.rep("ab", 2)')[0], ',,abab')
end)

test('the error blames the loop, not a handler on the way out', function()
  local mod <close> = Mods.WithTimeLimit(200)
  local failure = Mods.FailureOf(mod, [[
    local _ <close> = setmetatable({}, { __close = function() end })
    pcall(function()
      while true do end
    end)]])
  contains(failure.Message, 'mod:3: the time limit')
end)

test('the next call starts afresh, and a hook is still there', function()
  local mod <close> = Mods.WithTimeLimit(200)
  contains(Mods.FailureOf(mod, [[
    lines = 0
    function count() lines = lines + 1 end
    debug.sethook(count, 'l')
    while true do end]]).Message, 'time limit')
  equal(mod:DoString('local before = lines \n return debug.gethook() == count and lines > before')[0], true)
  equal(Mods.FailureOf(mod, 'error("plain")').InnerException, nil)
end)

test('there is no standing hook', function()
  local mod <close> = Mods.WithTimeLimit(60000)
  equal(mod:DoString('return debug.gethook()')[0], nil)
end)

test('time between calls does not count', function()
  local mod <close> = Mods.WithTimeLimit(200)
  mod:DoString('total = 0')
  CS.Fixtures.Delays.Sleep(300)
  equal(mod:DoString('for i = 1, 100 do total = total + i end return total')[0], 5050)
end)

test('a finalizer cannot hold up Dispose', function()
  local mod = Mods.WithTimeLimit(200)
  mod:DoString('kept = setmetatable({}, { __gc = function() while true do end end })')
  mod:Dispose()
  harness.fails(function() mod:DoString('') end, 'ObjectDisposedException')
end)

-- Needs: time limits
-- Time is sampled, so these wait for samples and never measure a duration.
local harness = require 'harness'
local test, equal, contains, fails = harness.test, harness.equal, harness.contains, harness.fails
local F = CS.Fixtures

-- Profiles ever more rounds of `work`, until the text has `wanted`.
local function profile_until(wanted, work)
  for doublings = 0, 24 do
    tidelock.profile_start()
    for _ = 1, 2 ^ doublings do work() end
    local text, json = tidelock.profile_stop()
    if text:find(wanted) then return text, json end
  end
  error('no sample of ' .. wanted)
end

local function line_here() return debug.getinfo(2, 'l').currentline end

local function stacks_of(json)
  local names, stacks = {}, {}
  for name in json:match('"frames":(.*)"profiles"'):gmatch('"name":"(.-)"}') do names[#names + 1] = name end
  for stack in json:match('"samples":(.-)"weights"'):gmatch('%[([%d,]+)%]') do
    stacks[#stacks + 1] = stack:gsub('%d+', function(index) return names[index + 1] end)
  end
  return table.concat(stacks, '\n')
end

test('crossings are counted exactly, by member', function()
  pcall(tidelock.profile_stop) -- A test that ran out of memory may have left it on.
  local unit = F.Unit()
  tidelock.profile_start()
  for _ = 1, 1234 do unit:Rank() end
  local text, json = tidelock.profile_stop()
  contains(text, '1234 crossings to C#', '1234  C# Unit.Rank')
  contains(json, '"weights":[1234]')
end)

harness.test_large('code that was running before the start is sampled too', function()
  local line, text
  for doublings = 10, 34 do
    tidelock.profile_start()
    line = line_here(); for _ = 1, 2 ^ doublings do end
    text = tidelock.profile_stop()
    if text:find('profiler.lua:' .. line .. '%f[%D]') then break end
  end
  contains(text, 'profiler.lua:' .. line)
end)

harness.test_large('a stack runs through coroutines, C# and its callbacks', function()
  local function spin() for _ = 1, 1000 do end end
  local list = CS.System.Collections.Generic.List(CS.System.Int32)({ 1 })
  local function outer() list:ForEach(function() spin() end) end
  local step = coroutine.wrap(function() while true do outer() coroutine.yield() end end)
  local _, json = profile_until('spin %(', step)
  harness.in_order(stacks_of(json):match('[^\n]*spin[^\n]*'),
    '(coroutine)', 'outer (', 'C# List<int>.ForEach', 'spin (')
end)

harness.test_large('memory is charged to the line that allocates', function()
  local line = line_here() + 4
  local text = profile_until('line that allocates.*profiler', function()
    local sum = 0
    for i = 1, 20000 do
      local made = { i, i, i, i }
      sum = sum + #made
    end
  end)
  equal(tonumber(text:match('line that allocates\n[^\n]*:(%d+)')), line)
end)

harness.test_large('any chunk name stays text', function()
  local _, json = profile_until('odd', assert(load('for _ = 1, 1000 do end', '@"odd\\\n\xFF')))
  contains(json, '\\"odd\\\\ ?')
end)

test('it can stop under a call to C#, and start again', function()
  pcall(tidelock.profile_stop) -- A test that ran out of memory may have left it on.
  local list = CS.System.Collections.Generic.List(CS.System.Int32)({ 1 })
  fails(function() tidelock.profile_stop() end, 'not running')
  tidelock.profile_start()
  fails(function() tidelock.profile_start() end, 'already running')
  list:ForEach(function() contains(tidelock.profile_stop(), 'ForEach'); tidelock.profile_start() end)
  contains(tidelock.profile_stop(), ' 0 crossings')
end)

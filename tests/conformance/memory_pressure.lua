-- Memory follows what is in use: large objects do not pile up, and tables shrink after a peak.
local engine = require 'engine'
local harness = require 'harness'
local equal = harness.equal
local F = CS.Fixtures

local MEGABYTE = 1024 * 1024

for _, mode in ipairs(engine.modes) do
  harness.test_large('large objects do not pile up behind a quiet Lua heap: ' .. mode, function()
    local previous, census = engine.set_mode(mode), F.Census()
    local function ignore() end
    for _ = 1, harness.many(600) do census:PassLargeObject(ignore, MEGABYTE) end
    F.Heap.Collect()
    equal(math.max(census.Survivors, 150), 150)
    engine.set_mode(previous)
  end)
end

harness.test_large('objects and callbacks that outlast a peak stay themselves', function()
  local options = CS.Tidelock.LuaOptions()
  options.Engine = F.Mods.Engine
  local env = harness.own(CS.Tidelock.LuaEnv(options))
  env:DoString('peak = ' .. harness.many(20000))
  env:DoString([[
    function open(count)
      local doors = {}
      for i = 1, count do
        doors[i] = CS.Fixtures.Door()
        doors[i].Opened = function() opened = i end
        doors[i].next, doors[i].Uses = doors[i], i
      end
      return doors
    end
    function check(doors)
      for i, door in pairs(doors) do
        door:Open()
        assert(opened == i and door.Uses == i and rawequal(door.next, door))
      end
    end
    check(open(1))]])
  env:FullGc()
  local baseline = env.MemoryBytes
  env:DoString('local doors = open(peak); few = { [7] = doors[7], [peak] = doors[peak] }')
  env:CollectCycles()
  F.Heap.Collect()
  env:FullGc()
  equal(math.max(env.MemoryBytes - baseline, 20000), 20000)
  env:DoString('check(few); check(open(peak + 100)); check(few)')
end)

-- Each makes `count` of something live at once, and then lets go of them all.
local PEAKS = {
  ['handlers that are given twice'] = [[
    local units = {}
    for i = 1, count do
      local function hurt() return i end
      units[i] = CS.Fixtures.Unit()
      units[i]:Damaged('+', hurt)
      units[i]:Damaged('+', hurt)
    end]],
  timers = 'for _ = 1, count do tidelock.after_frames(1, os.clock) end',
  waits = 'for _ = 1, count do coroutine.wrap(function() tidelock.wait_frames(1) end)() end',
  awaits = [[
    local all = {}
    for i = 1, count do
      all[i] = CS.Fixtures.Pooled()
      coroutine.wrap(function() tidelock.await(all[i]) end)()
    end
    for _, awaited in ipairs(all) do awaited:Complete() end]],
  ['values of an enum'] = [[
    local all = {}
    for i = 1, count do all[i] = CS.System.DayOfWeek.__CastFrom(i) end]],
  ['unknown names'] = 'local all = {}; for i = 1, count do all[i] = CS["Unknown" .. i] end',
}

-- Several times, since all but the default engine shrink the table of strings by halves.
local function collect(env)
  for _ = 1, 5 do env:DoString('collectgarbage()') end
end

local SHRINKERS = {
  FullGc = function(env) env:FullGc() end,
  ticks = function(env) for _ = 1, 2048 do env:Tick() end end,
}

for what, code in pairs(PEAKS) do
  for how, shrink in pairs(SHRINKERS) do
    harness.test_large(('the room for a peak of %s is given back by %s'):format(what, how), function()
      local env = harness.own(F.EngineObject.NewEnv())
      local function bytes_after(count)
        env:DoString(('local count = %d; %s'):format(count, code))
        env:Tick()
        env:Tick()
        for _ = 1, 2 do
          env:DoString('collectgarbage()')
          env:Tick()
          F.Heap.Collect()
        end
        shrink(env)
        collect(env)
        return env.MemoryBytes
      end
      -- The last 1,024 unknown names are kept on purpose, so both counts leave as many.
      local baseline = bytes_after(what == 'unknown names' and 1124 or 100)
      equal(math.max(bytes_after(16 * 1024) - baseline, 64 * 1024), 64 * 1024)
    end)
  end
end

harness.test('what outlasts a peak is still found, and still held weakly', function()
  local env = harness.own(F.EngineObject.NewEnv())
  env:DoString([[
    local Day = CS.System.DayOfWeek
    local function churn()
      for i = 1, 300 do
        tidelock.after_frames(1, os.clock):cancel()
        local _ = Day.__CastFrom(i), CS['Unknown' .. i]
      end
    end
    day, space, order = Day.__CastFrom(77), CS.Unknown5, {}
    for _, frames in ipairs { 3, 1, 2 } do
      coroutine.wrap(function() tidelock.wait_frames(frames); order[#order + 1] = frames end)()
    end
    churn()]])
  env:FullGc()
  for _ = 1, 3 do env:Tick() end
  equal(env:DoString([[
    local probe = setmetatable({ CS.System.DayOfWeek.__CastFrom(88) }, { __mode = 'v' })
    collectgarbage()
    local is_same = rawequal(day, CS.System.DayOfWeek.__CastFrom(77)) and rawequal(space, CS.Unknown5)
    return ('%s %s %s'):format(table.concat(order), is_same, probe[1])]])[0], '123 true nil')
end)

engine.needs 'table finalizers' ('FullGc collects once if there has been no peak', function()
  local env = harness.own(F.EngineObject.NewEnv())
  env:DoString([[
    local function watch()
      setmetatable({}, { __gc = function() collections = collections + 1; watch() end })
    end
    collections = 0
    watch()
    coroutine.wrap(function() while true do tidelock.wait_frames() end end)()]])
  for _ = 1, harness.many(1000, 10) do env:Tick() end
  env:DoString('collectgarbage("stop"); collectgarbage(); collections = 0')
  env:FullGc()
  equal(env:DoString('return collections')[0], 1)
end)

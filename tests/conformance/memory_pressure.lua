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

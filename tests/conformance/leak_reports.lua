-- Snapshots, their differences, and the paths that hold objects.
-- luacheck: globals planted, read globals luaenv
local engine = require 'engine'
local harness = require 'harness'
local test, equal, contains, fails = harness.test, harness.equal, harness.contains, harness.fails
local F = CS.Fixtures

-- Runs a script called hud.lua, which leaves nothing in the registers of the test.
local function run(source)
  return coroutine.wrap(assert(load(source, '@ui/hud.lua')))()
end

local function growth_of(source)
  planted = {}
  local before = tidelock.snapshot()
  run(source)
  return tidelock.snapshot():since(before)
end

local function group(snapshot, path, what)
  for _, each in ipairs(snapshot:groups()) do
    if each.path == path and each.what == what then return each end
  end
  error(('no group %s -> %s in:\n%s'):format(path, what, snapshot), 2)
end

test('a path names each closure and upvalue', function()
  local weak = run([[
    local view = { door = CS.Fixtures.Door() }
    planted = { ['main menu'] = { 0, function() return view end } }
    return setmetatable({ view.door }, { __mode = 'v' })]])
  equal(tidelock.holder(weak[1]),
    '_G.planted["main menu"][2] -> function ui/hud.lua:2 -> upvalue view.door -> Door')
end)

test('a path crosses both heaps', function()
  local weak = run([[
    local state, hall = {}, CS.Fixtures.Door()
    hall.next = CS.Fixtures.Door()
    hall.next.Opened = function() return state end
    planted = hall
    return setmetatable({ state }, { __mode = 'v' })]])
  equal(tidelock.holder(weak[1]),
    '_G.planted -> Door.next.Opened -> function ui/hud.lua:3 -> upvalue state -> table')
  equal(tidelock.holder(planted.next), '_G.planted -> Door.next -> Door')
end)

test('a path shows the local of a suspended coroutine', function()
  local weak = run([[
    local weak = setmetatable({}, { __mode = 'v' })
    planted = coroutine.create(function() local loot = {}; weak[1] = loot; coroutine.yield() end)
    coroutine.resume(planted)
    return weak]])
  equal(tidelock.holder(weak[1]), '_G.planted -> function ui/hud.lua:2 -> local loot -> table')
end)

test('what nothing holds has no path', function()
  equal(tidelock.holder({}), nil)
  equal(tidelock.holder(F.Door()), nil)
  equal(tidelock.holder(42), nil)
end)

test('listeners on a static event are named', function()
  F.Door.ForgetListeners()
  local growth = growth_of([[
    for i = 1, 30 do CS.Fixtures.Door.Slammed('+', function() return i end) end]])
  local listeners = group(growth, 'static Door.Slammed', 'function ui/hud.lua:1')
  harness.returns({ 30, 'listeners piling up' }, listeners.count, listeners.leak)
  contains(tostring(growth), '1 likely leak.', '+30', 'listeners piling up')
  F.Door.ForgetListeners()
end)

test('listeners in a Lua list are named', function()
  local growth = growth_of('for i = 1, 30 do planted[i] = function() return i end end')
  equal(group(growth, '_G.planted[*]', 'function ui/hud.lua:1').leak, 'listeners piling up')
end)

test('tables used as keys are named', function()
  local keys = group(growth_of('for i = 1, 25 do planted[{}] = i end'), '_G.planted -> key', 'table')
  harness.returns({ 25, 'objects used as keys' }, keys.count, keys.leak)
end)

test('cycles are named', function()
  luaenv:CollectCycles()
  local growth = growth_of([[
    for _ = 1, 20 do local door = CS.Fixtures.Door(); door.Opened = function() return door end end]])
  local cycles = group(growth, 'C#, in a cycle', 'function ui/hud.lua:1')
  harness.returns({ 20, 'cycles through both heaps' }, cycles.count, cycles.leak)
end)

engine.needs 'ephemerons' ('weak tables and garbage are not growth', function()
  local growth = growth_of([[
    setmetatable(planted, { __mode = 'k' })
    for i = 1, 100 do local key = {}; planted[key] = { key } end]])
  contains(tostring(growth), '0 likely leaks')
  harness.lacks(tostring(growth), 'planted[*]')
end)

test('a difference shows what has gone, and a table that only got bigger', function()
  planted = { log = {}, cache = {} }
  for i = 1, 50 do planted.cache['item' .. i] = {} end
  local before = tidelock.snapshot()
  planted.cache = {}
  for i = 1, 1000 do planted.log[i] = i end
  local change = tidelock.snapshot():since(before)
  equal(group(change, '_G.planted.cache[*]', 'table').count, -50)
  equal(group(change, '_G.planted.log', 'table').bytes >= 8000, true)
  fails(function() change:since(before) end, 'got a difference')
  fails(function() before:since({}) end, 'tidelock.snapshot expected')
end)

harness.test_large('a chain of 200,000 tables is a few groups and a short path', function()
  local growth = growth_of([[
    local node = planted
    for _ = 1, require('harness').many(200000) do node.next = {}; node = node.next end]])
  local total, last = 0, setmetatable({ planted }, { __mode = 'v' })
  for _, each in ipairs(growth:groups()) do
    if each.path:find('^_G.planted') then total = total + each.count end
  end
  equal(total, harness.many(200000))
  equal(#growth:groups() < 20, true)
  while last[1].next do last[1] = last[1].next end
  contains(tidelock.holder(last[1]), '_G.planted.next.next', ('(%d more)'):format(total - 38))
end)

test('names from scripts stay text', function()
  local name = '<script>"\255\n&'
  planted, _G[name] = nil, nil
  local before = tidelock.snapshot()
  _G[name] = load('return function() end', '@<img src=x>.lua')()
  local page = tidelock.snapshot():since(before):html()
  _G[name] = nil
  contains(page, '&#60;script&#62;\\x22\\xFF\\x0A&#38;', '&#60;img src=x&#62;.lua:1')
  harness.lacks(page, '<script')
  harness.lacks(page, '<img')
  equal(pcall(CS.System.String.IsNullOrEmpty, page), true) -- It is valid UTF-8.
end)

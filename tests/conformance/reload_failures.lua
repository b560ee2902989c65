-- A reload that fails changes nothing.
-- luacheck: globals World Added
local harness = require 'harness'
local reloading = require 'reloading'
local test, equal, returns, contains, fails =
  harness.test, harness.equal, harness.returns, harness.contains, harness.fails

local function describe(value, seen, lines)
  if type(value) == 'table' and not seen[value] then
    seen[value] = true
    for key, each in next, value do
      table.insert(lines, ('%s[%s] = %s'):format(tostring(value), tostring(key), tostring(each)))
      describe(each, seen, lines)
    end
    table.insert(lines, tostring(value) .. ' has ' .. tostring(getmetatable(value)))
  end
  return lines
end

local function snapshot()
  local lines = describe(World, {}, { World.count(0), tostring(Added) })
  table.sort(lines)
  return table.concat(lines, '\n')
end

local lazy = reloading.provide 'World.lazy = true; return {}'
local effects = {
  'Added = 1', 'World = {}', 'World.name = nil', 'World.deep.er.x = {}', 'World.list[2] = 9',
  'table.insert(World.list, 1, 0)', 'table.sort(World.list)', 'table.remove(World.list)',
  'rawset(World.deep, "y", 1)', 'setmetatable(World.deep, {})', 'setmetatable(World.proxy, nil)',
  'World.proxy.through = 1', 'World.count(5)', 'World.count(1); World.reset()', 'function World.count() end',
  'coroutine.wrap(function() World.deep.er.x = 2; World.count(1) end)()', ('require %q'):format(lazy),
  'for i = 1, 1000 do World.deep[i] = {} end; collectgarbage()',
}

local function new_world()
  local count = 0
  World = { name = 'world', list = { 3, 1, 2 }, deep = { er = { x = 1 } }, behind = {} }
  World.proxy = setmetatable({}, { __newindex = World.behind })
  function World.count(more) count = count + more; return tostring(count) end
  function World.reset() count = -1 end
end

local function check_undone(source)
  new_world()
  local M, edit = reloading.start '--[[effects]] return { f = function() return "old" end }'
  local before = snapshot()
  fails(function() edit('--[[effects]]', source .. '; error("stop");', 'old', 'new') end)
  returns({ before, 'old', nil, n = 3 }, snapshot(), M.f(), package.loaded[lazy])
end

for _, effect in ipairs(effects) do
  test('a failure undoes: ' .. effect, function() check_undone(effect) end)
end

test('a failure undoes any run of those', function()
  math.randomseed(6)
  for _ = 1, 50 do
    local run = {}
    for i = 1, 6 do run[i] = effects[math.random(#effects)] end
    check_undone(table.concat(run, '; '))
  end
end)

test('the error names its line, a value stays a value, and the next reload works', function()
  local f, edit, name = reloading.start '\nreturn function() return 1 end'
  contains(select(2, pcall(edit, 'return 1', 'return +')), name .. '.lua:2:')
  contains(select(2, pcall(edit, '\n', '\nlocal x = nil + 1; ')), name .. '.lua:2:', 'arithmetic')
  equal(select(2, pcall(edit, '\n', 'error({ code = 7 })')).code, 7)
  fails(function() edit('\n', 'tidelock.reload(...)') end, 'during another reload')
  contains(select(2, coroutine.resume(coroutine.create(edit), '\n', 'coroutine.yield()')), 'yield')
  equal(f(), 1)
  edit('1', '2')
  returns({ 2, false, nil, n = 3 }, f(), tidelock.reloading(), (debug.gethook()))
end)

test('only a loaded Lua module can be reloaded', function()
  fails(function() tidelock.reload('absent') end, "'absent': it has not been required")
  fails(function() tidelock.reload('string') end, "'string': its source is not found")
end)

-- Reload: new code, old state.
-- luacheck: globals Score Game, read globals luaenv
local harness = require 'harness'
local reloading = require 'reloading'
local test, equal, returns, contains = harness.test, harness.equal, harness.returns, harness.contains
local start = reloading.start

local COUNTER = [[
local M = { hits = 0, limits = { most = 5 } }
local count = 0
local function step() return 1 end
function M.add() count = count + step(); M.hits = M.hits + 1; return count end
return M]]

test('locals and fields survive, and local functions are replaced', function()
  local M, edit, name = start(COUNTER)
  M.add()
  local report = edit('return 1', 'return 10')
  equal(M.add(), 11)
  equal(M.hits, 2)
  equal(require(name), M)
  returns({ 2, 0, 1 }, report.updated, #report.outdated, #report.kept)
  equal(report.kept[1], name .. '.hits stays 1; the new source gives 0')
  edit('return 1', 'return 100')
  equal(M.add(), 111)
end)

test('new functions, fields and locals arrive, and share the old locals', function()
  local M, edit = start(COUNTER)
  M.add()
  edit('most = 5', 'most = 6, least = 2', 'return M', [[
    local bonus = 7
    function M.peek() return count + bonus, M end
    M.extra = { owner = M }
    return M]])
  returns({ 8, M }, M.peek())
  returns({ 5, 2, M }, M.limits.most, M.limits.least, M.extra.owner)
end)

test('every kind of reference gets the new function', function()
  local M, edit = start 'return { f = function() return "old" end }'
  local f, list, set = M.f, { M.f }, { [M.f] = 'kept' }
  local weak = setmetatable({ M.f }, { __mode = 'v' })
  local callable = setmetatable({}, { __call = M.f })
  local unstarted = coroutine.wrap(M.f)
  local suspended = coroutine.wrap(function(g, ...) coroutine.yield(); return g(), (...)() end)
  suspended(M.f, M.f)
  local function through_upvalue() return f() end
  equal(#edit('old', 'new').outdated, 0)
  for _, each in ipairs({ f, list[1], next(set), weak[1], callable, unstarted, through_upvalue }) do
    equal(each(), 'new')
  end
  returns({ 'new', 'new' }, suspended())
  equal(set[M.f], 'kept')
end)

test('a delegate that C# holds runs the new code, and can still be removed', function()
  local M, edit = start 'local M = {}; function M.hear(text) M.heard = "old " .. text end; return M'
  local bell = CS.Fixtures.Bell()
  bell:Rung('+', M.hear)
  edit('old', 'new')
  bell:Ring('ding')
  equal(M.heard, 'new ding')
  bell:Rung('-', M.hear)
  equal(bell.IsSilent, true)
end)

test('live objects get new methods, and new objects the old class', function()
  local Hero, edit = start [[
    local Hero = {}
    Hero.__index = Hero
    function Hero.new() return setmetatable({ hp = 3 }, Hero) end
    function Hero:hit() self.hp = self.hp - 1; return self.hp end
    Hero.first = Hero.new()
    return Hero]]
  local hero = Hero.new()
  hero:hit()
  edit('- 1', '- 2', 'return Hero',
    'function Hero:name() return "Ada" end; Hero.second = Hero.new(); return Hero')
  returns({ 0, 'Ada' }, hero:hit(), hero:name())
  returns({ Hero, Hero }, getmetatable(Hero.new()), getmetatable(Hero.second))
end)

harness.test_once('globals keep their data and get their code', function()
  local _, edit = start [[
    Score = 0
    Game = Game or {}
    Game.level, Game.target = 1, nil
    Game.items = Game.items or {}
    table.insert(Game.items, 'sword')
    function Game.tick() Score = Score + 1 end]]
  local tick = Game.tick
  tick()
  Game.level, Game.target = 4, 'orc'
  edit('+ 1', '+ 10')
  tick()
  returns({ 11, 4, 'orc', 1 }, Score, Game.level, Game.target, #Game.items)
end)

test('a field or local that holds the current state follows that state', function()
  local M, edit = start [[
    local M = { states = { idle = { name = 'idle' }, walk = { name = 'walk' } } }
    function M.states.idle.run() return 'idle 1' end
    function M.states.walk.run() return 'walk 1' end
    M.current, M.run = M.states.idle, M.states.idle.run
    local current = M.current
    function M.go() current = M.states.walk; M.current, M.run = current, current.run end
    function M.ask() return current.run() end
    return M]]
  M.go()
  edit("1'", "2'")
  returns({ 'walk 2', 'walk 2', 'walk 2' }, M.current.run(), M.run(), M.ask())
  equal(M.states.idle.run(), 'idle 2')
end)

test('a listener stays, while a copied method gives way to an override', function()
  local base = { greet = function() return 'base' end }
  package.loaded.reload_base = base
  local M, edit = start [[
    local M = { greet = require('reload_base').greet, on_done = function() end }
    return M]]
  local function listener() end
  M.on_done = listener
  edit('return M', 'function M.greet() return "override" end; return M')
  returns({ listener, 'override', 'base' }, M.on_done, M.greet(), base.greet())
end)

test('a wrapper wraps once, however often it is reloaded', function()
  package.loaded.reload_log = { say = function(text) return text end }
  local _, edit = start [[
    local log = require 'reload_log'
    local say = log.say
    function log.say(text) return say(text) .. '!' end]]
  edit('!', '?')
  edit('!', '.')
  equal(package.loaded.reload_log.say('hi'), 'hi.')
end)

test('a function inside another module\'s wrapper is replaced', function()
  package.loaded.reload_twice = function(f) return function() return f() * 2 end end
  local M, edit = start 'return { f = require("reload_twice")(function() return 1 end) }'
  local f = M.f
  edit('return 1', 'return 5')
  returns({ 10, 10 }, f(), M.f())
end)

test('in one table, what another module changes stands and what this one resets does not', function()
  Game = { ids = 0 }
  function Game.next_id() Game.ids = Game.ids + 1 end
  local _, edit = start 'Game.gold = 0; Game.next_id(); Game.gems = 0; Game.next_id()'
  Game.gold, Game.gems = 5, 6
  edit()
  returns({ 4, 5, 6 }, Game.ids, Game.gold, Game.gems)
end)

test('a list that has changed length is left alone', function()
  local M, edit = start 'return { queue = { "a", "b", "c" } }'
  table.remove(M.queue, 1)
  equal(edit().kept[1], '#queue stays 2; the new source gives 3')
  equal(table.concat(M.queue), 'bc')
end)

for _, row in ipairs({
  { 'a list', 'table.insert(all, f)', 'for _, f in ipairs(all) do f() end' },
  { 'the front of a list', 'table.insert(all, 1, f)', 'for _, f in ipairs(all) do f() end' },
  { 'a list of records', 'all[#all + 1] = { run = f }', 'for _, e in ipairs(all) do e.run() end' },
  { 'a set', 'all[f] = true', 'for f in pairs(all) do f() end' },
}) do
  test('callbacks registered again in ' .. row[1] .. ' run once', function()
    local events = reloading.provide(
      ('local all = {}; return { on = function(f) %s end, emit = function() %s end }'):format(row[2], row[3]))
    local M, edit = start(([[
      local events, M = require %q, { sum = 0 }
      function M.named() M.sum = M.sum + 1 end
      events.on(M.named)
      events.on(function() M.sum = M.sum + 100 end)
      return M]]):format(events))
    equal(#edit('+ 1', '+ 2').outdated, 0)
    require(events).emit()
    equal(M.sum, 202)
  end)
end

test('what runs old code, or may run twice, is reported with its line', function()
  Game = { bell = CS.Fixtures.Bell(), list = { n = 0 } }
  function Game.add(f) Game.list.n = Game.list.n + 1; Game.list[Game.list.n] = f end
  local M, edit, name = start [[local M = {}
    function M.gone() end
    function M.wait() coroutine.yield() end
    function M.hear() end
    Game.bell:Rung('+', M.hear)
    function M.listen() end
    Game.add(M.listen)
    return M]]
  Game.waiting = coroutine.wrap(M.wait)
  Game.waiting()
  local outdated = edit('function M.gone() end', '').outdated
  equal(#outdated, 4)
  contains(table.concat(outdated, '\n'), name .. '.lua:2: this function has no counterpart',
    ':3: a coroutine is suspended here', ':4: this function was given to C# again',
    ':6: this function was registered again')
  equal(#Game.list, Game.list.n)
end)

test('a module can tell that it is being reloaded', function()
  Game = { runs = '' }
  function Game.note(text) Game.runs = Game.runs .. text end
  local _, edit = start 'Game.note(tostring(tidelock.reloading()) .. " ")'
  edit()
  equal(Game.runs, 'false true ')
end)

harness.test_once('a patch may give the module another path', function()
  local V = CS.Fixtures.LuaValues
  V.Serve(luaenv, 'moving', 'shipped/moving.lua', 'local n = 0; return function() n = n + 1; return n end')
  local step = require 'moving'
  step()
  local searcher = function(name)
    return name == 'moving' and load('local n = 0; return function() n = n + 5; return n end', '@patch.lua')
  end
  table.insert(package.searchers, 1, searcher)
  equal(tidelock.reload('moving').updated, 1)
  equal(step(), 6)
end)

local function code_test(name, body)
  if reloading.reads_code then test(name, body) else harness.skip(name, 'the engine cannot read code') end
end

code_test('an edited constant arrives, while a local from a call stays', function()
  Game = { id = 0 }
  function Game.next() Game.id = Game.id + 1; return Game.id end
  local get, edit = start [[
    local SPEED, NAME = 4, 'a'
    local HALF = SPEED / 2
    local id = Game.next() * 10
    local either = Game.next() or 0
    local late
    late = Game.next()
    return function() return SPEED, NAME, HALF, id, either, late end]]
  edit("4, 'a'", "6, 'b'")
  returns({ 6, 'b', 3.0, 10, 2, 3 }, get())
end)

code_test('closures made at run time get new code and keep their own locals', function()
  local M, edit = start [[
    local M, rate = {}, 1
    function M.make(n)
      return function() return 'same' end, function() n = n + 1; return function() return n end end
    end
    function M.set(value) rate = value end
    return M]]
  local same, step = M.make(10)
  local _, other = M.make(20)
  local peek = step()
  M.set(3)
  equal(#edit('n + 1', 'n + rate', 'return n end', 'return -n end').outdated, 0)
  returns({ -14, -14, -23, 'same' }, step()(), peek(), other()(), same())
end)

code_test('unchanged closures are not confused when another is put before them', function()
  local make, edit = start [[return function(n)
    return function() return n end end]]
  local closure = make(1)
  equal(#edit('return function() ', 'return function() return "other" end, function() ').outdated, 0)
  equal(closure(), 1)
end)

code_test('a closure whose new code needs a local that it never kept is reported', function()
  local make, edit = start [[return function(a, b)
    return function() return a end end]]
  local closure = make(1, 2)
  contains(edit('return a', 'return a + b').outdated[1], ':2: this function has no counterpart')
  returns({ 1, 3 }, closure(), make(1, 2)())
end)

code_test('a local that requires another module gets it, and neither is merged', function()
  local a, b = reloading.provide 'return { a = 1 }', reloading.provide 'return { b = 2 }'
  local get, edit = start(('local dep = require %q; return function() return dep end'):format(a))
  edit(a, b)
  returns({ require(b), nil, n = 2 }, get(), require(a).b)
end)

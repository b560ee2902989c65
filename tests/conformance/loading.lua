-- Loaders, chunk names and per-chunk environments.
-- luacheck: read globals luaenv
local harness = require 'harness'
local test, equal, returns, contains = harness.test, harness.equal, harness.returns, harness.contains
local V = CS.Fixtures.LuaValues

local BOM = '\xEF\xBB\xBF'
local body = 'return debug.getinfo(1, "l").currentline'

for index, row in ipairs({
  { 'a BOM', BOM .. body, 1 },
  { 'a #! line', '#!/usr/bin/env lua\n' .. body, 2 },
  { 'CRLF', '-- one\r\n-- two\r\n' .. body .. '\r\n', 3 },
  { 'a BOM, a #! line and CRLF', BOM .. '#!/usr/bin/env lua\r\n' .. body, 2 },
  { 'a GBK comment', '-- \xD6\xD0\xCE\xC4\n' .. body, 2 },
}) do
  local name, source, line = table.unpack(row)
  test('source with ' .. name .. ' loads and keeps its line numbers', function()
    V.Serve(luaenv, 'saved' .. index, 'saved.lua', source)
    equal(require('saved' .. index), line)
    equal(V.Run(luaenv, source, 'saved')[0], line)
  end)
end

test('an empty module loads', function()
  V.Serve(luaenv, 'empty', 'empty.lua', '')
  equal(require('empty'), true)
end)

test('UTF-16 is refused by name', function()
  V.Serve(luaenv, 'wide', 'wide.lua', '\xFF\xFEx\0=\0' .. '1\0')
  contains(select(2, pcall(require, 'wide')), 'UTF-16', 'wide.lua')
end)

test('the path that a loader gives names the chunk', function()
  V.Serve(luaenv, 'ui.菜单', '脚本/ui/菜单.lua', 'return { name = ..., source = debug.getinfo(1, "S").source }')
  local menu = require('ui.菜单')
  returns({ 'ui.菜单', '@脚本/ui/菜单.lua' }, menu.name, menu.source)
  equal(require('ui.菜单'), menu)
end)

test('a syntax error names the file and line', function()
  V.Serve(luaenv, 'broken', 'scripts/broken.lua', '\nlocal = 1')
  contains(select(2, pcall(require, 'broken')), 'scripts/broken.lua:2:')
end)

test("a loader's exception is a Lua error", function()
  V.ServeBadly(luaenv, 'cursed')
  contains(select(2, pcall(require, 'cursed')), 'InvalidOperationException', 'disk on fire')
end)

test('a module that no loader has is not found', function()
  contains(select(2, pcall(require, 'no.such.module')), "module 'no.such.module' not found")
end)

test('a chunk runs in the environment it is given', function()
  local scope = setmetatable({ input = 2 }, { __index = _G })
  V.Run(luaenv, 'output = CS.Fixtures.Unit.Max(input, 1)', 'scoped', scope)
  equal(scope.output, 2)
  equal(rawget(_G, 'output'), nil)
end)

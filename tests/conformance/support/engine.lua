-- What each engine lacks, as docs/engines.md lists it. A test of such a feature says so by name.
local harness = require 'harness'

local PORTABLE = { 'lua54-portable', 'lua55', 'lua53', 'luajit' }
local BEFORE_54 = { 'lua53', 'luajit' }
local LUAJIT = { 'luajit' }

local lacking = {
  ['errors for temporaries'] = { 'lua54-portable', 'lua55' },
  ['hidden extensions'] = PORTABLE,
  ['hints in pcall'] = PORTABLE,
  ['reload of locals'] = PORTABLE,
  ['time limits'] = PORTABLE,
  ['closing values'] = BEFORE_54,
  ['collector modes'] = BEFORE_54,
  ['table functions on C# values'] = LUAJIT,
  ['whole floats'] = LUAJIT,
  ['ephemerons'] = LUAJIT,
  ['table finalizers'] = LUAJIT,
}

local engine = {}

function engine.has(feature)
  for _, name in ipairs(assert(lacking[feature], 'no such feature')) do
    if name == tidelock.engine then return false end
  end
  return true
end

-- Gives what stands in for harness.test: `needs 'whole floats' ('name', body)`.
function engine.needs(feature)
  if engine.has(feature) then return harness.test end
  return function(name) harness.skip(name, ('%s has no %s.'):format(tidelock.engine, feature)) end
end

-- The runner asks before it compiles a file, which may say in a line of its own `-- Needs: time limits`.
function engine.admits(source)
  local feature = ('\n' .. source):match('\n%-%- Needs: ([%w ]+)')
  if not feature or engine.has(feature) then return true end
  engine.needs(feature)('(the file)')
  return false
end

-- The collector's modes, and the way to set one, which gives the one before.
engine.modes = engine.has 'collector modes' and { 'generational', 'incremental' } or { 'incremental' }
engine.set_mode = engine.has 'collector modes' and collectgarbage or function(mode) return mode end

-- The bitwise operators as functions. LuaJIT has no syntax for them, so there a script calls the
-- metamethod.
for name, expression in pairs({
  band = 'a & b', bor = 'a | b', bxor = 'a ~ b', bnot = '~a', shl = 'a << b', shr = 'a >> b',
}) do
  engine[name] = load('local a, b = ...; return ' .. expression, '=' .. name)
    or function(a, b) return (getmetatable(a)['__' .. name](a, b)) end
end

return engine

-- Filling a frame can run scripts, and reading one can throw. Neither may spoil or lose a value in it.
local harness = require 'harness'
local test, equal, fails = harness.test, harness.equal, harness.fails
local F, System = CS.Fixtures, CS.System
local Generic = System.Collections.Generic

-- The first element, and a second that `make` gives when it is asked for.
local function lazily(first, make)
  return setmetatable({ first }, { __len = function() return 2 end,
    __index = function(_, key) return key == 2 and make() or nil end })
end

test('an object that is released during a conversion does not become another', function()
  local list, first = Generic.List(F.Unit)(), F.Unit('first', 1)
  local units = lazily(first, function()
    xlua.release(first)
    F.Unit.Max(1, 2)
    return F.Unit('second', 2)
  end)
  fails(function() list['AddRange(IEnumerable<Unit>)'](list, units) end, 'Unit', 'released')
  equal(list.Count, 0)
end)

test('values that follow a collection that C# refuses are let go', function()
  local rows, held = Generic.List(Generic.Dictionary(System.String, System.Object))(), {}
  setmetatable(held, { __mode = 'v' })
  for i = 1, 5 do
    local value = {}
    held[i] = value
    fails(function() rows:AddRange({ { 'one', ['1'] = 'one again' }, { key = value } }) end, 'same key')
  end
  harness.collect()
  equal(next(held), nil)
end)

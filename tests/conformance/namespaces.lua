-- A namespace is one table, even before any of its types has been found.
local harness = require 'harness'
local test, equal = harness.test, harness.equal

test('a namespace that a script holds is the one that it finds later', function()
  local held, replacement = CS.Unvisited.Held, {}
  equal(rawequal(held, CS.Unvisited.Held), true)
  held.Thing = replacement
  equal(rawequal(CS.Unvisited.Held.Thing, replacement), true)
end)

test('an assignment lasts though nothing holds its namespace', function()
  local replacement = {}
  CS.Unvisited.Dropped.Inner.Thing = replacement
  harness.collect()
  equal(rawequal(CS.Unvisited.Dropped.Inner.Thing, replacement), true)
end)

test('a name that leads nowhere is not kept', function()
  local seen = setmetatable({ CS.Unvisited.Nowhere }, { __mode = 'v' })
  harness.collect()
  equal(seen[1], nil)
end)

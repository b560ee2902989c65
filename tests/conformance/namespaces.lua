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

-- More than are kept for the sake of a raw change.
local function probe_many(stem)
  for i = 1, 2100 do local _ = CS.Unvisited[stem .. i] end
end

test('a raw change lasts though nothing holds its namespace', function()
  rawset(CS.Unvisited.Raw, 'x', 1)
  table.insert(setmetatable(CS.Unvisited.Listed, nil), 'a')
  setmetatable(CS.Unvisited.Stubbed, { __index = { y = 2 } })
  harness.collect()
  equal(rawget(CS.Unvisited.Raw, 'x'), 1)
  equal(CS.Unvisited.Listed[1], 'a')
  equal(CS.Unvisited.Stubbed.y, 2)
end)

harness.test_large('names that lead nowhere do not pile up, and changed ones stay', function()
  local seen = setmetatable({ CS.Unvisited.Nowhere }, { __mode = 'v' })
  local held = CS.Unvisited.Patient
  rawset(CS.Unvisited.Early, 'x', 1)
  probe_many('First')
  rawset(CS.Unvisited.Patient, 'x', 2)
  equal(rawget(held, 'x'), 2)
  held = nil -- luacheck: ignore 311
  harness.collect()
  probe_many('Second')
  harness.collect()
  equal(seen[1], nil)
  equal(CS.Unvisited.Early.x, 1)
  equal(CS.Unvisited.Patient.x, 2)
end)

-- CollectCycles frees what only cycles through both heaps keep alive, and nothing else.
-- luacheck: read globals luaenv
local engine = require 'engine'
local harness = require 'harness'
local test, equal, many = harness.test, harness.equal, harness.many
local F = CS.Fixtures

local function expect_freed(census, kept)
  equal(math.max(census.Survivors - census.Slack, kept), kept)
end

-- A coroutine leaves nothing behind in the registers of the test.
local function aside(body, ...)
  return coroutine.wrap(body)(...)
end

local function new_door(census)
  local door = census:NewDoor()
  door.Opened = function() door.Uses = door.Uses + 1 end
  return door
end

test('listener cycles are freed with no unhooking', function()
  local census, count = F.Census(), many(100000)
  local kept = new_door(census)
  aside(function() for _ = 1, count do new_door(census) end end)
  harness.collect()
  equal(census.Survivors, count + 1)
  equal(luaenv:CollectCycles() >= count - census.Slack, true)
  expect_freed(census, 1)
  kept:Open()
  equal(kept.Uses, 1)
end)

test('a cycle that only C# holds is kept, and keeps its proxy', function()
  local hall, names = F.Door(), setmetatable({}, { __mode = 'k' })
  aside(function()
    hall.next = new_door(F.Census())
    names[hall.next] = 'back door'
  end)
  luaenv:CollectCycles()
  hall.next:Open()
  equal(hall.next.Uses, 1)
  equal(names[hall.next], 'back door')
end)

test('objects and their script tables are freed', function()
  local census = F.Census()
  aside(function()
    for _ = 1, many(1000) do
      local door = census:NewDoor()
      door.script = { door = door }
    end
  end)
  luaenv:CollectCycles()
  expect_freed(census, 0)
end)

engine.needs 'ephemerons' ('a weak table of peers does not keep a cycle', function()
  local census, peers = F.Census(), setmetatable({}, { __mode = 'k' })
  aside(function()
    for _ = 1, many(1000) do
      local door = new_door(census)
      peers[door] = { door = door }
    end
  end)
  luaenv:CollectCycles()
  expect_freed(census, 0)
end)

test('a chain that crosses 20,000 times is kept whole, and then freed in one go', function()
  local census, hall = F.Census(), F.Door()
  aside(function()
    local door = hall
    for _ = 1, many(20000) do
      local next = census:NewDoor()
      door.script = { next = next }
      door = next
    end
  end)
  luaenv:CollectCycles()
  equal(census.Survivors, many(20000))
  hall.script = nil
  luaenv:CollectCycles()
  -- One stray word would keep all the rest of a chain.
  if census.Slack == 0 then equal(census.Survivors, 0) end
end)

engine.needs 'table finalizers' ('a finalizer still has its objects', function()
  -- Several, since Mono may keep any one.
  local finalized, uses = 0, 0
  local finalizing = { __gc = function(self)
    finalized = finalized + 1
    uses = uses + self.door.Uses
  end }
  aside(function()
    for _ = 1, 30 do
      local door = F.Door()
      door.Uses = 3
      F.Door().script = setmetatable({ door = door }, finalizing)
    end
  end)
  luaenv:CollectCycles()
  harness.collect()
  equal(finalized > 0, true)
  equal(uses, 3 * finalized)
end)

engine.needs 'table finalizers' ('it is refused inside a finalizer', function()
  local message
  aside(function()
    setmetatable({}, { __gc = function() message = select(2, pcall(luaenv.CollectCycles, luaenv)) end })
  end)
  collectgarbage()
  harness.contains(message, 'inside a finalizer')
end)

-- ---- Random graphs ----

local NODES, SEEDS = many(300), math.floor(many(3000) / 200)

-- Each sort of node is made with an id, and a way to link it to another.
local makers = {
  function(id, census)
    local knot = census:NewKnot(id)
    return knot, function(target)
      if type(target) == 'function' and math.random(2) == 1 then return knot:LinkAsDelegate(target) end
      knot:Link(target)
    end
  end,
  function(id)
    local node = { id = id }
    return node, function(target) node[#node + 1] = target end
  end,
  function(id)
    local node = setmetatable({ id = id }, { keys = {} })
    return node, function(target) getmetatable(node).keys[target] = true end
  end,
  function(id)
    local links = { id = id }
    return function() return links end, function(target) links[#links + 1] = target end
  end,
  function(id)
    local links = { id = id }
    local thread = coroutine.create(function(held) while true do coroutine.yield(held) end end)
    coroutine.resume(thread, links)
    return thread, function(target) links[#links + 1] = target end
  end,
}

-- The id of a node, and all that it links to.
local function inspect(node)
  if type(node) == 'thread' then return inspect(select(2, coroutine.resume(node))) end
  if type(node) == 'function' or (type(node) == 'userdata' and node.Invoke) then return inspect(node()) end
  local links = {}
  for _, target in (type(node) == 'table' and ipairs or pairs)(node.links or node) do
    links[#links + 1] = target
  end
  for target in pairs(type(node) == 'table' and getmetatable(node) and getmetatable(node).keys or {}) do
    links[#links + 1] = target
  end
  return node.id, links
end

-- Returns the links by id, with the roots' under 0, and which ids are C# objects.
local function build(census, world)
  local nodes, link, model, is_knot = {}, {}, { [0] = {} }, {}
  for id = 1, NODES do
    local sort = math.max(1, math.random(-2, #makers))
    nodes[id], link[id] = makers[sort](id, census)
    model[id], is_knot[id] = {}, sort == 1
  end
  for _ = 1, math.random(math.floor(NODES / 2), 2 * NODES) do
    local from, to = math.random(NODES), math.random(NODES)
    -- An object or a delegate that C# alone held would come back as another key.
    local is_key = not is_knot[from] and type(nodes[from]) ~= 'function'
    if engine.has 'ephemerons' and math.random(4) == 1 and is_key and not world.peers[nodes[from]] then
      world.peers[nodes[from]] = nodes[to]
    else
      link[from](nodes[to])
    end
    table.insert(model[from], to)
    world.weak[from] = nodes[to]
  end
  for _ = 1, 4 do
    local in_lua, in_csharp = math.random(NODES), math.random(NODES)
    table.insert(world.roots, nodes[in_lua])
    world.knot:Link(nodes[in_csharp])
    table.move({ in_lua, in_csharp }, 1, 2, #model[0] + 1, model[0])
  end
  return model, is_knot
end

local function search(queue, expand)
  local seen = {}
  while #queue > 0 do
    local id, links = expand(table.remove(queue))
    if not seen[id] then table.move(links, 1, #links, #queue + 1, queue) end
    seen[id] = true
  end
  return seen
end

local function search_world(world)
  return search({ world.knot, table.unpack(world.roots) }, function(node)
    local id, links = inspect(node)
    links[#links + 1] = world.peers[node]
    return id, links
  end)
end

for _, mode in ipairs(engine.modes) do
  test('random graphs lose just what cannot be reached: ' .. mode, function()
    local previous = engine.set_mode(mode)
    local excess = 0
    for seed = 1, SEEDS do
      math.randomseed(#mode * 100 + seed)
      local census = F.Census()
      local world = {
        roots = {}, knot = F.Knot(),
        peers = setmetatable({}, { __mode = 'k' }), weak = setmetatable({}, { __mode = 'v' }),
      }
      local model, is_knot = aside(build, census, world)
      luaenv:CollectCycles()
      local found = aside(search_world, world)
      local expected = search({ 0 }, function(id) return id, model[id] end)
      excess = excess + census.Survivors
      for id = 1, NODES do
        equal(found[id], expected[id])
        if expected[id] and is_knot[id] then excess = excess - 1 end
      end
      for _, node in pairs(world.weak) do equal(tidelock.alive(node), true) end
    end
    if F.Census().Slack == 0 then equal(excess, 0) end
    engine.set_mode(previous)
  end)
end

-- Plays the fuzzer's bytes as steps on a few registers. A step may fail; it may not break an oracle.
-- Callbacks, metamethods and finalizers play further steps, in the middle of whatever called them.
-- luacheck: globals play forget check_all_freed
local F = CS.Fixtures
local Echo, Calls, Heap = F.Echo, F.Calls, F.Heap

local REGISTERS = 8
local MOST_DEPTH = 6

local input, position, depth, registers = '', 0, 0, {}
local made = setmetatable({}, { __mode = 'k' })
local serials = setmetatable({}, { __mode = 'k' })

local function byte()
  position = position + 1
  return input:byte(position) or 0
end

local function pick(list) return list[byte() % #list + 1] end
local function any() return registers[byte() % REGISTERS] end

local function some(count)
  if count > 0 then return any(), some(count - 1) end
end

local function track(value)
  made[value] = true
  return value
end

local function expect(holds, oracle)
  if not holds then
    Heap.Fail(0, 0)
    Heap.Report(oracle)
  end
end

-- ---- Oracles ------------------------------------------------------------------------------------

local function check_identity(proxy)
  local serial = Heap.SerialOf(proxy)
  if serial == 0 then return end
  expect((serials[proxy] or serial) == serial, 'a proxy came to stand for another object')
  serials[proxy] = serial
  for i = 0, REGISTERS - 1 do
    local other = registers[i]
    local is_twin = serials[other] == serial and not rawequal(other, proxy)
    expect(not (is_twin and tidelock.alive(other) and tidelock.alive(proxy)), 'an object has two proxies')
  end
end

local FIELDS = { Vec = { 'x', 'y', 'z' }, Rgb = { 'r', 'g', 'b' }, Label = { 'text' } }

local function is_same(a, b)
  if type(a) ~= 'userdata' or type(b) ~= 'userdata' then
    return rawequal(a, b) and math.type(a) == math.type(b) or a ~= a and b ~= b
  end
  local name = Calls.TypeOf(a)
  if name == 'decimal' then return tostring(a) == tostring(b) end
  if not FIELDS[name] then return rawequal(a, b) or not tidelock.alive(a) end
  for _, field in ipairs(FIELDS[name]) do
    if not is_same(a[field], b[field]) then return false end
  end
  return true
end

local KEEPS_NUMBERS = { sbyte = true, byte = true, short = true, ushort = true, int = true, uint = true,
  long = true, nint = true, char = true, ['int?'] = true }

-- What has crossed once crosses again unchanged. An object, a string and an integer never change.
local function round_trip(name, value)
  local once = Echo[name](value)
  local before = position
  local ok, twice = pcall(Echo[name], once)
  local holds = ok and is_same(once, twice) or not ok and twice:find('not enough memory')
  if name == 'object' and type(value) ~= 'userdata' or name == 'string' and type(value) == 'string' then
    holds = holds and is_same(value, once)
  elseif KEEPS_NUMBERS[name] and type(value) == 'number' then
    holds = holds and value == once
  end
  -- A finalizer that played a step may have changed the value.
  expect(holds or position ~= before, 'a value changed on its way through ' .. name)
  return once
end

-- ---- Steps --------------------------------------------------------------------------------------

local TYPES = { 'bool', 'sbyte', 'byte', 'short', 'ushort', 'int', 'uint', 'long', 'ulong', 'nint', 'nuint',
  'char', 'float', 'double', 'decimal', 'string', 'byte[]', 'object', 'Type', 'LuaTable', 'LuaFunction',
  'LuaThread', 'Team', 'Vec', 'Rgb', 'Label', 'Unit', 'Hero', 'IMover', 'Func', 'Split', 'int[]', 'string[]',
  'object[]', 'List<Unit>', 'int[][]', 'Map', 'int?', 'Label?', 'Span<int>' }
local NAMES = { 'hp', 'name', 'target', 'position', 'tag', 'team', 'x', 'y', 'r', 'text', 'Hit', 'Strike',
  'Move', 'Shift', 'Invoke', 'ToString', 'Red', 'Blue', 'HP', 'n', '+', '-', '', 'GetEnumerator' }
local CALLS = { 'Pick', 'TypeOf', 'Optional', 'Pack', 'Refs', 'Throw', 'Get', 'Set', 'Apply', 'Drive',
  'Pick(int[])', 'Pick(Unit)', 'Mix' }
local TABLES = { 'Unit', 'Hero', 'Vec', 'Rgb', 'Label', 'Func', 'Split', 'IMover', 'Team', 'Map', 'Unt' }
local NUMBERS = { 0, 1, -1, 128, 256, 65536, 1 << 31, 1 << 32, math.mininteger, 0.5, 1.0, -0.0, 2 ^ 53,
  2 ^ 63, 2 ^ 64, 1e-30, 1e29, 1e39, math.huge, 0 / 0 }
local TEXTS = { '1', '-1', '0x10', '1e2', '.5', ' 7 ', '18446744073709551615', '\0', ('9'):rep(29),
  '\xC3\xA9', '\xF0\x9F\x98\x80', '\xED\xA0\x80', ('long '):rep(20), ('longer '):rep(40) }

local step

local function key()
  local choice = byte()
  return choice % 4 == 0 and any() or choice % 4 == 1 and choice // 4 % 6 or pick(NAMES)
end

local function callback(...)
  local choice = byte()
  for _ = 1, choice // 8 % 4 do step() end
  choice = choice % 8
  if choice == 0 then return ... end
  if choice == 1 then error(any()) end
  return some(choice // 2)
end

local METAMETHODS = {
  __index = callback,
  __newindex = callback,
  __tostring = callback,
  __gc = function() step() end,
  __len = function() step() return byte() % 8 - 1 end,
}

local steps = {
  function() return pick({ true, false }) end,
  function() return pick(NUMBERS) + byte() % 3 - 1 end,
  function() return pick(NUMBERS) end,
  function() return pick(NAMES) end,
  function() return pick(TEXTS) .. (byte() % 2 == 0 and '' or string.char(byte(), byte())) end,
  function() return track({ some(byte() % 6) }) end,
  function() return track({ [pick(NAMES)] = any(), [pick(NAMES)] = any() }) end,
  function() return track({ any(), [pick({ '1', '2', 'n' })] = any() }) end,
  function() return track(function(...) return callback(...) end) end,
  function() return track(coroutine.create(callback)) end,
  function() return F[pick(TABLES)] end,
  function() return F[pick(TABLES)](some(byte() % 4)) end,
  function() return F.Unit() end,
  function() return tidelock.box(CS.System[pick({ 'Byte', 'Int32', 'Single', 'Decimal' })], any()) end,
  function()
    local metatable = {}
    for _ = 1, 2 do
      local name = pick({ '__index', '__newindex', '__tostring', '__gc', '__len' })
      metatable[name] = METAMETHODS[name]
    end
    return track(setmetatable({ some(byte() % 3) }, metatable))
  end,
  function() return track(setmetatable({ some(byte() % 3) }, METAMETHODS)) end,
  function()
    local prototype = any()
    return track(setmetatable({}, { __index = type(prototype) == 'table' and prototype or nil }))
  end,

  function() return round_trip(pick(TYPES), any()) end,
  function() return round_trip(pick(TYPES), track({ some(byte() % 4) })) end,
  function() return Calls[pick(CALLS)](some(byte() % 5)) end,
  function() return (select(byte() % 4 + 1, Calls.Refs(any(), F.Vec(), any(), any()))) end,
  function() return Calls.Mix(any(), pick({ any(), track({ some(2) }) }), any(), any()) end,
  function() return Calls.Pack(some(byte() % 40)) end,
  function() return any()[key()] end,
  function()
    local target = any()
    -- The tables of types are the driver's own tools.
    if type(target) == 'userdata' or made[target] then target[key()] = any() end
  end,
  function()
    local target = any()
    return type(target) == 'userdata' and target[pick(NAMES)](target, some(byte() % 3))
  end,
  function() return any()(some(byte() % 4)) end,
  function() return any() + any() end,
  function() return any() | any() end,
  function() return any() == any() end,
  function() return #any() end,
  function() return tostring(any()):sub(1, 40) end,
  function()
    local left = byte() % 4
    for _, item in pairs(Echo[pick({ 'object[]', 'List<Unit>' })](any())) do
      step()
      if left == 0 then return item end
      left = left - 1
    end
  end,
  function() return cast(any(), F[pick(TABLES)]) end,
  function() return coroutine.wrap(step)() end,

  function() xlua.release(any()) end,
  function() xlua.release(any()); Heap.Tick() end,
  function() collectgarbage(pick({ 'step', 'step', 'collect', 'generational', 'incremental' })) end,
  function() collectgarbage('incremental', 100, 100, byte() % 8 + 1) end,
  function() Heap.Collect() end,
  function() Heap.Tick() end,
  -- After one failure Lua collects and tries again. After two it raises.
  function() Heap.Fail(byte() % 32, byte() % 6) end,
}

local function play_one()
  local register, choice = byte() % REGISTERS, byte()
  local result = steps[choice % #steps + 1]()
  if type(result) == 'userdata' then check_identity(result) end
  if result ~= nil or choice >= 128 then registers[register] = result end
end

function step()
  if position < #input and depth < MOST_DEPTH then
    depth = depth + 1
    pcall(play_one)
    depth = depth - 1
  end
end

function play(bytes)
  input = bytes
  registers = { [0] = F.Unit(), F.Hero(), Echo.Label('label'), F.Vec(), track({}), callback, 1, 'hp' }
  while position < #input do
    depth = 0
    step()
  end
end

function forget()
  input, registers = '', {}
end

function check_all_freed()
  expect(next(made) == nil, 'a Lua value is still held')
end

-- Declares tests and checks values. The runner reads `tests` once a file has loaded.
-- luacheck: read globals luaenv cuts_loops is_starved
local harness = { tests = {} }

-- LuaJIT has one kind of number, and no literal for the ends of a long.
-- luacheck: globals math
if not math.type then
  function math.type(value)
    return type(value) == 'number' and (value % 1 == 0 and 'integer' or 'float') or nil
  end
  math.maxinteger, math.mininteger = CS.System.Int64.MaxValue, CS.System.Int64.MinValue
end

local checks = 0
local owned = {}

local Shown = {}

function Shown:__tostring()
  if type(self.value) == 'string' then return ('%q'):format(self.value) end
  return ('%s (%s)'):format(self.value, math.type(self.value) or type(self.value))
end

-- Becomes text only in a failure, so that a passing check calls no ToString.
local function show(value)
  return setmetatable({ value = value }, Shown)
end

-- Blames the line that called the checking function.
local function check(holds, format, ...)
  checks = checks + 1
  if not holds then error(format:format(...), 3) end
end

-- Stricter than ==: 1 is not 1.0.
local function is_equal(a, b)
  return a == b and math.type(a) == math.type(b)
end

local function first_missing(text, ...)
  for _, part in ipairs({ ... }) do
    if not text:find(part, 1, true) then return part end
  end
end

function harness.test(name, body)
  local function run()
    checks = 0
    body()
    while #owned > 0 do table.remove(owned):Dispose() end
    assert(checks > 0, 'the test checked nothing')
  end
  table.insert(harness.tests, { name = name, run = run })
end

-- For a test that leaves behind what would make it fail a second time.
function harness.test_once(name, body)
  harness.test(name, body)
  harness.tests[#harness.tests].runs_once = true
end

-- Disposes the value when the test ends. Not every engine has <close>.
function harness.own(value)
  table.insert(owned, value)
  return value
end

function harness.skip(name, reason)
  table.insert(harness.tests, { name = name, skipped = reason })
end

-- A large count, or a small one in a run where each step is slow.
function harness.many(count, few)
  return cuts_loops and math.min(count, few or 200) or count
end

-- Milliseconds to wait for what is sure to happen, unless an allocation has failed.
function harness.patience()
  return is_starved and 20 or 30000
end

-- For a test that means nothing at a small size. A run where each step is slow leaves it out.
function harness.test_large(name, body)
  if cuts_loops then return harness.skip(name, 'It needs its full size.') end
  harness.test(name, body)
end

function harness.equal(actual, expected)
  check(is_equal(actual, expected), 'expected %s, got %s', show(expected), show(actual))
end

-- Checks every result of a call, and their number. `expected.n` counts trailing nils.
function harness.returns(expected, ...)
  local count, actual = expected.n or #expected, table.pack(...)
  check(actual.n == count, 'expected %d results, got %d', count, actual.n)
  for i = 1, count do
    check(is_equal(actual[i], expected[i]), 'result %d: expected %s, got %s', i, show(expected[i]),
      show(actual[i]))
  end
end

function harness.contains(text, ...)
  local missing = first_missing(text, ...)
  check(not missing, 'expected %s in: %s', show(missing), text)
end

function harness.lacks(text, part)
  check(not text:find(part, 1, true), 'did not expect %s in: %s', show(part), text)
end

function harness.in_order(text, ...)
  local position = 0
  for _, part in ipairs({ ... }) do
    position = select(2, text:find(part, position + 1, true))
    check(position, 'expected %s next in: %s', show(part), text)
  end
end

-- Checks that `body` raises "chunk:line: reason", with every given part in the reason. Returns the error.
function harness.fails(body, ...)
  local ok, message = pcall(body)
  check(not ok, 'expected an error')
  check(type(message) == 'string', 'expected a message, got %s', show(message))
  local reason = message:match('^[^\n]-:%d+: (.*)')
  check(reason, 'expected a position at the start of: %s', message)
  local missing = first_missing(reason, ...)
  check(not missing, 'expected %s in the error: %s', show(missing), message)
  return message
end

-- Collects in both heaps, twice, since each one's garbage may be held by the other's.
function harness.collect()
  for _ = 1, 2 do
    collectgarbage()
    CS.Fixtures.Heap.Collect()
    luaenv:Tick()
  end
end

return harness

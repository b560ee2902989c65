-- What is easy on one engine and needs care on another.
local harness = require 'harness'
local test, equal, returns, fails = harness.test, harness.equal, harness.returns, harness.fails
local F, System = CS.Fixtures, CS.System

local function long(text) return System.Int64.Parse(text) end

-- Garbage that calls `finalize` when it is collected. LuaJIT finalizes only userdata.
local function drop(finalize)
  -- luacheck: read globals newproxy
  if not newproxy then return setmetatable({}, { __gc = finalize }) and nil end
  local metatable = getmetatable(newproxy(true))
  metatable.__gc = finalize
end

test('every long is written in full', function()
  for _, text in ipairs({
    '99999999999999', '100000000000000', '9007199254740993', '-9007199254740993', '9223372036854775807',
    '-9223372036854775808',
  }) do
    equal(tostring(long(text)), text)
    equal('id ' .. long(text) .. '.', 'id ' .. text .. '.')
    equal(('%s'):format(long(text)), text)
    equal(System.Convert.ToString(long(text)), text)
  end
end)

test('large longs are keys', function()
  local names = { [long('9007199254740993')] = 'odd', [long('9007199254740992')] = 'even' }
  harness.collect()
  returns({ 'odd', 'even' }, names[long('9007199254740993')], names[long('9007199254740992')])
end)

test('large longs keep their arithmetic', function()
  local big = long('9007199254740993')
  equal(big + 2, long('9007199254740995'))
  equal(2 - big, long('-9007199254740991'))
  equal(big * 3, long('27021597764222979'))
  equal(-big, long('-9007199254740993'))
  equal(big - (big - 5), 5)
  returns({ 993, 7, -7 }, big % 1000, -big % 1000, big % -1000)
  equal(math.maxinteger + 1, math.mininteger)
  equal(math.mininteger % -1, 0)
  equal(big / 2 ^ 54, 0.5)
  returns({ true, false, true, true }, big > big - 1, big < 2 ^ 53, big <= big, 0.5 < big)
  fails(function() return big + {} end, 'arithmetic')
  fails(function() return big < 'a' end, 'compare')
  fails(function() return big .. {} end, 'concatenate')
end)

test('a proxy that only a finalizer holds is still the one for its object', function()
  local holder, kept, is_same = F.Unit(), nil, nil
  local function abandon()
    local unit = F.Unit('ann', 7)
    holder.target = unit
    drop(function() kept, is_same = unit, rawequal(unit, holder.target) end)
  end
  abandon()
  harness.collect()
  equal(is_same, true)
  equal(rawequal(kept, holder.target), true)
  holder.target = nil
  harness.collect()
  for i = 1, 100 do F.Unit('other', i) end
  equal(kept.hp, 7)
end)

test('no finalizer runs while values from C# are half read', function()
  local Path, finalized, wrong = System.IO.Path, 0, 0
  local function disturb()
    finalized = finalized + 1
    Path.ChangeExtension(('z'):rep(400), tostring(finalized))
  end
  local echo = System.Action(System.String, System.String)(function(first, second)
    if first:sub(2) ~= second:sub(2) or second:sub(1, 1) ~= 'b' then wrong = wrong + 1 end
  end)
  for i = 1, 5000 do
    drop(disturb)
    local text = tostring(i):rep(100)
    echo('a' .. text, 'b' .. text)
  end
  equal(wrong, 0)
  equal(finalized > 0, true)
end)

test('a hook on calls sees no half-read values either', function()
  local seen
  local echo = System.Action(System.String)(function(text) seen = text end)
  debug.sethook(function() System.IO.Path.ChangeExtension(('z'):rep(400), 'x') end, 'cr')
  local ok = pcall(echo, ('a'):rep(300))
  debug.sethook()
  returns({ true, ('a'):rep(300) }, ok, seen)
end)

test('making proxies drives the collector', function()
  collectgarbage()
  local bound = 4 * collectgarbage('count') + 2048
  for _, class in ipairs({ F.Vec3, F.Transform }) do
    for _ = 1, harness.many(300000) do class() end
    equal(collectgarbage('count') < bound, true)
  end
end)

test("a foreign userdata with a proxy's metatable is no proxy", function()
  local unit, file = F.Unit(), assert(io.tmpfile())
  local own = getmetatable(file)
  debug.setmetatable(file, getmetatable(unit))
  local ok = pcall(function() return file.hp end)
  debug.setmetatable(file, own)
  file:close()
  equal(ok, false)
end)

test('a hint reaches C# on every engine', function()
  -- luacheck: read globals luaenv
  local ok, message = pcall(luaenv.DoString, luaenv, 'CS.Fixtures.Unit():Tik()')
  equal(ok, false)
  harness.contains(message, "'Unit' has no member 'Tik'; did you mean 'Tick'?")
  equal(select(2, message:gsub('did you mean', '')), 1)
end)

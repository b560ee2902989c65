-- Usage: differential.lua SEED STEPS
-- Does seeded random things to C# values and prints each outcome. Two builds must print the same.
-- Each step is compiled from text and run three times, so that the VM's shortcuts are learnt and used.
local F, System = CS.Fixtures, CS.System
local seed, steps = math.tointeger(tonumber(arg[1])), tonumber(arg[2])
math.randomseed(seed)

local function pick(list) return list[math.random(#list)] end

local shelf = F.Shelf()
local world = {
  F = F, unit = F.Unit(), other = F.Unit('other', 3), point = F.Vec3(1, 2, 3), money = F.Money(7),
  numbers = shelf.numbers, list = shelf.list, prices = shelf.prices, twice = F.Delegates().twice,
  ship = F.Ship(), Unit = F.Unit, Vec3 = F.Vec3, Team = F.Team, Math = System.Math,
}

-- No table has two names, since their order differs from run to run.
local VALUES = {
  '0', '1', '2', '-1', '300', '2147483648', '0x7fffffffffffffff', '0.5', '2.0', '-0.0', '1e39', 'nil', 'true',
  'false', '""', '"7"', '"pear"', '"Red"', '"\\255"', '("long"):rep(99)', '{}', '{ 1, 2, 3 }', '{ 1, "x" }',
  '{ y = 5 }', '{ hp = 2 }', 'unit', 'other', 'point', 'money', 'list', 'numbers', 'twice', 'Unit',
  'Team.Blue', 'F.Access.Read', 'Vec3(3, 2, 1)', '(function(a) return a end)', 'unit.transform',
}
local SUBJECTS = {
  unit = { 'hp', 'speed', 'name', 'target', 'velocity', 'Level', 'Armor', 'Heal', 'Side', 'serial', 'Kind' },
  point = { 'x', 'y', 'z', 'Height' },
  ship = { 'Pos', 'anchor', 'label' },
  list = { 'Capacity' },
  Unit = { 'Spawned', 'DeltaTime', 'MaxLevel', 'Species' },
}
local CALLS = {
  'unit:Add', 'unit:Blend', 'unit:Targets', 'unit:Measure', 'unit:Push', 'unit:TryGetHp', 'unit:IsOn',
  'unit:Scale', 'unit:Hit', 'unit:Greet', 'unit:Damage', 'unit.Add', 'point:Dot', 'point:Grow', 'list:Add',
  'list:Contains', 'prices:TryGetValue', 'Unit.Max', 'Unit:Max', 'Unit.Describe', 'Math.Max', 'Math.Abs',
  'F.Shelf.Total', 'F.Delegates.Apply', 'F.Generics.NameOf', 'Unit', 'Vec3', 'twice',
}
local OPERATORS = { '+', '-', '*', '/', '%', '&', '|', '==', '~=', '<', '<=' }

local SLOT_TYPES = {
  System.Int32, System.Byte, System.Double, System.String, System.Object, F.Team, F.Vec3, F.Unit,
}
for i, class in ipairs(SLOT_TYPES) do world['slot' .. i] = F.Slot(class)() end

local function value() return '(' .. pick(VALUES) .. ')' end
local function host_value() return pick({ 'unit', 'point', 'money', 'twice', 'Team.Red', 'F.Access.Run' }) end
local function slot() return 'slot' .. math.random(#SLOT_TYPES) end
local function element() return pick({ 'numbers', 'list', 'prices' }) .. '[' .. value() .. ']' end

local function member()
  local subject = pick({ 'unit', 'unit', 'point', 'ship', 'list', 'Unit' })
  return subject .. '.' .. pick(SUBJECTS[subject])
end

local function arguments()
  local list = {}
  for i = 1, math.random(0, 3) do list[i] = math.random(2) == 1 and math.random(0, 2) or value() end
  return '(' .. table.concat(list, ', ') .. ')'
end

local function assignment(place) return ('%s = %s; return %s'):format(place, value(), place) end

local FORMS = {
  function() return 'return ' .. member() end,
  function() return 'return ' .. element() end,
  function() return assignment(member()) end,
  function() return assignment(element()) end,
  function() return assignment(slot() .. pick({ '.field', '.Property', '.array[0]', '.list[0]' })) end,
  function() return 'return ' .. pick(CALLS) .. arguments() end,
  function() return 'local a, b, c = ' .. pick(CALLS) .. arguments() .. '; return a, b, c' end,
  function() return ('local _ = %s %s %s; return _'):format(host_value(), pick(OPERATORS), value()) end,
  function() return ('local _ = %s %s %s; return _'):format(value(), pick(OPERATORS), host_value()) end,
  function()
    local route = pick({ 'Take(%s)', 'TakeRef(%s)', 'TakeEither(%s)', 'TakeEntry({ %s })',
      'TakeKey({ key = %s })', 'TakeResult(function() return %s end)' }):format(value())
    return ('local s = %s; s:%s; local got; s:GiveArgument(function(v) got = v end); return s.Shown, got')
      :format(slot(), route)
  end,
}

local function show(result)
  if type(result) == 'table' or type(result) == 'function' then return type(result) end
  local text = type(result) == 'userdata' and F.Text.Of(result) or tostring(result)
  return (math.type(result) or type(result)) .. ' ' .. ('%q'):format(text):gsub('\n', 'n'):gsub(': 0x%x+', '')
end

for step = 1, steps do
  local source = pick(FORMS)()
  local run = assert(load(source, '=step', 't', world))
  for _ = 1, 3 do
    local results = table.pack(pcall(run))
    -- Traces name frames of C and of C#, which differ with the build and with the JIT's tier.
    if not results[1] then results[2] = results[2]:gsub('\nstack traceback:.*', '') end
    for i = 1, results.n do results[i] = show(results[i]) end
    print(step, source, table.concat(results, ', '))
  end
  if step % 50 == 0 then collectgarbage(pick({ 'step', 'collect' })) end
end

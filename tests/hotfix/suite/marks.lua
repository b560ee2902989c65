-- What is woven, and what a script is told when it names something else.
local harness = require 'harness'
local test, equal, returns, fails = harness.test, harness.equal, harness.returns, harness.fails
local W, M = CS.Woven, CS.Woven.Marks

local function two()
  return 2
end

local function refuses(class, name, ...)
  fails(function() xlua.hotfix(class, name, two) end, ...)
end

test('a static list in a field, or in a query with flags', function()
  xlua.hotfix('Woven.Marks.InField+Inner`1', 'Run', two)
  xlua.hotfix(M.InQuery, 'Run', two)
  returns({ 2, 2 }, M.InField.Run(), M.InQuery.Run())
  refuses(M.InQuery, 'get_Size', 'its marks leave it out')
end)

test('a mark on one member', function()
  xlua.hotfix(M.OneMember, 'get_Size', two)
  equal(M.OneMember.Size, 2)
  refuses(M.OneMember, 'Run', 'not woven')
end)

test('flags and HotfixIgnore leave members out', function()
  for _, name in ipairs({ 'get_Auto', 'Private', 'Pointer', 'Exempt' }) do
    refuses(M.Flagged, name, "cannot patch '" .. name .. "' of 'Flagged'", 'its marks leave it out')
  end
  xlua.hotfix(M.Flagged, 'get_Written', two)
  equal(M.Flagged.Written, 2)
end)

test('a private nested type, by name', function()
  xlua.hotfix('Woven.Marks.Witness+Hidden', 'Run', two)
  equal(M.Witness.RunHidden(), 2)
end)

test('patching runs no static constructor', function()
  xlua.hotfix(M.Lazy, 'Run', two)
  equal(M.Witness.HasRun, false)
  equal(M.Lazy.Run(), 2)
  equal(M.Witness.HasRun, true)
end)

test('a mistake is named', function()
  refuses(M.Unmarked, 'Run', 'without the mark [Hotfix]')
  refuses(W.Calc, 'Revael', "did you mean 'Reveal'")
  refuses(W.Calc, 'Level', "such as 'get_Level'")
  refuses(W.Leaf, 'Find', "its base 'Middle' has")
  refuses(M.Lazy, '.cctor', 'static constructor')
  refuses(W.Calc, 'Add(string)', 'candidates', 'Add(int, int)')
  refuses(W.Calc, 5, "a method's name expected")
  refuses('No.Such', 'Run', 'type expected')
  fails(function() xlua.hotfix(W.Calc, 'Add', 'text') end, "function expected, got string 'text'")
  fails(function() tidelock.hotfix(W.Calc, 'Add') end, 'function expected')
  fails(function() tidelock.type_arguments(print) end, 'the original of a patch expected')
end)

test('a table with a mistake patches nothing', function()
  local patches = { Twice = two, Factorial = two, get_Title = two, Nope = two }
  fails(function() xlua.hotfix(W.Calc, patches) end, 'Nope')
  returns({ 5, 6, 'calc' }, W.Calc.Twice(5), W.Calc.Factorial(3), W.Calc.Title)
end)

-- Defaults, params, out, ref, in, spans, and the number of arguments.
local harness = require 'harness'
local test, equal, returns, fails = harness.test, harness.equal, harness.returns, harness.fails
local F = CS.Fixtures
local P, Spans, Vec3 = F.Parameters, F.Spans, F.Vec3

test('surplus arguments are dropped', function()
  equal(P.Pair(1, 'a', 'surplus', {}), '1 "a"')
  equal(F.Unit.Answer(1, 2), 42)
end)

test('a missing argument is nil', function()
  equal(P.Pair(1), '1 null')
  fails(function() P.Pair() end, '#1', 'Parameters.Pair', 'int expected')
end)

test('a missing argument takes its default', function()
  equal(P.Defaults(), '1 "two" Blue True')
  equal(P.Defaults(5, 'six'), '5 "six" Blue True')
  equal(P.Defaults(5, 'six', 'Red', false), '5 "six" Red False')
  equal(P.RichDefaults(), '(0, 0, 0) 1.25 3 null')
end)

test('nil is an argument, not a gap', function()
  equal(P.Defaults(5, nil), '5 null Blue True')
end)

test('a method that gains an optional parameter takes the same arguments', function()
  for _, method in ipairs({ F.Releases.First, F.Releases.Second }) do
    equal(method(1, { width = 2 }), '1 2x0')
    equal(method('1.5', F.Size()), '1.5 0x0')
  end
end)

test('params gathers any number of arguments', function()
  equal(P.Numbers(), '[]')
  equal(P.Numbers(1), '[1]')
  equal(P.Numbers(1, 2.0, '3'), '[1, 2, 3]')
  equal(P.Points(Vec3(1, 2, 3), { x = 4 }), '[(1, 2, 3), (4, 0, 0)]')
  equal(P.Anything('a', 1, 1.5, nil, 'b', true), 'a:Int64,Double,null,String,Boolean')
  equal(P.DefaultThenParams(), '9[]')
  equal(P.DefaultThenParams(1, 'a', 'b'), '1["a", "b"]')
end)

test('params takes a thousand arguments', function()
  local numbers = {}
  for i = 1, 1000 do numbers[i] = i end
  equal(P.Numbers(table.unpack(numbers)), '[' .. table.concat(numbers, ', ') .. ']')
end)

test('params takes a whole array', function()
  equal(P.Numbers(F.Shelf().numbers), '[10, 20, 30]')
  equal(P.Numbers({ 1, 2 }), '[1, 2]')
end)

test('a lone table or nil is one element of params, if an element can be that', function()
  for _ = 1, 2 do
    equal(P.Anything('a', { 1, 2, 3 }), 'a:LuaTable')
    equal(P.Anything('a', {}), 'a:LuaTable')
    equal(P.Anything('a', nil), 'a:null')
    equal(P.DefaultThenParams(1, nil), '1[null]')
    equal(P.DefaultThenParams(1, { 'a', 'b' }), '1["a", "b"]')
    equal(P.Anything('a', F.Shelf().words):find('[]', 1, true), nil)
  end
  equal(CS.System.String.Join(',', { 'a', 'b' }), 'a,b')
end)

test('a bad params argument is named by its position', function()
  fails(function() P.Numbers(1, 2, 'abc') end, '#3', 'Parameters.Numbers', 'int expected', "string 'abc'")
end)

test('out takes no argument and follows the result', function()
  returns({ true, 10 }, F.Unit():TryGetHp())
  returns({ 4, 2 }, P.Split(42))
  returns({ false, nil, F.Label('none', 1), n = 3 }, P.Miss())
end)

test('errors count the arguments as the script wrote them', function()
  fails(function() P.Split('abc') end, '#1', 'Parameters.Split')
end)

test('ref and out values come back in order', function()
  returns({ 'result', 11, 'noted', Vec3(2, 4, 6) }, P.Mixed(1, 10, Vec3(1, 2, 3)))
  local a, b = F.Unit(), F.Unit()
  returns({ b, a }, P.Swap(a, b))
end)

test('in takes a value and returns none', function()
  returns({ 10.0 }, P.SumIn(Vec3(1, 2, 3), 4))
end)

test('twenty arguments of mixed types keep their places', function()
  equal(
    P.Twenty(1, 2.5, 'c', Vec3(4, 5, 6), true, 0x10000000000, 7.5, 'Red', F.Unit('i'), -10,
      11, 12, 13, 14, 15, 16.5, 17.5, 18.5, 19.5, 't'),
    '1 2.5 "c" (4, 5, 6) True 1099511627776 7.5 Red Unit i -10 11 12 13 14 15 16.5 17.5 18.5 19.5 "t"')
end)

test('a span takes an array or a table', function()
  local shelf = F.Shelf()
  equal(Spans.Read(shelf.numbers), '[10, 20, 30]')
  equal(Spans.Read({ 1, 2 }), '[1, 2]')
  equal(Spans.Read({}), '[]')
  equal(Spans.Points({ { x = 1 } }), '[(1, 0, 0)]')
  equal(Spans.Words(shelf.words), '["a", null, "c"]')
  equal(Spans.Fill({ 0, 0 }, 7), 2)
end)

test('a span writes through to its array', function()
  local shelf = F.Shelf()
  Spans.Fill(shelf.numbers, 7)
  equal(shelf:Show('numbers'), '[7, 7, 7]')
end)

test('read-only spans of char and byte take a string', function()
  equal(Spans.Chars('a中😀'), '0061 4E2D D83D DE00')
  equal(Spans.Bytes('\0\xFFa'), '<00-FF-61>')
  equal(Spans.Bytes({ 1, 2 }), '<01-02>')
  equal(Spans.Bytes(nil), '<>')
end)

test('a span refuses what does not convert', function()
  fails(function() Spans.Read({ 1, 'abc' }) end, 'Spans.Read', 'int expected', "string 'abc'")
  fails(function() Spans.Read(F.Shelf().words) end, 'Spans.Read', 'string[]')
  fails(function() Spans.Chars('\xFF') end, 'Spans.Chars', 'UTF-8')
end)

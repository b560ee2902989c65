-- int64, utf8, list, and the small helpers.
local t = require 'harness'

t.test('int64 keeps every bit', function()
  local ship = Harbour.Ship.New()
  ship.id = int64.new('9223372036854775800') + 7
  t.returns({ '9223372036854775807', true }, tostring(ship.id), ship.id:equals('9223372036854775807'))
  t.returns({ 4294967295, 2147483647 }, int64.tonum2(ship.id))
  t.equal(int64.new(3, 2097153):tostring(), '9007203549708291')
  t.equal(int64.new(1, 2), 8589934593)
  for _, text in ipairs({ '-1', '-9223372036854775808', '0', '-4294967297', '1234567890123456789' }) do
    t.equal(int64.tostring(int64.new(int64.tonum2(text))), text)
  end
  t.fails(function() return (5).size end, 'attempt to index a number value')
  t.fails(function() return int64.new('9223372036854775808') end, 'long expected')
end)

t.test('uint64 keeps every bit', function()
  local most = uint64.new('18446744073709551615')
  t.returns({ 4294967295, 4294967295 }, uint64.tonum2(most))
  t.equal(uint64.tostring(uint64.new(0, 2147483648)), '9223372036854775808')
  t.equal(uint64.equals(most, uint64.new(4294967295, 4294967295)), true)
end)

t.test('utf8', function()
  local text = 'a潮é😀'
  t.returns({ 4, '潮é', 5, 3, 7 }, utf8.len(text), utf8.sub(text, 2, 3), utf8.byte_index(text, 3),
    utf8.char_index(text, 5), (utf8.prev(text)))
  t.returns({ 2, true, '' }, utf8.count('a.b.', '.'), utf8.contains(text, 2, '潮'), utf8.sub(text, 9))
  t.equal(utf8.sanitize('a\255\237\160\128b', '?'), 'a??b')
  t.fails(function() utf8.validate('ab\192') end, '#3')
end)

t.test('list', function()
  local items = list()
  local function all(walk)
    local values = {}
    for _, value in walk(items) do values[#values + 1] = value end
    return table.concat(values)
  end
  items:insert('c', items:push('b'))
  items:unshift('a')
  items:push('d')
  items:erase('c')
  t.returns({ 'abd', 'dba', 3, 3 }, all(ilist), all(rilist), items.length, items:clone().length)
  t.returns({ 'a', 'd', 'b', 'b', n = 6 }, items:shift(), items:pop(), items:head(), items:pop(), items:pop(),
    items:tail())
  t.equal(items.length, 0)
end)

t.test('helpers', function()
  t.equal(table.concat(('a..b.'):split('.'), '|'), 'a||b|')
  t.returns({ 3, 2 }, table.maxn({ [3] = 1 }), (select(2, unpack({ 1, 2 }))))
  t.equal(slot(rawget, { 5 })(1), 5)
  t.equal(math.abs(tolua.gettime() - os.time()) < 60, true)
end)

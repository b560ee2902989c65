-- The .NET class library, used as a script would use it.
local harness = require 'harness'
local test, equal, returns, fails = harness.test, harness.equal, harness.returns, harness.fails
local F, System = CS.Fixtures, CS.System
local Math, DateTime, TimeSpan = System.Math, System.DateTime, System.TimeSpan
local Regex, Numerics = System.Text.RegularExpressions.Regex, System.Numerics
local invariant = System.Globalization.CultureInfo.InvariantCulture

test('StringBuilder', function()
  local builder = System.Text.StringBuilder('a')
  builder:Append('b'):Append(1):Append(0x10000000000):Append(true):Append('-', 2):Append(F.Unit('ann'))
  equal(builder:ToString(), 'ab11099511627776True--Unit ann')
  builder:Clear():AppendFormat('{0}/{1}', 1, 'two'):Insert(0, '中'):Replace('two', '2')
  builder[1] = '0'
  returns({ '中0/2', 4, 0x4E2D }, builder:ToString(), builder.Length, builder[0])
end)

test('String and primitives', function()
  equal(System.String.Format('{0} {1} {2} {3}', 1, 'b', true, F.Team.Red), '1 b True Red')
  equal(System.String.Join(', ', 'a', 'b', 'c'), 'a, b, c')
  equal(System.String.IsNullOrEmpty(nil), true)
  equal(System.Int32.Parse('42'), 42)
  returns({ true, 42 }, System.Int32.TryParse('42'))
  returns({ false, 0 }, System.Int32.TryParse('abc'))
  equal(System.Int64.MaxValue, math.maxinteger)
  equal(System.Convert.ToBase64String('\0\xFF'), 'AP8=')
  equal(System.Text.Encoding.Unicode:GetBytes('a'), 'a\0')
end)

test('DateTime and TimeSpan', function()
  local start = DateTime(2024, 2, 28, 12, 0, 0)
  local finish = start:AddDays(1) + TimeSpan(12, 0, 0)
  equal(finish:ToString('yyyy-MM-dd HH:mm', invariant), '2024-03-01 00:00')
  equal(finish.DayOfWeek, System.DayOfWeek.Friday)
  equal((finish - start).TotalHours, 36.0)
  equal(finish - TimeSpan.FromHours(36), start)
  equal(start < finish, true)
  equal(DateTime.Parse('2024-03-01', invariant), finish)
  fails(function() DateTime(2024, 2, 30) end, 'ArgumentOutOfRangeException')
end)

test('Math keeps integers and floats apart', function()
  returns({ 2, 2.5, 2.0, 0x10000000000 },
    Math.Max(1, 2), Math.Max(1, 2.5), Math.Max(2, 1.5), Math.Max(1, 0x10000000000))
  returns({ 3, 3.5, 3.0, 5 }, Math.Abs(-3), Math.Abs(-3.5), Math.Sqrt(9), Math.Clamp(9, 0, 5))
  returns({ 2.0, 2.57, 2.0 }, Math.Round(2.5), Math.Round(2.567, 2), Math.Floor(2))
  equal(Math.Round(2.5, System.MidpointRounding.AwayFromZero), 3.0)
  equal(Math.PI, math.pi)
end)

test('Regex', function()
  local pattern = Regex([[(?<key>\w+)=(\d+)]])
  local match = pattern:Match('hp=10 mp=20')
  returns({ true, 'hp', '10' }, match.Success, match.Groups['key'].Value, match.Groups[1].Value)
  local found = {}
  for _, each in pairs(pattern:Matches('hp=10 mp=20')) do table.insert(found, each.Value) end
  equal(table.concat(found, ','), 'hp=10,mp=20')
  equal(pattern:Replace('hp=10', function(each) return each.Value:upper() end), 'HP=10')
  equal(Regex.IsMatch('ABC', 'abc', System.Text.RegularExpressions.RegexOptions.IgnoreCase), true)
end)

test('LINQ with Lua functions', function()
  local range = System.Linq.Enumerable.Range(1, 6)
  local even = range:Where(function(n) return n % 2 == 0 end)
  equal(F.Text.Of(even:ToArray()), '[2, 4, 6]')
  equal(F.Text.Of(even:Select(function(n) return 'n' .. n end):ToList()), '["n2", "n4", "n6"]')
  equal(F.Text.Of(range:OrderBy(function(n) return -n end):Take(2):ToArray()), '[6, 5]')
  returns({ 12, 3, 6 }, even:Sum(), even:Count(), even:Max())
  equal(range:Aggregate(function(a, b) return a * b end), 720)
  equal(range:First(function(n) return n > 4 end), 5)
  equal(F.Shelf().numbers:Any(function(n) return n > 30 end), false)
end)

test("a signature picks one of LINQ's own overloads", function()
  local range = System.Linq.Enumerable.Range(1, 4)
  equal(range['Sum<int>(IEnumerable<int>, Func<int, double>)'](range, function(n) return n end), 10.0)
end)

test("a function's parameter count chooses between delegate types", function()
  local picked = F.Shelf().list:Where(function(_, index) return index > 0 end)
  equal(F.Text.Of(picked:ToArray()), '[20, 30]')
end)

test('List with Lua functions', function()
  local shelf = F.Shelf()
  shelf.list:Sort(function(a, b) return b - a end)
  equal(shelf.list:RemoveAll(function(n) return n == 20 end), 1)
  shelf.list:AddRange(shelf.numbers)
  equal(shelf:Show('list'), '[30, 10, 10, 20, 30]')
end)

test('vectors and matrices', function()
  local Vector3 = Numerics.Vector3
  local v = Vector3(1, 2, 2)
  returns({ 3.0, 2.0, 9.0 }, v:Length(), v.Y, Vector3.Dot(v, v))
  equal(-(2 * v - Vector3.One), Vector3(-1, -3, -3))
  equal(Vector3.Cross(Vector3.UnitX, Vector3.UnitY), Vector3.UnitZ)
  local move = Numerics.Matrix4x4.CreateTranslation(v)
  equal(Vector3.Transform(Vector3.Zero, move), v)
  local invertible, inverse = Numerics.Matrix4x4.Invert(move)
  returns({ true, -2.0 }, invertible, inverse.M43)
end)

test('BigInteger and Complex', function()
  local big = Numerics.BigInteger.Pow(2, 100) + 1
  equal(big:ToString(), '1267650600228229401496703205377')
  equal(big > Numerics.BigInteger(math.maxinteger), true)
  equal((Numerics.Complex(0, 1) * Numerics.Complex(0, 1)).Real, -1.0)
end)

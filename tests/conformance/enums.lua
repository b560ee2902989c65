-- Enum values and flags.
local engine = require 'engine'
local harness = require 'harness'
local test, equal, fails = harness.test, harness.equal, harness.fails
local band, bor = engine.band, engine.bor
local F = CS.Fixtures
local Team, Access = F.Team, F.Access

test('each value is one userdata, however it is reached', function()
  local names = { [Team.Red] = 'red' }
  collectgarbage()
  equal(type(Team.Red), 'userdata')
  equal(names[F.Unit().Side], 'red')
  equal(names[Team.__CastFrom(1)], 'red')
  equal(names[CS.System.Enum.Parse(typeof(Team), 'Red')], 'red')
  equal(rawequal(F.Aliased.First, F.Aliased.Default), true)
  equal(rawequal(Team.__CastFrom(77), Team.__CastFrom(77)), true)
end)

test('a value equals no number and no other enum', function()
  equal(Team.Red == 1, false)
  equal(Team.Red == Access.Read, false)
  equal(Team.Red == Team.Blue, false)
end)

test('tostring gives the name and the number', function()
  equal(tostring(Team.Red), 'Red: 1')
  equal(tostring(F.Tiny.Low), 'Low: -128')
  equal(tostring(bor(Access.Read, Access.Run)), 'Read, Run: 5')
end)

test('__CastFrom takes a number or a name', function()
  equal(Team.__CastFrom(2), Team.Blue)
  equal(Team.__CastFrom('Blue'), Team.Blue)
  fails(function() Team.__CastFrom('Green') end, 'Team', 'Green')
  fails(function() Team.__CastFrom(1.5) end, 'Team')
end)

test('flags combine', function()
  equal(rawequal(bor(bor(Access.Read, Access.Write), Access.Run), Access.All), true)
  equal(band(Access.All, Access.Write), Access.Write)
  equal(band(Access.Read, Access.Write), Access.None)
  equal(bor(F.Wide.Top, F.Wide.Bottom):ToString(), 'Bottom, Top')
end)

test('flags of different enums do not combine', function()
  fails(function() local _ = bor(Access.Read, Team.Red) end, 'Access', 'Team')
end)

test("System.Enum's methods work", function()
  equal(Team.Blue:ToString(), 'Blue')
  equal(Team.Blue:GetHashCode(), 2)
  equal(Team.Blue:GetType(), typeof(Team))
  equal(Access.All:HasFlag(Access.Run), true)
  equal(Access.Read:HasFlag(Access.Run), false)
end)

test('constants are read-only, and a missing one is nil', function()
  equal(Team.Red, Team.__CastFrom(1))
  fails(function() Team.Red = Team.Blue end, "'Team.Red' is read-only")
  equal(Team.Green, nil)
end)

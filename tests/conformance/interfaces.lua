-- Tables as C# interfaces.
local harness = require 'harness'
local test, equal, returns, fails = harness.test, harness.equal, harness.returns, harness.fails
local F = CS.Fixtures

test('properties are live fields, inherited ones too', function()
  local script = { Name = 'guard', Level = 1 }
  local host = F.ScriptHost(script)
  script.Level = 2
  returns({ 'guard', 2 }, host.Name, host.Level)
  host.Level = 3
  equal(script.Level, 3)
end)

test('a method gets the table as self', function()
  local script = { Level = 5 }
  function script:Step(amount) return self.Level + amount end
  equal(F.ScriptHost(script):Step(2), 7)
end)

test('methods are looked up on each call, through metatables', function()
  local class = { Step = function() return 1 end }
  local script = setmetatable({}, { __index = class })
  local host = F.ScriptHost(script)
  equal(host:Step(0), 1)
  script.Step = function() return 2 end
  equal(host:Step(0), 2)
end)

test('out and ref values follow the result', function()
  local host = F.ScriptHost({
    TryFind = function(_, key, tries) return key == 'door', { x = 1 }, tries + 1 end,
  })
  equal(host:Find('door'), 'True (1, 0, 0) 2')
end)

test('an indexer is get_Item and set_Item', function()
  local host = F.ScriptHost({
    get_Item = function(self, index) return self[index] .. '!' end,
    set_Item = function(self, index, value) self[index] = value end,
  })
  host:Write(3, 'a')
  equal(host:Read(3), 'a!')
end)

test('an event is add_ and remove_', function()
  local script = {}
  function script:add_Changed(listener) self.listener = listener end
  function script:remove_Changed(listener) self.removed = listener:Equals(self.listener) end
  local host = F.ScriptHost(script)
  host:Listen()
  script.listener(4)
  host:StopListening()
  returns({ 4, true }, host.heard, script.removed)
end)

test('a missing method or a wrong value names the member', function()
  local host = F.ScriptHost({ Level = 'high' })
  fails(function() host:Step(1) end, 'IScript', 'Step')
  fails(function() local _ = host.Level end, 'Level', 'int expected', "string 'high'")
end)

test('the interface keeps its table alive', function()
  local host = F.ScriptHost({ Level = 4 })
  harness.collect()
  equal(host.Level, 4)
  equal(host.script.Level, 4)
end)

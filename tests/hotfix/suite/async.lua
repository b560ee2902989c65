-- luacheck: read globals luaenv
local harness = require 'harness'
local test, equal, contains = harness.test, harness.equal, harness.contains
local util = require 'xlua.util'
local W = CS.Woven
local outcome = W.Loader.Outcome

local function tick_until(is_done)
  local deadline = os.time() + 30
  while not is_done() do
    assert(os.time() < deadline, 'it never ended')
    W.Scenarios.Pump(luaenv)
  end
end

local function settled(task)
  tick_until(function() return outcome(task) ~= 'pending' end)
  return outcome(task)
end

local function run(name, finish)
  local loader = W.Loader()
  local task = loader:Start(name)
  equal(outcome(task), 'pending')
  loader[finish](loader, 10)
  return settled(task)
end

for _, name in ipairs({ 'Load', 'LoadValue', 'LoadPromise' }) do
  test(name .. ': a patch awaits, and its error or cancellation ends the task', function()
    local throws = false
    xlua.hotfix(W.Loader, name, function(self, extra)
      local size = tidelock.await(self.Download)
      assert(not throws, 'too big')
      return size * 2 + extra
    end)
    equal(run(name, 'Finish'), '21')
    equal(run(name, 'Cancel'), 'cancelled')
    throws = true
    contains(run(name, 'Finish'), 'too big')
  end)

  test(name .. ': a patch may await the original, or return its task', function()
    tidelock.hotfix(W.Loader, name, function(original, self) return -tidelock.await(original(self, 5)) end)
    equal(run(name, 'Finish'), '-15')
    tidelock.hotfix(W.Loader, name, function(original, self) return original(self, 7) end)
    equal(run(name, 'Finish'), '17')
  end)
end

test('a generic async method whose patch does not wait ends at once', function()
  xlua.hotfix(W.Loader, 'Pass', function(_, value) return value + 1 end)
  equal(outcome(W.Loader():Start('Pass')), '2')
end)

test('while hotfix_ex waits, other calls get the patch; once it goes on, it gets the original', function()
  util.hotfix_ex(W.Loader, 'Load', function(self, extra)
    tidelock.await(self.Download)
    return 2 * tidelock.await(self:Load(extra))
  end)
  local loader = W.Loader()
  local first, second = loader:Load(1), loader:Load(2)
  loader:Finish(10)
  harness.returns({ '22', '24' }, settled(first), settled(second))
end)

test('async void: a patch awaits', function()
  local loader = W.Loader()
  xlua.hotfix(W.Loader, 'Click', function(self) self.Log = 'lua ' .. tidelock.await(self.Download) end)
  loader:Click()
  equal(loader.Log, '')
  loader:Finish(3)
  tick_until(function() return loader.Log ~= '' end)
  equal(loader.Log, 'lua 3')
end)

test('async void: an error goes to the context, but Dispose during a wait is none', function()
  local script = "xlua.hotfix(CS.Woven.Loader, 'Click', function(self) %s end) CS.Woven.Loader():Click()"
  contains(W.Loader.ThrownInContext(script:format("error('no click')")), 'no click')
  equal(W.Loader.ThrownInContext(script:format('tidelock.await(self.Download)')), 'nothing')
end)

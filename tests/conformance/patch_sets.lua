-- Format 1 of patch sets and of the installed state, on every runtime's own zip and RSA.
local harness = require 'harness'
local v1 = require 'patch_format_1'
local equal, returns = harness.equal, harness.returns

local function test(name, body)
  harness.test(name, function()
    local device = CS.Fixtures.Device(v1.app, v1.app_version, v1.key)
    local passed, failure = pcall(body, device)
    device:Dispose()
    assert(passed, failure)
  end)
end

test('a whole set, a difference and a revert install in turn', function(device)
  equal(device:Install(v1.difference), 'MissingBase')
  equal(device:Install(v1.whole), '1')
  returns({ 1, '' }, device:Boot())
  equal(device:Load('main'), "return 'one'")
  equal(device:Load('old'), "return 'old'")
  equal(device:Confirm(), true)

  equal(device:Install(v1.difference), '2')
  returns({ 2, '' }, device:Boot())
  equal(device:Load('main'), "return 'two'")
  equal(device:Load('界面.shop'), "return 'shop'")
  equal(device:Load('old'), nil)
  equal(device:Read('tidelock-state'), 'tidelock-state 1\napp com.example.game\napp-version 1.4.0\n'
    .. 'minimum 3\ntrial 2\ntrial-starts 1\nconfirmed 1\nprevious 0\n')

  equal(device:Install(v1.revert), '3')
  returns({ 3, '' }, device:Boot())
  equal(device:Load('main'), nil)
  equal(device:Install(v1.whole), 'NotNewer')
end)

test('an installed folder opens, and falls back from the set that did not confirm', function(device)
  for name, file in pairs(v1.folder) do device:Write(name, file) end
  equal(device.MinimumVersion, 3)
  returns({ 1, 'Unconfirmed' }, device:Boot())
  equal(device:Load('main'), "return 'one'")

  device:Write('tidelock-set-1.zip', v1.folder['tidelock-state'])
  returns({ 0, 'Unconfirmed Damaged' }, device:Boot())
end)

test('a changed header or zip is refused', function(device)
  local set = v1.whole:gsub('\n', '')
  for _, at in ipairs({ 128, #set - 200 }) do
    local other = set:sub(at, at) == 'x' and 'y' or 'x'
    equal(device:Install(set:sub(1, at - 1) .. other .. set:sub(at + 1)), 'Tampered')
  end
  equal(device:Install(set:sub(1, -101)), 'Truncated')
end)

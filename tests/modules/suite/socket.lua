-- Every socket here is on loopback, and talks to a listener of the test's own.
local harness = require 'harness'
local socket = require 'socket'
local test, equal, returns = harness.test, harness.equal, harness.returns

local LOOPBACK = '127.0.0.1'

local function port_of(listener) return (select(2, listener:getsockname())) end

local function connect()
  local listener = assert(socket.bind(LOOPBACK, 0))
  local client = assert(socket.connect(LOOPBACK, port_of(listener)))
  local server = assert(listener:accept())
  listener:close()
  client:settimeout(30)
  server:settimeout(30)
  return client, server
end

test('TCP carries bytes, times out and sees the end', function()
  local client, server = connect()
  assert(client:send('line\n\0\255'))
  equal(socket.select({ server }, nil, 30)[1], server)
  equal(server:receive('*l'), 'line')
  equal(server:receive(2), '\0\255')
  server:settimeout(0)
  returns({ nil, 'timeout', '', n = 3 }, server:receive(1))
  client:close()
  server:settimeout(30)
  returns({ nil, 'closed', '', n = 3 }, server:receive(1))
  server:close()
end)

test('writing to a closed peer is an error, not a signal', function()
  local client, server = connect()
  server:close()
  local problem
  repeat problem = select(2, client:send('x')) until problem
  equal(problem, 'closed')
  client:close()
end)

test('UDP carries a datagram', function()
  local listener, sender = socket.udp(), socket.udp()
  assert(listener:setsockname(LOOPBACK, 0))
  listener:settimeout(30)
  assert(sender:sendto('ping', LOOPBACK, port_of(listener)))
  equal(listener:receive(), 'ping')
  listener:close()
  sender:close()
end)

test('its helpers in Lua and C work together', function()
  equal(require('socket.url').parse('http://localhost:8080/a?b').port, '8080')
  equal(require('mime').encode('base64')('Ada'), 'QWRh')
end)

-- `int64` and `uint64`. Their values are the engine's own integers, which hold all 64 bits.
---@type DialectCore
local core = ...
local unsigned = uint64
local Int64 = xlua.import_type('System.Int64')

local HALF = 4294967296

local function parse_signed(value)
  return core.unbox(core.box(Int64, value))
end

-- LuaJIT multiplies two plain numbers as floats. Times HALF, this wraps to zero and leaves the rest exact.
local WIDE = unsigned.parse('4611686018427387904')

local function join(low, high)
  return (WIDE + parse_signed(high) % HALF) * HALF + parse_signed(low) % HALF
end

local function library(parse, write)
  local functions = { tostring = write, zero = 0 }

  function functions.new(value, high)
    return high and join(value, high) or parse(value or 0)
  end

  function functions.equals(a, b)
    return parse(a) == parse(b)
  end

  function functions.tonum2(value)
    value = parse(value)
    local low, high = unsigned.remainder(value, HALF), unsigned.divide(value, HALF)
    return low, (parse == parse_signed and high >= HALF / 2) and high - HALF or high
  end

  return functions
end

local int64 = library(parse_signed, function(value) return tostring(parse_signed(value)) end)
_G.int64 = int64
for name, value in pairs(library(unsigned.parse, unsigned.tostring)) do rawset(unsigned, name, value) end

-- As in ToLua, a long has methods.
local METHODS = { tostring = int64.tostring, equals = int64.equals, tonum2 = int64.tonum2 }

local function index(_, key)
  return METHODS[key] or error('attempt to index a number value', 2)
end

for _, sample in ipairs({ 0, WIDE }) do
  local metatable = debug.getmetatable(sample) or {}
  metatable.__index = index
  debug.setmetatable(sample, metatable)
end

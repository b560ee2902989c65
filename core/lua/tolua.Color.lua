-- Color as a table.
---@type DialectCore
local core = ...
local max, min, Mathf = math.max, math.min, rawget(_G, 'Mathf')

local Color, get = core.load('tolua.class')('Color', { 'r', 'g', 'b', 'a' })

local function new(r, g, b, a)
  return setmetatable({ r = r or 0, g = g or 0, b = b or 0, a = a or 1 }, Color)
end

Color.New = new

function Color.Set(c, r, g, b, a)
  c.r, c.g, c.b, c.a = r, g, b, a or 1
end

function Color.Get(c)
  return c.r, c.g, c.b, c.a
end

function Color.Equals(c, d)
  return c.r == d.r and c.g == d.g and c.b == d.b and c.a == d.a
end

Color.__eq = Color.Equals

function Color.__add(c, d)
  return new(c.r + d.r, c.g + d.g, c.b + d.b, c.a + d.a)
end

function Color.__sub(c, d)
  return new(c.r - d.r, c.g - d.g, c.b - d.b, c.a - d.a)
end

function Color.__mul(c, d)
  if type(c) == 'number' then c, d = d, c end
  if type(d) == 'number' then return new(c.r * d, c.g * d, c.b * d, c.a * d) end
  return new(c.r * d.r, c.g * d.g, c.b * d.b, c.a * d.a)
end

function Color.__div(c, d)
  return new(c.r / d, c.g / d, c.b / d, c.a / d)
end

function Color.__tostring(c)
  return ('RGBA(%f,%f,%f,%f)'):format(c.r, c.g, c.b, c.a)
end

function Color.LerpUnclamped(c, d, t)
  return new(c.r + (d.r - c.r) * t, c.g + (d.g - c.g) * t, c.b + (d.b - c.b) * t, c.a + (d.a - c.a) * t)
end

function Color.Lerp(c, d, t)
  return Color.LerpUnclamped(c, d, Mathf.Clamp01(t))
end

function Color.GrayScale(c)
  return 0.299 * c.r + 0.587 * c.g + 0.114 * c.b
end

function Color.HSVToRGB(hue, saturation, value, is_hdr)
  local function channel(offset)
    local sector = (offset + hue * 6) % 6
    local level = value * (1 - saturation * Mathf.Clamp01(min(sector, 4 - sector)))
    return is_hdr == false and Mathf.Clamp01(level) or level
  end
  return new(channel(5), channel(3), channel(1))
end

function Color.RGBToHSV(c)
  local value = max(c.r, c.g, c.b)
  local range = value - min(c.r, c.g, c.b)
  if range == 0 or value == 0 then return 0, 0, value end
  local sector = value == c.r and (c.g - c.b) / range or value == c.g and 2 + (c.b - c.r) / range
    or 4 + (c.r - c.g) / range
  return sector / 6 % 1, range / value, value
end

local function mapper(curve)
  return function(c) return new(curve(c.r), curve(c.g), curve(c.b), c.a) end
end

get.gamma, get.linear = mapper(Mathf.LinearToGammaSpace), mapper(Mathf.GammaToLinearSpace)
get.grayscale = Color.GrayScale

function get.maxColorComponent(c)
  return max(c.r, c.g, c.b)
end

for name, channels in pairs({
  black = { 0, 0, 0 }, blue = { 0, 0, 1 }, clear = { 0, 0, 0, 0 }, cyan = { 0, 1, 1 }, green = { 0, 1, 0 },
  gray = { 0.5, 0.5, 0.5 }, grey = { 0.5, 0.5, 0.5 }, magenta = { 1, 0, 1 }, red = { 1, 0, 0 },
  white = { 1, 1, 1 }, yellow = { 1, 235 / 255, 4 / 255 },
}) do
  get[name] = function() return new(channels[1], channels[2], channels[3], channels[4]) end
end

-- LayerMask as a table, and `Layer`, which gives each layer's number by its name.
---@type DialectCore
local core = ...
local engine = core.unity_type('LayerMask')

local Layer = setmetatable({}, {
  __index = function(layers, name)
    local layer = engine and type(name) == 'string' and engine.NameToLayer(name) or -1
    if layer >= 0 then layers[name] = layer end
    return rawget(layers, name)
  end,
})
_G.Layer = Layer

local LayerMask = core.load('tolua.class')('LayerMask')

function LayerMask.New(value)
  return setmetatable({ value = value or 0 }, LayerMask)
end

function LayerMask.Get(mask)
  return mask.value
end

function LayerMask.NameToLayer(name)
  return Layer[name]
end

function LayerMask.LayerToName(layer)
  return engine.LayerToName(layer)
end

function LayerMask.GetMask(...)
  local mask, seen = 0, {}
  for _, name in ipairs({ ... }) do
    local layer = Layer[name]
    if layer and not seen[layer] then
      -- The last layer is the sign of an int.
      mask, seen[layer] = mask + math.floor(layer == 31 and -2 ^ 31 or 2 ^ layer), true
    end
  end
  return mask
end

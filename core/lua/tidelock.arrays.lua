-- Copies between sequences and C# arrays, for both dialects.
local Array = xlua.import_type('System.Array')

local arrays = {}

---@param element any A System.Type.
---@param length integer
function arrays.new(element, length)
  return Array['CreateInstance(System.Type,int)'](element, length)
end

---@param sequence any[]
---@param element any A System.Type.
function arrays.from_table(sequence, element)
  local array = arrays.new(element, #sequence)
  for i = 1, #sequence do array[i - 1] = sequence[i] end
  return array
end

---@return any[]
function arrays.to_table(array)
  local sequence = {}
  for i = 1, #array do sequence[i] = array[i - 1] end
  return sequence
end

return arrays

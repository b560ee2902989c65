-- ToLua's `utf8`, whose positions are of bytes unless they are named characters. Lua's own functions stay.
local utf8 = setmetatable({}, { __index = rawget(_G, 'utf8') })
rawset(_G, 'utf8', utf8)

-- The encodings of one character.
local VALID = {
  '^[^\128-\255]', '^[\194-\223][\128-\191]', '^\224[\160-\191][\128-\191]', '^\237[\128-\159][\128-\191]',
  '^[\225-\236\238\239][\128-\191][\128-\191]', '^\240[\144-\191][\128-\191][\128-\191]',
  '^[\241-\243][\128-\191][\128-\191][\128-\191]', '^\244[\128-\143][\128-\191][\128-\191]',
}

function utf8.isvalid(text, position)
  for _, pattern in ipairs(VALID) do
    if text:find(pattern, position) then return true end
  end
  return false
end

-- The position after the character at `position`, and whether that began as a character does.
function utf8.next(text, position)
  local width, lead = 1, position and text:byte(position) or 0
  if lead >= 0xC2 and lead <= 0xF4 then width = lead < 0xE0 and 2 or lead < 0xF0 and 3 or 4 end
  position = (position or 0) + width
  if position <= #text then return position, lead < 0x80 or width > 1 end
end

utf8.next_raw = utf8.next

function utf8.byte_indices(text, after)
  return utf8.next, text, after
end

function utf8.prev(text, position)
  for start = (position or #text + 1) - 1, 1, -1 do
    if not text:find('^[\128-\191]', start) then return start, true end
  end
end

function utf8.byte_indices_reverse(text, before)
  return utf8.prev, text, before
end

function utf8.len(text)
  local count = 0
  for _ in utf8.byte_indices(text) do count = count + 1 end
  return count
end

function utf8.byte_index(text, character)
  for position in utf8.byte_indices(text) do
    character = character - 1
    if character == 0 then return position end
  end
end

function utf8.char_index(text, wanted)
  local count = 0
  for position in utf8.byte_indices(text) do
    count = count + 1
    if position == wanted then return count end
  end
end

function utf8.sub(text, first, last)
  assert(first >= 1 and (not last or last >= 0), 'characters are counted from 1')
  local start, after = utf8.byte_index(text, first), last and utf8.byte_index(text, last + 1)
  return start and text:sub(start, after and after - 1) or ''
end

function utf8.contains(text, position, part)
  return position >= 1 and text:sub(position, position + #part - 1) == part
end

function utf8.count(text, part)
  assert(#part > 0, 'the text to count is empty')
  return select(2, text:gsub(part:gsub('%p', '%%%0'), ''))
end

-- `replacer(text, first, last, ...)` gives the text in place of a character, or nothing to keep it.
function utf8.replace(text, replacer, ...)
  local parts = {}
  for first in utf8.byte_indices(text) do
    local last = (utf8.next(text, first) or #text + 1) - 1
    parts[#parts + 1] = replacer(text, first, last, ...) or text:sub(first, last)
  end
  return table.concat(parts)
end

function utf8.validate(text)
  for position in utf8.byte_indices(text) do
    if not utf8.isvalid(text, position) then error(('invalid utf8 char at #%d'):format(position), 2) end
  end
end

function utf8.sanitize(text, replacement)
  return utf8.replace(text, function(_, first)
    return not utf8.isvalid(text, first) and (replacement or '\239\191\189')
  end)
end

-- The functions of Lua 5.1 that ToLua's scripts use most, and those that ToLua adds to Lua's.

local function add_missing(library, functions)
  for name, value in pairs(functions) do
    if library[name] == nil then library[name] = value end
  end
end

local function greatest_index(t)
  local greatest = 0
  for key in pairs(t) do
    if type(key) == 'number' and key > greatest then greatest = key end
  end
  return greatest
end

add_missing(_G, { loadstring = load, unpack = table.unpack })
add_missing(table, { getn = function(t) return #t end, maxn = greatest_index })
add_missing(math, {
  atan2 = math.atan,
  log10 = function(x) return math.log(x, 10) end,
  pow = function(x, y) return x ^ y end,
})

local function split(input, delimiter)
  input, delimiter = tostring(input), tostring(delimiter)
  if delimiter == '' then return false end
  local parts, start = {}, 1
  repeat
    local first, last = input:find(delimiter, start, true)
    parts[#parts + 1] = input:sub(start, first and first - 1)
    start = last and last + 1 or start
  until not first
  return parts
end
rawset(string, 'split', split)

-- The name of the module whose chunk called `import`: in Lua 5.1 it is still the first local of `require`.
local function importing_module()
  for level = 3, 4 do
    local _, value = debug.getlocal(level, level == 3 and -1 or 1)
    if type(value) == 'string' then return value end
  end
  error("import needs the current module's name as its second argument", 3)
end

-- Each leading dot climbs one level from the current module.
function _G.import(name, current)
  local dots, rest = name:match('^(%.*)(.*)')
  if dots == '' then return require(name) end
  local parts = split(current or importing_module(), '.') --[[@as string[] ]]
  for _ = 1, #dots do parts[#parts] = nil end
  parts[#parts + 1] = rest
  return require(table.concat(parts, '.'))
end

function _G.reimport(name)
  package.loaded[name], package.preload[name] = nil, nil
  return require(name)
end

-- Files are first sought as modules are, among the host's loaders.
local search_loaders, load_from_disk = package.searchers[2], loadfile

function _G.loadfile(path, ...)
  local chunk = path and select('#', ...) == 0 and search_loaders((path:gsub('%.lua$', '')))
  if type(chunk) == 'function' then return chunk end
  return load_from_disk(path, ...)
end

function _G.dofile(path)
  return assert(loadfile(path))()
end

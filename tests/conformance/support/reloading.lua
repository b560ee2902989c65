-- Modules whose source a test can edit.
local reloading = {}
local sources, count = {}, 0

table.insert(package.searchers, 1, function(name)
  if sources[name] then return assert(load(sources[name], '@' .. name .. '.lua')) end
end)

-- Makes a module available, and returns its name.
function reloading.provide(source)
  count = count + 1
  local name = 'module' .. count
  sources[name] = source
  return name
end

-- Requires `source`. Returns the module, and a function that reloads it with each `from` changed to the
-- `to` after it.
function reloading.start(source)
  local name = reloading.provide(source)
  return require(name), function(...)
    local edited, edits = source, { ... }
    for i = 1, #edits, 2 do
      local changes
      edited, changes = edited:gsub(edits[i]:gsub('%p', '%%%0'), function() return edits[i + 1] end)
      assert(changes > 0, edits[i])
    end
    sources[name] = edited
    return tidelock.reload(name)
  end, name
end

-- Only the default engine can read compiled code.
reloading.reads_code = (function()
  local make, edit = reloading.start 'return function() return function() return 1 end end'
  local inner = make()
  edit('1', '2')
  return inner() == 2
end)()

return reloading

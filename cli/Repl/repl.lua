-- Evaluates and completes the entries of the REPL. Results stay in Lua, so they print as tostring has them.

-- Kept aside, since an entry may assign to these globals.
local error, load, next, pcall, print, select, type = error, load, next, pcall, print, select, type
local find, gmatch, match, concat = string.find, string.gmatch, string.match, table.concat
local getmetatable, gethook, sethook = debug.getmetatable, debug.gethook, debug.sethook
local globals, rawget, members = _G, rawget, tidelock.members

---@param ... any
local function show(...)
  if select("#", ...) > 0 then print(...) end
end

---@param syntax_error string?
---@return boolean
local function is_at_end(syntax_error)
  return syntax_error ~= nil and find(syntax_error, "<eof>'?$") ~= nil
end

---Compiles `entry` as an expression or, failing that, as statements.
---@param entry string
---@return function? chunk
---@return string? syntax_error
local function compile(entry)
  local chunk, as_expression = load("return " .. entry, "=stdin", "t")
  if chunk then return chunk end
  local statements, as_statements = load(entry, "=stdin", "t")
  return statements, not statements and (is_at_end(as_expression) and as_expression or as_statements) or nil
end

---@param entry string
---@return boolean
local function is_unfinished(entry)
  return is_at_end(select(2, compile(entry)))
end

---@param entry string
---@param is_interrupted? fun(): boolean
---@return string? syntax_error
local function evaluate(entry, is_interrupted)
  local chunk, syntax_error = compile(entry)
  if not chunk then return syntax_error end
  if is_interrupted and not gethook() then
    sethook(function() if is_interrupted() then error("interrupted", 0) end end, "", 100000)
  end
  show(chunk())
end

---@param before string
---@return string names separated by spaces
local function names_after(before)
  local path, separator = match(before, "([%w_.]*)([.:]?)$")
  if separator == "" then path, separator = match(path, "^(.-)(%.?)$") end
  if find(before, "%.%.$") then path, separator = "", "" end
  if path == "" and separator ~= "" then return "" end

  -- What stands before a concatenation is no part of the path.
  local value = globals ---@type any
  for key in gmatch(match(path, "^.*%.%.(.*)") or path, "[^.]+") do value = value[key] end

  local names = {}
  local function add(name, is_callable)
    if type(name) == "string" and find(name, "^[%a_][%w_]*$") and (is_callable or separator ~= ":") then
      names[#names + 1] = name
    end
  end
  for name, kind in next, members(value) or {} do
    local is_callable = kind == "method" or kind == "event"
    if not (is_callable and separator == "." and type(value) == "userdata") then add(name, is_callable) end
  end

  -- A Lua object shows what its classes have. The count ends a circle of them.
  for _ = 1, 32 do
    for name, field in next, type(value) == "table" and value or {} do
      add(name, type(field) == "function")
    end
    value = rawget(getmetatable(value) or {}, "__index")
    if type(value) ~= "table" then break end
  end
  return concat(names, " ")
end

---@param before string
---@return string
local function complete(before)
  local ok, names = pcall(names_after, before)
  return ok and names or ""
end

return is_unfinished, evaluate, complete

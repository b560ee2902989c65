-- Evaluates one entry of the REPL. Results stay in Lua, so they print as Lua's tostring has them.

-- Kept aside, since an entry may assign to these globals.
local load, print, select, find = load, print, select, string.find

---@param ... any
local function show(...)
  if select("#", ...) > 0 then print(...) end
end

---@param syntax_error string?
---@return boolean
local function is_unfinished(syntax_error)
  return syntax_error ~= nil and find(syntax_error, "<eof>'?$") ~= nil
end

---Runs `entry` as an expression or, failing that, as statements.
---@param entry string
---@return string? syntax_error
---@return boolean? unfinished whether more input could cure the error
return function(entry)
  local chunk, as_expression = load("return " .. entry, "=stdin", "t")
  local as_statement
  if not chunk then chunk, as_statement = load(entry, "=stdin", "t") end
  if chunk then return show(chunk()) end

  if is_unfinished(as_expression) then return as_expression, true end
  return as_statement, is_unfinished(as_statement)
end

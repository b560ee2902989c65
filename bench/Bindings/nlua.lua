-- Presents the types to the scripts, importing each when it is first named.
luanet.load_assembly("Tidelock.Bench")

CS = {}
for _, namespace in ipairs({ "Workload", "Features" }) do
  CS[namespace] = setmetatable({}, {
    __index = function(types, name)
      types[name] = luanet.import_type(namespace .. "." .. name)
      return rawget(types, name)
    end,
  })
end

-- Presents the workload's types to cases.lua, and spells the cases that NLua writes differently.
luanet.load_assembly("Tidelock.Bench")

CS = { Workload = {} }
for _, name in ipairs({ "Team", "Unit", "Vec3", "World" }) do
  CS.Workload[name] = luanet.import_type("Workload." .. name)
end

CS.Features = {}
for _, name in ipairs({ "Calls", "Level0", "Level7", "Text", "Wide", "Widget" }) do
  CS.Features[name] = luanet.import_type("Features." .. name)
end

spellings = {
  ["event.raise"] = {
    "u:Damage(1)",
    "(function() u.Damaged:Remove(handler) return s end)()",
    "local handler = u.Damaged:Add(function(d) s = s + d end)",
  },
  ["event.add_remove"] = {
    "event:Remove(event:Add(f))",
    "(function() u:Damage(1) return n + s end)()",
    "local event = u.Damaged; local function f(d) s = s + d end",
  },
}

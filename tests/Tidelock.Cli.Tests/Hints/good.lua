-- Both runs and passes the language server, so the hints agree with the runtime.
local Hinted = CS.Hinted
local ada = Hinted.Knight("Ada")

ada:Fell("+", function(by, force) assert(by.Name == "Ada" and force == 3) end)
ada:Hit(3)
ada:Hit(ada, "axe")
ada.Health = Hinted.Knight.Count() + ada:Train(2) + ada:Say("a", "b") + ada["end"](ada, 1)

ada.Prices:Add("rope", 2)
local found, price = ada:TryFind("rope")
assert(found and price == ada.Prices.rope and price == ada.Prices["rope"])

assert(Hinted.Purse().gold == 4)

ada:Take("Bold")
ada:Take(Hinted.Stance.Calm | Hinted.Stance["end"], 2)
ada:MoveTo({ X = 1 })
ada:MoveTo(1.5)
assert((2 * ada.Position + Hinted.Spot()).X == 3)

local squad = Hinted.Squad()
squad:Add(ada:Keep(ada))
ada.Friends:AddRange(squad)
ada.Friends:ForEach(function(friend) assert(friend.Name == squad[0].Name) end)
for _, friend in pairs(ada.Friends) do assert(friend == ada.Friends[0]) end
assert(#ada.Rivals == ada.Rivals.Length and Hinted.Knight.Helm().Weight == 0)

local numbers = CS.System.Collections.Generic.List(CS.System.Int32)()
numbers:Add(CS.System.Math.Max(1, 2))
assert(typeof(Hinted.Knight).Name == "Knight" and ada:ToString())
tidelock.after(1, require("xlua.util").bind(print, "late")):cancel()
print("ran")

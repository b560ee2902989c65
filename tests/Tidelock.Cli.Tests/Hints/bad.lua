-- Each comment names what the language server must report on its line.
local ada = CS.Hinted.Knight("Ada")
print(ada.Helth) -- undefined-field
ada.Heatlh = 1 -- inject-field
ada:Hit("hard") -- param-type-mismatch
ada:Take("Blod") -- param-type-mismatch
ada:TryFind() -- missing-parameter
ada:Fell("+", function(by) print(by.Nmae) end) -- undefined-field
ada.Friends:Add(7) -- param-type-mismatch
print(ada.Friends[0].Nmae) -- undefined-field
print(ada.Rivals[0].Nmae) -- undefined-field
print(CS.Hinted.Squad()[0].Nmae) -- undefined-field
print((ada.Position + ada.Position).Z) -- undefined-field
print(CS.Hinted.Knigth) -- undefined-field
print(CS.Hinted.Stance.Blod) -- undefined-field
local _, price = ada:TryFind("rope")
ada:Hit(ada, price) -- param-type-mismatch
tidelock.wait("long") -- param-type-mismatch
CS.Hinted.Purse():Spend("all") -- param-type-mismatch
ada.Prices:TrimExcess("all") -- param-type-mismatch
CS.System.String.IsNullOrEmpty(ada) -- param-type-mismatch
print(CS.System.Maht) -- undefined-field

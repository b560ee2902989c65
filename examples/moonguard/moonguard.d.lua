---@meta
-- Describes the C# side to lua-language-server. This file is never run.

---@class Moonguard.MoonguardGame
---@field Scripts Moonguard.Scripts
---@field Scoreboard Moonguard.Scoreboard
---@field Steering integer

---@class Moonguard.Scripts
---@field Feed Moonguard.PatchFeed?
---@field Version integer
---@field IsRolledBack boolean
---@field IsPatchWaiting boolean

---@class Moonguard.PatchFeed
---@field Store { Confirm: fun(self): boolean }
---@field FetchAsync fun(self): userdata

---@class Moonguard.Scoreboard
---@field Score integer
---@field Streak integer
---@field Block fun(self): integer
---@field Miss fun(self)

---@class Moonguard.Drawing.Canvas
---@field Glow fun(self, x: number, y: number, radius: number, rgb: integer, strength: number)
---@field Ring fun(self, x: number, y: number, radius: number, rgb: integer, strength: number)
---@field Planet fun(self, x: number, y: number, radius: number)
---@field Rock fun(self, x: number, y: number, radius: number, rgb: integer)
---@field Box fun(self, x: number, y: number, width: number, height: number, rgb: integer, strength: number)
local Canvas = {}

---@param text string
---@param x number
---@param y number
---@param size integer
---@param rgb integer
---@param strength number?
---@param anchor number?
function Canvas:Text(text, x, y, size, rgb, strength, anchor) end

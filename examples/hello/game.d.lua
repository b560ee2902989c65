---@meta
-- Describes the C# side to lua-language-server. This file is never run.

---@class Game.Hero
---@field Name string
---@field Health integer
local Hero = {}

---@param amount integer
function Hero:Hurt(amount) end

---@param change "+"|"-"
---@param listener fun(amount: integer)
function Hero:Damaged(change, listener) end

CS = {
  Game = {
    ---@type fun(name: string): Game.Hero
    Hero = nil,
  },
  System = {
    Math = {
      ---@type fun(a: integer, b: integer): integer
      Max = nil,
    },
  },
}

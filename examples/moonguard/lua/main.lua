-- C# sees this table as an IGameScript.
require 'fixes'
local updates = require 'updates'
local view = require 'view'
local waves = require 'waves'
local World = require 'world'

---@class Main
---@field game Moonguard.MoonguardGame
---@field world World
local Main = {}

---@param game Moonguard.MoonguardGame
function Main:Start(game)
  self.game = game
  self.world = World.new(game.Scoreboard)
  tidelock.after(0, function() waves.run(self.world) end)
  tidelock.after(0, function() updates.run(game.Scripts) end)
end

---@param seconds number
function Main:Update(seconds)
  self.world:update(seconds, self.game.Steering)
end

---@param canvas Moonguard.Drawing.Canvas
function Main:Draw(canvas)
  view.draw(canvas, self.world, self.game.Scripts)
end

return Main

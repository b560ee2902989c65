-- A bad release. It compiles and loads, and then crashes the game at its first frame.
local view = {}

---@param canvas Moonguard.Drawing.Canvas
function view.draw(canvas)
  canvas:Glow(0, 0, 100, 2 ^ 40, 1)
end

return view

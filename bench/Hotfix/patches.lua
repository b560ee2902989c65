local Patched = CS.Features.Patched

updates = 0
xlua.hotfix(Patched, {
  Sum = function(a, b) return a + b end,
  Add = function(_, a, b) return a + b end,
  Update = function() updates = updates + 1 end,
  Measure = function(_, text) return #text end,
  Choose = function(_, unit) return unit end,
  Move = function(_, position) return position end,
})
require("xlua.util").hotfix_ex(Patched, "Wrapped", function(self, a, b) return self:Wrapped(a, b) - b end)

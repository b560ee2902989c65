-- ToLua's vectors are Lua tables, so the workload's is made one too, as Vector3 is.
local Vec3 = {}
Vec3.__index = Vec3

local function new(x, y, z) return setmetatable({ x = x, y = y, z = z }, Vec3) end
function Vec3.Dot(a, b) return a.x * b.x + a.y * b.y + a.z * b.z end
function Vec3.__add(a, b) return new(a.x + b.x, a.y + b.y, a.z + b.z) end
function Vec3.__mul(a, k) return new(a.x * k, a.y * k, a.z * k) end

TableVec3 = setmetatable(Vec3, { __call = function(_, x, y, z) return new(x, y, z) end })
tolua.valuetype(CS.Workload.Vec3, Vec3, { "x", "y", "z" })

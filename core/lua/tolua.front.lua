-- ToLua's dialect: its globals, its modules, and the members that its wrappers add to C#'s.
---@type DialectCore
local core = ...

local marshalling = core.load('tidelock.marshalling')
local arrays = core.load('tidelock.arrays')
core.callback = marshalling.make_callback_hook(false)

local function do_nothing() end

core.extras = {
  ['type'] = { New = '.ctor' },
  ['struct type'] = { New = '.ctor' },
  ['enum type'] = { IntToEnum = function(enum) return enum.__CastFrom end },
  enum = { ToInt = core.enum_to_integer },
  array = { ToTable = arrays.to_table },
  -- The collectors see to delegates.
  delegate = { Destroy = do_nothing },
}

local Services = marshalling.services
core.to_chars = Services.ToChars

-- A game need not export the types that it does not use, so this is not refused in strict mode.
function core.unity_type(name)
  local found = Services.FindType(nil, 'UnityEngine.' .. name)
  return found and core.table_of(found)
end

-- Each module sets its own globals, as ToLua's do, and may use those of the ones before it.
core.load('tolua.compatibility')
local names = core.load('tolua.names')
local tolua = core.load('tolua.library')(Services, arrays)
for module in ('delegates peers reflection int64 utf8 list Mathf Time'):gmatch('%S+') do
  core.load('tolua.' .. module)
end
for module in ('Vector2 Vector3 Vector4 Quaternion Color LayerMask beats timers coroutines'):gmatch('%S+') do
  core.load('tolua.' .. module)
end
tolua.host = core.load('tolua.host')
tolua.host.restrict = names.restrict

-- ToLua's scripts require its modules by these names.
local loaded = package.loaded
for name in ('Mathf Time Vector2 Vector3 Vector4 Quaternion Color LayerMask'):gmatch('%S+') do
  rawset(names.UnityEngine, name, _G[name])
  loaded['UnityEngine.' .. name] = _G[name]
end
local SETTING_GLOBALS = 'event slot typeof misc.functions System.Timer System.coroutine tolua.reflection'
for name in SETTING_GLOBALS:gmatch('%S+') do loaded[name] = true end
-- Each of its markers is nil, which holds the place of any `out` parameter.
loaded['tolua.out'] = {}
loaded.tolua, loaded.list, loaded['misc.utf8'] = tolua, rawget(_G, 'list'), utf8

-- These stay C# values. ToLua's Ray takes its direction first.
for name in ('Bounds Plane Ray RaycastHit Touch'):gmatch('%S+') do
  _G[name] = core.unity_type(name)
end
local Ray = rawget(_G, 'Ray')
if Ray then rawset(Ray, 'New', function(direction, origin) return Ray(origin, direction) end) end

-- A string that a script constructs is an object, so that it has C#'s methods.
rawset(xlua.import_type('System.String'), 'New', core.string_object)

names.start()

# Sets TIDELOCK_LUA_DIR to the src/ folder of the pinned release that TIDELOCK_ENGINE runs on.
include(${CMAKE_CURRENT_LIST_DIR}/FetchSource.cmake)

set(TIDELOCK_ENGINE lua54 CACHE STRING "lua54, lua53 or luajit; for tests also lua54-portable or lua55")

set(official URL_FOLDER https://www.lua.org/ftp)
set(landmark lvm.c)
if(TIDELOCK_ENGINE MATCHES "^lua54(-portable)?$")
    tidelock_fetch_source(lua_root OVERRIDE TIDELOCK_LUA_SOURCE DEBIAN_PACKAGE lua5.4 ${official} PINS
        lua-5.4.9 sid 2335b6c582a52654f94612bf10d2f4672805d05329aa6568b1d8cd9e5c6fb8e6
        lua-5.4.7 trixie 9fbf5e28ef86c69858f6d3d34eccc32e911c1a28b4120ff3e84aaa70cfbf1e30)
elseif(TIDELOCK_ENGINE STREQUAL "lua53")
    tidelock_fetch_source(lua_root OVERRIDE TIDELOCK_LUA53_SOURCE DEBIAN_PACKAGE lua5.3 ${official} PINS
        lua-5.3.6 trixie fc5fd69bb8736323f026672b1b7235da613d7177e72558893a0bdcd320466d60)
elseif(TIDELOCK_ENGINE STREQUAL "lua55")
    tidelock_fetch_source(lua_root OVERRIDE TIDELOCK_LUA55_SOURCE DEBIAN_PACKAGE lua5.5 ${official} PINS
        lua-5.5.1 sid 1c4b4068d67061f2a2231ad2b5422e77acea1487ea9890f6320af614f4373dce)
elseif(TIDELOCK_ENGINE STREQUAL "luajit")
    # LuaJIT has no releases. Debian packs those of OpenResty's branch, which follows it.
    tidelock_fetch_source(lua_root OVERRIDE TIDELOCK_LUAJIT_SOURCE DEBIAN_PACKAGE luajit PINS
        luajit2-2.1-20250117 trixie 99ad5fdfa85e08a291454f797f625fbb53f4d2129cac063922255a1fe34ccf1c)
    set(landmark lj_api.c)
else()
    message(FATAL_ERROR
        "TIDELOCK_ENGINE is '${TIDELOCK_ENGINE}'; it must be lua54, lua53, luajit, lua54-portable or lua55.")
endif()

if(EXISTS "${lua_root}/src/${landmark}")
    set(TIDELOCK_LUA_DIR "${lua_root}/src")
elseif(EXISTS "${lua_root}/${landmark}")
    set(TIDELOCK_LUA_DIR "${lua_root}")
else()
    message(FATAL_ERROR "${lua_root} does not hold Lua's source: it has neither src/${landmark} nor ${landmark}.")
endif()
message(STATUS "Lua source: ${TIDELOCK_LUA_DIR}")

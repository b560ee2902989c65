# Sets TIDELOCK_LUA_DIR to the src/ folder of the official Lua release.
include(${CMAKE_CURRENT_LIST_DIR}/FetchSource.cmake)

tidelock_fetch_source(lua_root
    OVERRIDE TIDELOCK_LUA_SOURCE
    DEBIAN_PACKAGE lua5.4
    URL_FOLDER https://www.lua.org/ftp
    PINS
        lua-5.4.9 sid 2335b6c582a52654f94612bf10d2f4672805d05329aa6568b1d8cd9e5c6fb8e6
        lua-5.4.7 trixie 9fbf5e28ef86c69858f6d3d34eccc32e911c1a28b4120ff3e84aaa70cfbf1e30
)

if(EXISTS "${lua_root}/src/lvm.c")
    set(TIDELOCK_LUA_DIR "${lua_root}/src")
elseif(EXISTS "${lua_root}/lvm.c")
    set(TIDELOCK_LUA_DIR "${lua_root}")
else()
    message(FATAL_ERROR "${lua_root} does not hold Lua's source: it has neither src/lvm.c nor lvm.c.")
endif()
message(STATUS "Lua source: ${TIDELOCK_LUA_DIR}")

include(CheckIPOSupported)
include(${PROJECT_SOURCE_DIR}/cmake/EmbedLua.cmake)

# The portable layer on Lua 5.4 and 5.5 is for tests, and stands in for the default library.
if(TIDELOCK_ENGINE MATCHES "^(lua53|luajit)$")
    set(library tidelock_${TIDELOCK_ENGINE})
else()
    set(library tidelock_lua54)
endif()

# Lua as released.
if(TIDELOCK_ENGINE STREQUAL "luajit")
    enable_language(ASM)
    include(${PROJECT_SOURCE_DIR}/cmake/LuaJit.cmake)
    set(lua_definitions LUAJIT_ENABLE_LUA52COMPAT ${TIDELOCK_LUAJIT_UNWINDING} _FILE_OFFSET_BITS=64)
    set(lua_generated ${CMAKE_CURRENT_BINARY_DIR}/luajit/src)
    tidelock_luajit_sources(lua_sources ${lua_generated} "${lua_definitions}")
    file(GLOB compatibility_sources CONFIGURE_DEPENDS engine/portable/luajit/*.c)
    set(lua_api lj_api.c)
    set(collector_step lj_gc_step)
else()
    file(GLOB lua_sources ${TIDELOCK_LUA_DIR}/*.c)
    list(FILTER lua_sources EXCLUDE REGEX "/(lua|luac)\\.c$")
    set(lua_definitions $<IF:$<STREQUAL:${TIDELOCK_ENGINE},lua53>,LUA_COMPAT_5_2,LUA_COMPAT_5_3>)
    set(lua_api lapi.c)
    set(collector_step luaC_step)
endif()

if(TIDELOCK_ENGINE STREQUAL "lua54")
    # engine/lua54 compiles these itself, by including them.
    list(FILTER lua_sources EXCLUDE REGEX "/(lapi|lauxlib|lbaselib|lcorolib|ldebug|ldo|lobject|lstring|lvm)\\.c$")
    file(GLOB engine_sources CONFIGURE_DEPENDS engine/lua54/*.c)
    set_source_files_properties(${TIDELOCK_LUA_DIR}/lgc.c PROPERTIES
        COMPILE_DEFINITIONS "luaS_resize=tl_engine_shrink_strings;luaM_free_=tl_engine_free")
else()
    file(GLOB engine_sources CONFIGURE_DEPENDS engine/portable/*.c)
    list(APPEND engine_sources ${compatibility_sources})
    # engine/portable/state.c says why.
    set_source_files_properties(${TIDELOCK_LUA_DIR}/${lua_api} PROPERTIES
        COMPILE_DEFINITIONS ${collector_step}=tl_state_step)
    set(engine_definitions TL_PORTABLE TL_COLLECTOR_STEP=${collector_step})
endif()

file(GLOB core_sources CONFIGURE_DEPENDS */*.c)
file(GLOB lua_modules CONFIGURE_DEPENDS lua/*.lua)
tidelock_embed_lua(${CMAKE_CURRENT_BINARY_DIR}/embedded.inc ${lua_modules})

add_library(${library} ${TIDELOCK_LIBRARY_TYPE}
    ${lua_sources} ${engine_sources} ${core_sources} ${CMAKE_CURRENT_BINARY_DIR}/embedded.inc)
target_include_directories(${library} PUBLIC include PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(${library} SYSTEM PRIVATE ${TIDELOCK_LUA_DIR} ${lua_generated})
target_compile_definitions(${library} PRIVATE ${TIDELOCK_LUA_SYSTEM} ${lua_definitions} ${engine_definitions})
tidelock_suit_platform(${library})
if(NOT CMAKE_LIBRARY_OUTPUT_DIRECTORY)
    set_target_properties(${library} PROPERTIES
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

# The stock lua_* symbols stay exported, for debuggers and C modules.
set(warnings -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Werror)
set_source_files_properties(${core_sources} PROPERTIES COMPILE_OPTIONS "${warnings};-fvisibility=hidden")
set_source_files_properties(${engine_sources} PROPERTIES COMPILE_OPTIONS "${warnings}")

# A compiler would join neighbouring stores through a vector register, and the reads that follow at
# once, of a frame or a Lua value, would wait for that.
target_compile_options(${library} PRIVATE -fno-tree-slp-vectorize)

# The portable primitives are calls to Lua's API, which only inlining makes as cheap as reading a field.
if(engine_definitions AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    set(eager --param=max-inline-insns-auto=120 --param=inline-unit-growth=400)
    set_property(SOURCE engine/portable/members.c engine/portable/protect.c engine/portable/proxies.c
        engine/portable/entry_direct.c engine/portable/records.c dialects/events.c
        binding/statics.c calls/entry.c calls/invoke.c calls/quick_fill.c convert/to_lua.c values/proxy.c
        APPEND PROPERTY COMPILE_OPTIONS ${eager})
    target_link_options(${library} PRIVATE --param=inline-unit-growth=400)
endif()

if(TIDELOCK_SANITIZE OR TIDELOCK_STRESS)
    target_compile_definitions(${library} PUBLIC TL_CHECKED PRIVATE LUAI_ASSERT LUA_USE_APICHECK)
    target_compile_options(${library} PRIVATE -O1 -UNDEBUG)
elseif(CMAKE_BUILD_TYPE STREQUAL "Debug")
    target_compile_definitions(${library} PRIVATE LUA_USE_APICHECK)
elseif(TIDELOCK_LIBRARY_TYPE STREQUAL "SHARED")
    # An archive of bitcode would suit only the linker of the same compiler.
    check_ipo_supported(RESULT has_lto LANGUAGES C)
    set_target_properties(${library} PROPERTIES INTERPROCEDURAL_OPTIMIZATION ${has_lto})
endif()
if(TIDELOCK_STRESS)
    target_compile_definitions(${library} PRIVATE HARDSTACKTESTS HARDMEMTESTS)
endif()

include(${PROJECT_SOURCE_DIR}/cmake/Modules.cmake)
tidelock_install(${library})

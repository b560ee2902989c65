include(CheckIPOSupported)
include(${PROJECT_SOURCE_DIR}/cmake/EmbedLua.cmake)

# Lua as released. engine/lua54 compiles lauxlib.c, ldebug.c, ldo.c and lvm.c itself, by including them.
file(GLOB lua_sources ${TIDELOCK_LUA_DIR}/*.c)
list(FILTER lua_sources EXCLUDE REGEX "/(lua|luac|lauxlib|ldebug|ldo|lvm)\\.c$")
file(GLOB engine_sources CONFIGURE_DEPENDS engine/lua54/*.c)
file(GLOB core_sources CONFIGURE_DEPENDS */*.c)
file(GLOB lua_modules CONFIGURE_DEPENDS lua/*.lua)
tidelock_embed_lua(${CMAKE_CURRENT_BINARY_DIR}/embedded.inc ${lua_modules})

add_library(tidelock_lua54 SHARED
    ${lua_sources} ${engine_sources} ${core_sources} ${CMAKE_CURRENT_BINARY_DIR}/embedded.inc)
target_include_directories(tidelock_lua54 PUBLIC include PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(tidelock_lua54 SYSTEM PRIVATE ${TIDELOCK_LUA_DIR})
target_compile_definitions(tidelock_lua54 PRIVATE LUA_COMPAT_5_3 LUA_USE_LINUX)
target_compile_options(tidelock_lua54 PRIVATE -fno-semantic-interposition -fno-plt -fno-stack-protector)
target_link_libraries(tidelock_lua54 PRIVATE m ${CMAKE_DL_LIBS})
# Another Lua in the process must not capture our calls to lua_*.
target_link_options(tidelock_lua54 PRIVATE LINKER:-Bsymbolic)
set_target_properties(tidelock_lua54 PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The stock lua_* symbols stay exported, for debuggers and C modules.
set(warnings -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Werror)
set_source_files_properties(${core_sources} PROPERTIES COMPILE_OPTIONS "${warnings};-fvisibility=hidden")
set_source_files_properties(${engine_sources} PROPERTIES COMPILE_OPTIONS "${warnings}")

if(TIDELOCK_SANITIZE OR TIDELOCK_STRESS)
    target_compile_definitions(tidelock_lua54 PUBLIC TL_CHECKED PRIVATE LUAI_ASSERT LUA_USE_APICHECK)
    target_compile_options(tidelock_lua54 PRIVATE -O1 -UNDEBUG)
else()
    check_ipo_supported(RESULT has_lto)
    set_target_properties(tidelock_lua54 PROPERTIES INTERPROCEDURAL_OPTIMIZATION ${has_lto})
endif()
if(TIDELOCK_STRESS)
    target_compile_definitions(tidelock_lua54 PRIVATE HARDSTACKTESTS HARDMEMTESTS)
endif()

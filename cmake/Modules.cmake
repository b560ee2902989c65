# Links C modules into ${library}, where `require` finds them. docs/native-modules.md describes this.
include(${CMAKE_CURRENT_LIST_DIR}/FetchSource.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/LinkModules.cmake)

# Debug builds are for checking the core, and are made often.
if(CMAKE_BUILD_TYPE STREQUAL "Debug")
    set(by_default OFF)
else()
    set(by_default ON)
endif()
option(TIDELOCK_CJSON "Link in cjson" ${by_default})
option(TIDELOCK_LPEG "Link in LPeg" ${by_default})
option(TIDELOCK_LUASOCKET "Link in LuaSocket, where the system has sockets" ${by_default})
set(TIDELOCK_MORE_MODULES "" CACHE FILEPATH "A CMake file with a call to tidelock_add_module for each further module")

if(TIDELOCK_CJSON)
    # Debian repacks this release and LuaSocket's, so each has two pins.
    tidelock_fetch_source(root OVERRIDE TIDELOCK_CJSON_SOURCE DEBIAN_PACKAGE lua-cjson
        URL_FOLDER https://kyne.au/~mark/software/download PINS
        lua-cjson-2.1.0 trixie 51bc69cd55931e0cba2ceae39e9efa2483f4292da3a88a1ed470eda829f6c778
        lua-cjson-2.1.0+dfsg trixie 94f1fce36742cf00e99c5071b309b9f71e6e7daf60a7151f7bf4ac0a97259ac4)
    # modules/cjson.h must come after cjson's own headers, which cannot be included twice.
    set(adapted ${CMAKE_CURRENT_BINARY_DIR}/modules/lua_cjson.c)
    file(READ ${root}/lua_cjson.c code)
    string(REPLACE "#include \"fpconv.h\"\n" "#include \"fpconv.h\"\n#include \"modules/cjson.h\"\n" code "${code}")
    file(WRITE ${adapted}.new "${code}")
    configure_file(${adapted}.new ${adapted} COPYONLY)
    tidelock_add_module(ROOT ${root} SOURCES ${adapted} fpconv.c strbuf.c OPENS cjson cjson.safe INCLUDES .
        DEFINITIONS $<$<BOOL:${MSVC}>:strncasecmp=_strnicmp>)
endif()

if(TIDELOCK_LPEG)
    tidelock_fetch_source(root OVERRIDE TIDELOCK_LPEG_SOURCE DEBIAN_PACKAGE lua-lpeg
        URL_FOLDER https://www.inf.puc-rio.br/~roberto/lpeg PINS
        lpeg-1.1.0 trixie 4b155d67d2246c1ffa7ad7bc466c1ea899bbc40fef0257cc9c03cecbaed4352a)
    tidelock_add_module(ROOT ${root} SOURCES lpcap.c lpcode.c lpcset.c lpprint.c lptree.c lpvm.c OPENS lpeg
        SCRIPTS re.lua)
endif()

if(TIDELOCK_LUASOCKET AND NOT CMAKE_SYSTEM_NAME MATCHES "^(Emscripten|WASI)$")
    tidelock_fetch_source(root OVERRIDE TIDELOCK_LUASOCKET_SOURCE DEBIAN_PACKAGE luasocket
        URL_FOLDER https://github.com/lunarmodules/luasocket/archive/v3.1.0 PINS
        luasocket-3.1.0 trixie bf033aeb9e62bcaa8d007df68c119c966418e8c9ef7e4f2d7e96bddeca9cca6e
        luasocket-3.1.0 trixie 35a6819789b51d94a52e6cee12f07cb17cf02927438d76c31231db06bbf31f0b)
    if(WIN32)
        set(system SOURCES wsocket.c LIBRARIES ws2_32)
    else()
        set(system SOURCES usocket.c)
    endif()
    tidelock_add_module(ROOT ${root}/src ${system}
        SOURCES auxiliar.c buffer.c compat.c except.c inet.c io.c luasocket.c mime.c options.c select.c tcp.c
            timeout.c udp.c
        OPENS socket.core mime.core
        SCRIPTS socket.lua ltn12.lua mime.lua socket.ftp=ftp.lua socket.headers=headers.lua socket.http=http.lua
            socket.smtp=smtp.lua socket.tp=tp.lua socket.url=url.lua
        DEFINITIONS LUASOCKET_API=)
endif()

if(TIDELOCK_MORE_MODULES)
    include(${TIDELOCK_MORE_MODULES})
endif()
tidelock_list_modules()

# core/modules/shared.c says why. On Windows a module names the library that it imports from.
if(CMAKE_SYSTEM_NAME MATCHES "^(Linux|Darwin)$")
    set_property(SOURCE ${TIDELOCK_LUA_DIR}/loadlib.c ${TIDELOCK_LUA_DIR}/lib_package.c APPEND PROPERTY
        COMPILE_DEFINITIONS dlopen=tl_shared_open dlerror=tl_shared_error)
    set_property(SOURCE modules/shared.c APPEND PROPERTY COMPILE_DEFINITIONS TL_SHARED_MODULES _GNU_SOURCE)
endif()

if(TIDELOCK_TESTS)
    # For the linter's sake. tests/modules/run.sh builds it.
    add_library(greeting OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/tests/modules/greeting.c)
endif()

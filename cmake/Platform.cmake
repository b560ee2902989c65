# All that differs between systems in how the library is built.

# What Lua's luaconf.h is told. WebGL gets plain C, since Unity's versions of Emscripten differ in _longjmp.
set(TIDELOCK_LIBRARY_TYPE SHARED)
if(CMAKE_SYSTEM_NAME STREQUAL "Emscripten")
    set(TIDELOCK_LIBRARY_TYPE STATIC)
    set(TIDELOCK_LUA_SYSTEM "")
elseif(CMAKE_SYSTEM_NAME STREQUAL "iOS")
    set(TIDELOCK_LIBRARY_TYPE STATIC)
    set(TIDELOCK_LUA_SYSTEM LUA_USE_IOS)
elseif(APPLE)
    # LUA_USE_MACOSX would ask Lua 5.3 for readline.
    set(TIDELOCK_LUA_SYSTEM LUA_USE_POSIX LUA_USE_DLOPEN)
    # Off a Mac, CMake would not know of @rpath, and would name the library by its path on this machine.
    set(CMAKE_SHARED_LIBRARY_RUNTIME_C_FLAG "-Wl,-rpath,")
elseif(WIN32)
    # With LUA_LIB, our files see Lua's API as defined in this library, not imported from another.
    set(TIDELOCK_LUA_SYSTEM LUA_BUILD_AS_DLL LUA_LIB=)
elseif(ANDROID AND CMAKE_SIZEOF_VOID_P EQUAL 4)
    # Lua would ask for a 64-bit fseeko, which came with Android 7.
    set(TIDELOCK_LUA_SYSTEM LUA_USE_LINUX _FILE_OFFSET_BITS=32)
else()
    set(TIDELOCK_LUA_SYSTEM LUA_USE_LINUX)
endif()

# Zig has no libgcc to unwind with, so on Linux LuaJIT then unwinds by itself.
if(TIDELOCK_ZIG_TARGET MATCHES "linux")
    set(TIDELOCK_LUAJIT_UNWINDING LUAJIT_NO_UNWIND)
else()
    set(TIDELOCK_LUAJIT_UNWINDING LUAJIT_UNWIND_EXTERNAL)
endif()

function(tidelock_suit_platform library)
    if(CMAKE_SYSTEM_NAME STREQUAL "Emscripten")
        return()
    endif()
    target_compile_options(${library} PRIVATE -fno-stack-protector)
    if(WIN32)
        set_target_properties(${library} PROPERTIES PREFIX "")
    elseif(NOT APPLE)
        target_compile_options(${library} PRIVATE -fno-semantic-interposition)
        if(CMAKE_SIZEOF_VOID_P EQUAL 8)
            # Clang refuses this on 32-bit Arm.
            target_compile_options(${library} PRIVATE -fno-plt)
        endif()
        target_link_libraries(${library} PRIVATE m ${CMAKE_DL_LIBS})
        # Another Lua in the process must not capture our calls to lua_*. Only ELF would let it.
        target_link_options(${library} PRIVATE LINKER:-Bsymbolic)
    endif()
    if(ANDROID)
        target_link_options(${library} PRIVATE LINKER:-z,max-page-size=16384)
    endif()
endfunction()

# Makes `cmake --install` write what the packages take.
function(tidelock_install library)
    if(CMAKE_SYSTEM_NAME STREQUAL "Emscripten")
        get_target_property(generated ${library} SOURCES)
        list(FILTER generated INCLUDE REGEX "\\.inc$")
        add_custom_target(generated DEPENDS ${generated})
        install(CODE "set(COMMANDS [[${PROJECT_BINARY_DIR}/compile_commands.json]])")
        install(SCRIPT ${PROJECT_SOURCE_DIR}/cmake/FlattenSource.cmake)
    else()
        install(FILES $<TARGET_FILE:${library}> DESTINATION .)
    endif()
endfunction()

# Sets <sources> to LuaJIT's C files and its interpreter, which its own Makefile generates into <folder>
# together with some headers. The C files are compiled with ours, so that its API can be inlined.
function(tidelock_luajit_sources sources folder definitions)
    find_program(TIDELOCK_GNU_MAKE NAMES gmake make REQUIRED)
    get_filename_component(root ${TIDELOCK_LUA_DIR} DIRECTORY)
    get_filename_component(copy ${folder} DIRECTORY)
    set(interpreter lj_vm.S)
    if(WIN32)
        set(interpreter lj_vm.o)
    endif()
    set(arguments ${TIDELOCK_LUAJIT_MAKE_ARGUMENTS})
    if(CMAKE_CROSSCOMPILING)
        # The generators run here, which must have pointers of the target's size.
        list(APPEND arguments HOST_CC=cc TARGET_SYS=${CMAKE_SYSTEM_NAME})
    endif()
    if(APPLE)
        list(APPEND arguments MACOSX_DEPLOYMENT_TARGET=10.13)
    endif()
    if(CMAKE_OSX_ARCHITECTURES)
        list(APPEND arguments "TARGET_FLAGS=-arch ${CMAKE_OSX_ARCHITECTURES} -isysroot ${CMAKE_OSX_SYSROOT}")
    endif()
    set(generated ${interpreter} luajit.h lj_bcdef.h lj_ffdef.h lj_libdef.h lj_recdef.h lj_folddef.h)
    list(TRANSFORM generated PREPEND ${folder}/ OUTPUT_VARIABLE outputs)
    list(TRANSFORM definitions PREPEND -D)
    list(JOIN definitions " " flags)
    add_custom_command(
        OUTPUT ${outputs}
        COMMAND ${CMAKE_COMMAND} -E copy_directory ${root} ${copy}
        COMMAND ${CMAKE_COMMAND} -E env MAKEFLAGS= ${TIDELOCK_GNU_MAKE} -s -C ${folder} ${generated}
            "XCFLAGS=${flags}" HOST_CFLAGS=-O0 "CC=${CMAKE_C_COMPILER}" ${arguments}
        VERBATIM)

    file(GLOB files ${TIDELOCK_LUA_DIR}/lj_*.c ${TIDELOCK_LUA_DIR}/lib_*.c)
    # These two are OpenResty's optional string hash for SSE 4.2.
    list(FILTER files EXCLUDE REGEX "/(lj_init|lj_str_hash)\\.c$")
    # engine/portable/luajit compiles this itself, by including it.
    list(FILTER files EXCLUDE REGEX "/lj_mcode\\.c$")
    set(${sources} ${files} ${outputs} PARENT_SCOPE)
endfunction()

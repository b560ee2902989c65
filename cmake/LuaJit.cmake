# Sets <sources> to LuaJIT's C files and its interpreter, which its own Makefile generates into <folder>
# together with some headers. The C files are compiled with ours, so that its API can be inlined.
function(tidelock_luajit_sources sources folder definitions)
    find_program(TIDELOCK_GNU_MAKE NAMES gmake make REQUIRED)
    get_filename_component(root ${TIDELOCK_LUA_DIR} DIRECTORY)
    get_filename_component(copy ${folder} DIRECTORY)
    set(generated lj_vm.S luajit.h lj_bcdef.h lj_ffdef.h lj_libdef.h lj_recdef.h lj_folddef.h)
    list(TRANSFORM generated PREPEND ${folder}/ OUTPUT_VARIABLE outputs)
    list(TRANSFORM definitions PREPEND -D)
    list(JOIN definitions " " flags)
    add_custom_command(
        OUTPUT ${outputs}
        COMMAND ${CMAKE_COMMAND} -E copy_directory ${root} ${copy}
        COMMAND ${CMAKE_COMMAND} -E env MAKEFLAGS= ${TIDELOCK_GNU_MAKE} -s -C ${folder} ${generated}
            "XCFLAGS=${flags}" HOST_CFLAGS=-O0 "CC=${CMAKE_C_COMPILER}" ${TIDELOCK_LUAJIT_MAKE_ARGUMENTS}
        VERBATIM)

    file(GLOB files ${TIDELOCK_LUA_DIR}/lj_*.c ${TIDELOCK_LUA_DIR}/lib_*.c)
    # These two are OpenResty's optional string hash for SSE 4.2.
    list(FILTER files EXCLUDE REGEX "/(lj_init|lj_str_hash)\\.c$")
    set(${sources} ${files} ${outputs} PARENT_SCOPE)
endfunction()

# Turns Lua files into rows of a C table: {"module.name", "its bytes", length}.
if(CMAKE_SCRIPT_MODE_FILE)
    set(rows "")
    foreach(path IN LISTS SOURCES)
        get_filename_component(name ${path} NAME_WLE)
        file(SIZE ${path} size)
        file(READ ${path} hex HEX)
        string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
        string(APPEND rows "{\"${name}\", \"${bytes}\", ${size}},\n")
    endforeach()
    file(WRITE ${OUTPUT} "${rows}")
    return()
endif()

function(tidelock_embed_lua output)
    add_custom_command(
        OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} "-DSOURCES=${ARGN}" -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        DEPENDS ${ARGN}
        VERBATIM)
endfunction()

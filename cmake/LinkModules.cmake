# tidelock_add_module([ROOT <folder>] [SOURCES <file>...] [OPENS <module>...] [SCRIPTS [<module>=]<file>...]
#                     [INCLUDES <folder>...] [DEFINITIONS <macro>...] [LIBRARIES <library>...])
#
# Compiles a module into ${library}. OPENS names each module that has a luaopen_ function. A script is the
# module that its file is named after, unless another name is given. Paths start from ROOT, and ROOT from
# the calling file.

function(tidelock_add_module)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" ROOT "SOURCES;OPENS;SCRIPTS;INCLUDES;DEFINITIONS;LIBRARIES")
    if(arg_UNPARSED_ARGUMENTS OR NOT (arg_OPENS OR arg_SCRIPTS))
        message(FATAL_ERROR "tidelock_add_module needs OPENS or SCRIPTS, and a keyword before each list.")
    endif()
    cmake_path(APPEND CMAKE_CURRENT_LIST_DIR "${arg_ROOT}" OUTPUT_VARIABLE root)

    set(includes "")
    foreach(folder IN LISTS arg_INCLUDES)
        cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY "${root}" NORMALIZE)
        list(APPEND includes "${folder}")
    endforeach()
    # Optimizing a module together with Lua would lengthen every link.
    set(options -w)
    if(NOT MSVC)
        list(APPEND options -fvisibility=hidden -fno-lto)
    endif()
    foreach(source IN LISTS arg_SOURCES)
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${root}" NORMALIZE)
        target_sources(${library} PRIVATE "${source}")
        # Without LUA_LIB, it would import Lua's API from a DLL.
        set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS "${options}"
            COMPILE_DEFINITIONS "LUA_LIB=;${arg_DEFINITIONS}" INCLUDE_DIRECTORIES "${includes}")
    endforeach()
    target_link_libraries(${library} PRIVATE ${arg_LIBRARIES})
    set_property(TARGET ${library} APPEND PROPERTY TIDELOCK_OPENS ${arg_OPENS})

    foreach(script IN LISTS arg_SCRIPTS)
        if(script MATCHES "^([^=/]+)=(.+)$")
            set(name ${CMAKE_MATCH_1})
            set(script "${CMAKE_MATCH_2}")
        else()
            cmake_path(GET script STEM LAST_ONLY name)
        endif()
        cmake_path(ABSOLUTE_PATH script BASE_DIRECTORY "${root}")
        set(copy "${CMAKE_CURRENT_BINARY_DIR}/modules/${name}.lua")
        configure_file("${script}" "${copy}" COPYONLY)
        set_property(TARGET ${library} APPEND PROPERTY TIDELOCK_SCRIPTS "${copy}")
    endforeach()
endfunction()

# Writes the tables of core/modules/linked.c, once every module is added. A build that only copies out the
# sources needs them too, so this is done while configuring.
function(tidelock_list_modules)
    get_property(names TARGET ${library} PROPERTY TIDELOCK_OPENS)
    set(rows "")
    foreach(name IN LISTS names)
        string(REPLACE "." "_" opener luaopen_${name})
        string(APPEND rows "TL_OPENER(\"${name}\", ${opener})\n")
    endforeach()
    file(GENERATE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/module_openers.inc CONTENT "${rows}")

    get_property(scripts TARGET ${library} PROPERTY TIDELOCK_SCRIPTS)
    set(table ${CMAKE_CURRENT_BINARY_DIR}/module_scripts.inc)
    execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND ${CMAKE_COMMAND} -DOUTPUT=${table}.new "-DSOURCES=${scripts}"
        -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedLua.cmake)
    configure_file(${table}.new ${table} COPYONLY)
    set_property(SOURCE modules/linked.c APPEND PROPERTY COMPILE_DEFINITIONS TL_LINKED_MODULES)
endfunction()

# Cross-compiles for TIDELOCK_ZIG_TARGET with Zig's Clang, which brings the headers and link stubs of each
# system. The target's name ends in the oldest glibc or macOS that the result loads on.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES TIDELOCK_ZIG_TARGET TIDELOCK_ZIG)
get_filename_component(tools "${CMAKE_CURRENT_LIST_DIR}/../../artifacts/tools" ABSOLUTE)
find_program(TIDELOCK_ZIG zig HINTS "${tools}/bin" REQUIRED)
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR "${TIDELOCK_ZIG_TARGET}")

# CMake wants each tool to be one word.
function(tidelock_zig_tool variable name command)
    set(script "${tools}/${TIDELOCK_ZIG_TARGET}/${name}")
    file(CONFIGURE OUTPUT "${script}" CONTENT "#!/bin/sh\nexec '${TIDELOCK_ZIG}' ${command} \"$@\"\n" @ONLY)
    file(CHMOD "${script}" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
    set(${variable} "${script}" CACHE FILEPATH "")
endfunction()

# Zig compiles its C runtime anew for each mode, so CMake's probes use the mode of the build itself.
set(flags "-target ${TIDELOCK_ZIG_TARGET} -O2 -g0")
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND NOT CMAKE_SYSTEM_NAME STREQUAL "Darwin")
    # As Clang does by itself.
    string(APPEND flags " -fomit-frame-pointer")
endif()
tidelock_zig_tool(CMAKE_C_COMPILER cc "cc ${flags}")
foreach(variable CMAKE_AR CMAKE_C_COMPILER_AR)
    tidelock_zig_tool(${variable} ar ar)
endforeach()
foreach(variable CMAKE_RANLIB CMAKE_C_COMPILER_RANLIB)
    tidelock_zig_tool(${variable} ranlib ranlib)
endforeach()
tidelock_zig_tool(CMAKE_RC_COMPILER rc rc)

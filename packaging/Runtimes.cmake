# Keeps a library that was built from other sources out of the packages. Beside each library in
# artifacts/runtimes lies <its name>.sources, a digest of the sources that it was built from. File times
# would not do, since a checkout, a copy and a download all change them.
#
# With -DMODE=digest this prints the digest of the sources now, and with -DMODE=check it fails if any
# library has another.
cmake_minimum_required(VERSION 3.20)

get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}/.." ABSOLUTE)

file(GLOB_RECURSE sources RELATIVE "${root}" "${root}/core/*" "${root}/cmake/*")
list(FILTER sources INCLUDE REGEX "/[^./][^/]*\\.(c|h|lua|cmake|txt)$")
set(listing "")
foreach(source IN LISTS sources ITEMS CMakeLists.txt CMakePresets.json)
    file(SHA256 "${root}/${source}" hash)
    string(APPEND listing "${hash} ${source}\n")
endforeach()
string(SHA256 digest "${listing}")

if(MODE STREQUAL "digest")
    execute_process(COMMAND "${CMAKE_COMMAND}" -E echo "${digest}")
    return()
endif()

# The header stands for the whole source for WebGL.
file(GLOB_RECURSE libraries RELATIVE "${root}" "${root}/artifacts/runtimes/*")
list(FILTER libraries INCLUDE REGEX "(\\.(so|dylib|dll|a)|/tidelock_include_tidelock\\.h)$")
set(stale "")
foreach(library IN LISTS libraries)
    set(built_from "")
    if(EXISTS "${root}/${library}.sources")
        file(STRINGS "${root}/${library}.sources" built_from)
    endif()
    if(NOT built_from STREQUAL digest)
        string(APPEND stale "  ${library}\n")
    endif()
endforeach()
if(stale)
    message(FATAL_ERROR "Nothing was packed, since these were not built from the sources as they are now:\n"
        "${stale}Build them again with `make runtimes`, or delete them.")
endif()

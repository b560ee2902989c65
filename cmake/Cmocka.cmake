# Defines the target `cmocka`: the system's library, or for another system, one built from its source.
if(NOT CMAKE_CROSSCOMPILING)
    find_path(CMOCKA_INCLUDE_DIR cmocka.h REQUIRED)
    find_library(CMOCKA_LIBRARY cmocka REQUIRED)
    add_library(cmocka INTERFACE)
    target_include_directories(cmocka SYSTEM INTERFACE ${CMOCKA_INCLUDE_DIR})
    target_link_libraries(cmocka INTERFACE ${CMOCKA_LIBRARY})
    return()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/FetchSource.cmake)
tidelock_fetch_source(cmocka_root OVERRIDE TIDELOCK_CMOCKA_SOURCE DEBIAN_PACKAGE cmocka PINS
    cmocka-1.1.5 bookworm f0ccd8242d55e2fd74b16ba518359151f6f8383ff8aef4976e48393f77bba8b6)
add_library(cmocka STATIC ${cmocka_root}/src/cmocka.c)
target_include_directories(cmocka SYSTEM PUBLIC ${cmocka_root}/include)
target_compile_definitions(cmocka PRIVATE HAVE_INTTYPES_H HAVE_SIGNAL_H HAVE_STRINGS_H HAVE_SNPRINTF HAVE_VSNPRINTF)
# Its header would define uintptr_t a second time.
target_compile_definitions(cmocka PUBLIC _UINTPTR_T)
target_compile_options(cmocka PRIVATE -w)

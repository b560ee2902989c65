# The core's tests. All but the allocator's and decimal's use only tidelock.h.
include(${PROJECT_SOURCE_DIR}/cmake/Cmocka.cmake)

set(core tidelock_lua54)
set(core_folder ${PROJECT_SOURCE_DIR}/core)
if(TIDELOCK_TESTED_SOURCE)
    # The source that ships for WebGL, compiled as Unity does it: with no definitions or folders of ours.
    set_target_properties(tidelock_lua54 PROPERTIES EXCLUDE_FROM_ALL ON)
    set(core shipped)
    file(GLOB shipped_sources CONFIGURE_DEPENDS ${TIDELOCK_TESTED_SOURCE}/*.c)
    add_library(shipped STATIC ${shipped_sources})
    set_target_properties(shipped PROPERTIES C_EXTENSIONS OFF)
    target_include_directories(shipped INTERFACE ${core_folder}/include)
endif()
add_compile_options(-O1 -Wall -Wextra -Wshadow -Wstrict-prototypes -Werror)

file(GLOB host_sources CONFIGURE_DEPENDS host/*.c)
file(GLOB scripts CONFIGURE_DEPENDS scripts/*.lua)
tidelock_embed_lua(${CMAKE_CURRENT_BINARY_DIR}/scripts.inc
    ${PROJECT_SOURCE_DIR}/tests/conformance/support/harness.lua ${scripts})
add_library(test_host STATIC ${host_sources} scripts.c ${CMAKE_CURRENT_BINARY_DIR}/scripts.inc)
target_include_directories(test_host PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(test_host PUBLIC ${core})

# Builds NAME_test.c with any further sources.
function(add_core_test name)
    add_executable(${name}_test ${name}_test.c ${ARGN})
    target_link_libraries(${name}_test PRIVATE cmocka m)
    # Windows finds the library only beside the program.
    set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

foreach(name abi scripts shortage text)
    add_core_test(${name})
    target_link_libraries(${name}_test PRIVATE test_host)
endforeach()

# The library exports neither of these, so each test has a copy.
add_core_test(decimal ${core_folder}/values/decimal.c)
target_include_directories(decimal_test PRIVATE ${core_folder})
add_core_test(allocator ${core_folder}/env/allocator.c)
target_include_directories(allocator_test PRIVATE $<TARGET_PROPERTY:tidelock_lua54,INCLUDE_DIRECTORIES>)

tidelock_embed_lua(${CMAKE_CURRENT_BINARY_DIR}/driver.inc ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/driver.lua)
if(TIDELOCK_SANITIZE)
    # Compiled in any such build, for the linter's sake.
    add_library(fuzz_target OBJECT fuzz/target.c ${CMAKE_CURRENT_BINARY_DIR}/driver.inc)
    target_include_directories(fuzz_target PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(fuzz_target PUBLIC test_host)
endif()
if(TIDELOCK_FUZZ)
    add_executable(fuzzer)
    target_link_libraries(fuzzer PRIVATE fuzz_target)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
    set_target_properties(fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

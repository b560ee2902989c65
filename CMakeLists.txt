cmake_minimum_required(VERSION 3.20...3.25)
project(Tidelock LANGUAGES C)

option(TIDELOCK_TESTS "Build the C tests (needs cmocka)" OFF)
option(TIDELOCK_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(TIDELOCK_STRESS "Turn on Lua's internal assertions and stress tests" OFF)
option(TIDELOCK_FUZZ "Build the libFuzzer target (needs Clang, TIDELOCK_TESTS and TIDELOCK_SANITIZE)" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(TIDELOCK_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer -g)
    add_link_options(-fsanitize=address,undefined)
endif()

if(TIDELOCK_STRESS)
    # Lua then collects before every allocation, which frees whatever is not anchored.
    add_compile_definitions(EMERGENCYGCTESTS)
endif()

if(TIDELOCK_FUZZ)
    add_compile_options(-fsanitize-coverage=inline-8bit-counters,pc-table
        -fsanitize-coverage-allowlist=${PROJECT_SOURCE_DIR}/tests/core/fuzz/coverage.txt)
    # Lua would seed its hashes with the time, and a finding must repeat.
    add_compile_options("-Dluai_makeseed(L)=0")
endif()

include(cmake/LuaSource.cmake)
include(cmake/Platform.cmake)
add_subdirectory(core)

if(TIDELOCK_TESTS)
    enable_testing()
    add_subdirectory(tests/core)
endif()

# One processor's half of the library for macOS. On a Mac it takes Xcode, since Zig cannot optimize Mach-O across files.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES TIDELOCK_ZIG_TARGET)
if(CMAKE_HOST_APPLE)
    string(REPLACE aarch64 arm64 target "${TIDELOCK_ZIG_TARGET}")
    string(REGEX MATCH "^(.+)-macos\\.(.+)$" _ "${target}")
    set(CMAKE_OSX_ARCHITECTURES ${CMAKE_MATCH_1} CACHE STRING "")
    set(CMAKE_OSX_DEPLOYMENT_TARGET ${CMAKE_MATCH_2} CACHE STRING "")
else()
    # Off a Mac, CMake would name the library by its path on this machine instead of @rpath.
    set(CMAKE_SHARED_LIBRARY_RUNTIME_C_FLAG "-Wl,-rpath,")
    include(${CMAKE_CURRENT_LIST_DIR}/Zig.cmake)
endif()

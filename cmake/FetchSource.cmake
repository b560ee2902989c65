# tidelock_fetch_source(<result> OVERRIDE <variable> DEBIAN_PACKAGE <name> [URL_FOLDER <url>]
#                       PINS <release> <Debian suite> <SHA-256> ...)
#
# Sets <result> to the folder of a third-party release, unpacked once into artifacts/sources/. It takes
# the first of:
#   1. the tarball or folder named by <variable>, a CMake or environment variable;
#   2. a release that is already unpacked;
#   3. Debian's source archive, where the machine uses Debian's packages;
#   4. <url>/<release>.tar.gz.
# Pins go best first. A tarball must match one of them, and holds one folder, named <release>.
include_guard(GLOBAL)

get_filename_component(TIDELOCK_SOURCES_DIR "${CMAKE_CURRENT_LIST_DIR}/../artifacts/sources" ABSOLUTE)

# The helpers below read their caller's `releases`, `suites`, `hashes`, `scratch` and `arg_*`.

# Unpacks `tarball` and sets `folder`, if the tarball is a pinned one.
function(_tidelock_unpack_pinned tarball)
    file(SHA256 "${tarball}" hash)
    list(FIND hashes ${hash} index)
    if(index EQUAL -1)
        message(STATUS "${tarball} is not a pinned release: its SHA-256 is ${hash}")
        return()
    endif()
    list(GET releases ${index} release)
    if(NOT EXISTS "${TIDELOCK_SOURCES_DIR}/${release}")
        # The rename keeps an interrupted run from leaving half a release behind.
        file(ARCHIVE_EXTRACT INPUT "${tarball}" DESTINATION "${scratch}")
        file(RENAME "${scratch}/${release}" "${TIDELOCK_SOURCES_DIR}/${release}")
    endif()
    set(folder "${TIDELOCK_SOURCES_DIR}/${release}" PARENT_SCOPE)
endfunction()

# Sets `mirror` to the Debian archive that this machine is configured to use, if there is one.
function(_tidelock_find_debian_mirror)
    execute_process(COMMAND apt-get indextargets --no-release-info --format "$(REPO_URI)"
        OUTPUT_VARIABLE uris ERROR_QUIET)
    string(REGEX MATCH "[^\n]*/debian/\n" guess "${uris}")
    # Labels are sure, but only known once `apt-get update` has run.
    execute_process(COMMAND apt-get indextargets --format "$(REPO_URI)" "Label: Debian"
        OUTPUT_VARIABLE labelled ERROR_QUIET)
    string(REGEX MATCH "[^\n]+" mirror "${labelled}\n${guess}")
    set(mirror "${mirror}" PARENT_SCOPE)
endfunction()

# apt gets private lists, so this needs no root and changes nothing on the system.
function(_tidelock_fetch_from_debian)
    _tidelock_find_debian_mirror()
    if(NOT mirror)
        return()
    endif()
    foreach(suite IN LISTS suites)
        message(STATUS "Fetching ${arg_DEBIAN_PACKAGE} from Debian ${suite}")
        set(state "${scratch}/${suite}")
        file(MAKE_DIRECTORY "${state}/lists/partial" "${state}/parts")
        file(WRITE "${state}/sources.list" "deb-src ${mirror} ${suite} main\n")
        set(apt apt-get -qq
            -o "Dir::Etc::SourceList=${state}/sources.list" -o "Dir::Etc::SourceParts=${state}/parts"
            -o "Dir::State::Lists=${state}/lists" -o "Dir::Cache=${state}")
        execute_process(COMMAND ${apt} update OUTPUT_VARIABLE update_log ERROR_VARIABLE update_log)
        execute_process(COMMAND ${apt} source --download-only --tar-only ${arg_DEBIAN_PACKAGE}
            WORKING_DIRECTORY "${state}" OUTPUT_VARIABLE source_log ERROR_VARIABLE source_log)
        file(GLOB tarball "${state}/*.orig.tar.*z")
        if(tarball)
            _tidelock_unpack_pinned("${tarball}")
        else()
            message(STATUS "${update_log}${source_log}")
        endif()
        if(folder)
            set(folder "${folder}" PARENT_SCOPE)
            return()
        endif()
    endforeach()
endfunction()

function(_tidelock_fetch_from_url)
    foreach(release IN LISTS releases)
        message(STATUS "Fetching ${arg_URL_FOLDER}/${release}.tar.gz")
        set(tarball "${scratch}/${release}.tar.gz")
        file(DOWNLOAD "${arg_URL_FOLDER}/${release}.tar.gz" "${tarball}"
            STATUS status TLS_VERIFY ON INACTIVITY_TIMEOUT 30)
        list(POP_FRONT status failed reason)
        if(failed)
            message(STATUS "The download failed: ${reason}")
        else()
            _tidelock_unpack_pinned("${tarball}")
        endif()
        if(folder)
            set(folder "${folder}" PARENT_SCOPE)
            return()
        endif()
    endforeach()
endfunction()

function(tidelock_fetch_source result)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "OVERRIDE;DEBIAN_PACKAGE;URL_FOLDER" "PINS")
    foreach(local folder releases suites hashes)
        set(${local} "")
    endforeach()
    while(arg_PINS)
        list(POP_FRONT arg_PINS release suite hash)
        list(APPEND releases ${release})
        list(APPEND suites ${suite})
        list(APPEND hashes ${hash})
    endwhile()

    # Build folders share the sources, and may be configured at the same time.
    file(LOCK "${TIDELOCK_SOURCES_DIR}" DIRECTORY GUARD FUNCTION)
    set(scratch "${TIDELOCK_SOURCES_DIR}/scratch")
    file(REMOVE_RECURSE "${scratch}")

    set(named "${${arg_OVERRIDE}}")
    if(NOT named)
        set(named "$ENV{${arg_OVERRIDE}}")
    endif()

    if(named)
        get_filename_component(named "${named}" ABSOLUTE)
        if(IS_DIRECTORY "${named}")
            set(folder "${named}")
        elseif(EXISTS "${named}")
            _tidelock_unpack_pinned("${named}")
        endif()
        set(problem "${arg_OVERRIDE} names ${named}, which is neither a folder nor a pinned tarball.")
    else()
        foreach(release IN LISTS releases)
            if(NOT folder AND EXISTS "${TIDELOCK_SOURCES_DIR}/${release}")
                set(folder "${TIDELOCK_SOURCES_DIR}/${release}")
            endif()
        endforeach()
        if(NOT folder)
            _tidelock_fetch_from_debian()
        endif()
        if(NOT folder AND arg_URL_FOLDER)
            _tidelock_fetch_from_url()
        endif()
        set(problem "The source of ${arg_DEBIAN_PACKAGE} could not be fetched.")
    endif()
    file(REMOVE_RECURSE "${scratch}")

    if(NOT folder)
        list(GET releases 0 best)
        set(remedy "Unpack the source of ${best}")
        if(arg_URL_FOLDER)
            set(remedy "Download ${arg_URL_FOLDER}/${best}.tar.gz")
        endif()
        message(FATAL_ERROR "${problem}\n${remedy} and set the environment variable ${arg_OVERRIDE} to its path.")
    endif()
    set(${result} "${folder}" PARENT_SCOPE)
endfunction()

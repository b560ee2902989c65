# Assembles the Unity package from the sources that everything else is built from.
# It writes OUTPUT/package and a tarball beside that. Native libraries come from artifacts/runtimes, or for
# LOCAL_TARGET, each that is not there from the folder LOCAL_BUILD.
cmake_minimum_required(VERSION 3.20)

get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}/.." ABSOLUTE)
get_filename_component(output "${OUTPUT}" ABSOLUTE)
set(package "${output}/package")
set(name com.tidelock.lua)
file(READ "${root}/Directory.Build.props" properties)
string(REGEX MATCH "<Version>([^<]+)" _ "${properties}")
set(VERSION "${CMAKE_MATCH_1}")

include("${CMAKE_CURRENT_LIST_DIR}/UnityMeta.cmake")

function(copy_sources from to)
    file(COPY "${root}/${from}/" DESTINATION "${package}/${to}" FILES_MATCHING PATTERN "*.cs" ${ARGN})
endfunction()

file(REMOVE_RECURSE "${package}")
file(COPY "${root}/unity/" DESTINATION "${package}" PATTERN "*.csproj" EXCLUDE)
configure_file("${root}/unity/package.json" "${package}/package.json" @ONLY)
configure_file("${root}/LICENSE" "${package}/LICENSE.md" COPYONLY)
file(COPY "${root}/README.md" "${root}/docs" DESTINATION "${package}/Documentation~")

copy_sources(host Runtime/Host)
copy_sources(dialects Runtime/Dialects PATTERN Unity EXCLUDE)
file(COPY "${root}/dialects/Unity/" DESTINATION "${package}/Dialects")
copy_sources(weaver CodeGen/Weaver PATTERN Tool EXCLUDE)
file(COPY "${root}/weaver/Tool/References.cs" "${root}/host/Hotfix/WovenNames.cs"
    DESTINATION "${package}/CodeGen/Weaver")
foreach(assembly Runtime Glue Editor CodeGen)
    file(WRITE "${package}/${assembly}/csc.rsp" "-nullable:enable\n")
endforeach()

# Beside an assembly definition, a generator runs on each assembly that references that one.
file(COPY "${root}/artifacts/bin/Tidelock.Generator/release/Tidelock.Generator.dll" DESTINATION "${package}/Runtime")

foreach(target IN LISTS unity_targets)
    if(target STREQUAL LOCAL_TARGET)
        file(GLOB libraries "${root}/${LOCAL_BUILD}/libtidelock_*")
        file(COPY ${libraries} DESTINATION "${package}/Plugins/${target}")
    endif()
    if(EXISTS "${root}/artifacts/runtimes/${target}")
        file(COPY "${root}/artifacts/runtimes/${target}" DESTINATION "${package}/Plugins"
            PATTERN "*.sources" EXCLUDE)
    endif()
endforeach()

write_metas("${package}" "${name}")
execute_process(COMMAND "${CMAKE_COMMAND}" -E tar cfz "${name}-${VERSION}.tgz" --format=gnutar package
    WORKING_DIRECTORY "${output}" COMMAND_ERROR_IS_FATAL ANY)

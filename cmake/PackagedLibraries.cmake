# Links the rest of LLVM from Debian's static libraries. A packaged object is
# linked only if nothing that it was compiled from has changed.

set(stale_objects "${Python3_EXECUTABLE}" -B
    "${PROJECT_SOURCE_DIR}/cmake/stale_objects.py" "${PROJECT_SOURCE_DIR}"
    "${PROJECT_BINARY_DIR}/changed-files.json")

# Sets `variable` to the packaged libraries that the components need.
function(list_packaged_libraries variable)
  get_property(components GLOBAL PROPERTY NEEDED_COMPONENTS)
  get_property(rebuilt GLOBAL PROPERTY REBUILT_LIBRARIES)
  list(JOIN LLVM_TARGETS_TO_BUILD "|" targets)
  list(FILTER components EXCLUDE REGEX "^(AllTargets|Extensions|${targets})")
  list(TRANSFORM components REPLACE "^(Scalar|ObjCARC)$" "\\1Opts")
  execute_process(
    COMMAND "${PACKAGED_LLVM}/bin/llvm-config" --link-static --libnames
            ${components}
    OUTPUT_VARIABLE names COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "LLVM[A-Za-z0-9]+" libraries "${names}")
  list(REMOVE_ITEM libraries ${rebuilt})
  set(${variable} ${libraries} PARENT_SCOPE)
endfunction()

# Sets `variable` to an archive of `library` that lacks the objects of `units`.
function(drop_objects variable library units)
  set(packaged "${PACKAGED_LLVM}/lib/lib${library}.a")
  if(NOT units)
    set(${variable} "${packaged}" PARENT_SCOPE)
    return()
  endif()
  set(copy "${PROJECT_BINARY_DIR}/packaged/lib${library}.a")
  list(TRANSFORM units REPLACE ".*/(.*)" "\\1.o")
  add_custom_command(
    OUTPUT "${copy}"
    COMMAND "${CMAKE_COMMAND}" -E copy "${packaged}" "${copy}"
    COMMAND "${PACKAGED_LLVM}/bin/llvm-ar" d "${copy}" ${units}
    DEPENDS "${packaged}"
    COMMENT "Dropping stale objects from lib${library}.a"
    VERBATIM)
  add_custom_target(packaged-${library} DEPENDS "${copy}")
  add_dependencies(fork-packaged packaged-${library})
  set(${variable} "${copy}" PARENT_SCOPE)
endfunction()

# Gives the library fork-`group` the packaged libraries in ARGN, with new objects
# for those of their units that the caller's `stale` lists.
function(add_packaged_group group)
  set(variants ${group})
  if(group STREQUAL "packaged")
    set(variants release assertions training)
  endif()
  foreach(library IN LISTS ARGN)
    set(units ${stale})
    list(FILTER units INCLUDE REGEX "^${library}=")
    list(TRANSFORM units REPLACE "^${library}=" "${PATCHED_TREE}/")
    set(cold ${units})
    set(hot ${units})
    list(REMOVE_ITEM cold ${HOT_PACKAGED_UNITS})
    list(REMOVE_ITEM hot ${cold})
    add_fork_objects(stale-${library} "${variants}" ${cold})
    add_untuned_objects(stale-${library} ${hot})
    if(units AND library STREQUAL "clangDriver")
      target_include_directories(stale-${library} PRIVATE
                                 "${PATCHED_TREE}/clang/lib/Driver")
    endif()
    drop_objects(archive ${library} "${units}")
    target_link_libraries(fork-${group} INTERFACE "${archive}")
  endforeach()
endfunction()

function(link_packaged_libraries)
  list_packaged_libraries(libraries)
  execute_process(COMMAND ${stale_objects} --libraries ${libraries}
                          ${CLANG_LIBRARIES} ${LLD_LIBRARIES}
                  OUTPUT_VARIABLE stale COMMAND_ERROR_IS_FATAL ANY)

  # utils/build runs the same check first, so that it never fails here.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
               "${PROJECT_BINARY_DIR}/changed-files.json" cmake/stale_objects.py)
  add_custom_target(check-packaged COMMAND ${stale_objects}
                    COMMENT "Checking packaged objects" VERBATIM)
  add_library(fork-packaged INTERFACE)
  add_dependencies(fork-packaged check-packaged)

  add_packaged_group(packaged ${libraries})
  add_packaged_group(clang ${CLANG_LIBRARIES})
  add_packaged_group(lld ${LLD_LIBRARIES})
  target_link_libraries(fork-packaged INTERFACE z zstd)
  foreach(variant release assertions training)
    target_link_libraries(fork-${variant} INTERFACE fork-packaged)
  endforeach()

  # The package has no -debug-only.
  add_fork_objects(debug-support assertions
                   "${LLVM_MAIN_SRC_DIR}/lib/Support/Debug.cpp")
endfunction()

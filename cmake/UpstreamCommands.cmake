# Our versions of the commands that upstream's CMakeLists.txt files call, so
# that each list of sources exists once.
#
# Every tool is linked twice. build/bin has no assertions. In
# build/assertions/bin, GlobalISel's own units have them; other units cannot,
# because some of their classes change layout with NDEBUG.

set(GLOBAL_ISEL_UNIT "/(GlobalISel|GISel)/|/(AMDGPU|ARM)(GlobalISel.*|RegBank.*\
|CallLowering|InstructionSelector|LegalizerInfo|RegisterBankInfo|.*Combiner.*)\
\\.cpp$")

add_library(fork-release INTERFACE)
add_library(fork-assertions INTERFACE)
add_library(fork-training INTERFACE)
add_custom_target(tools-release ALL)
add_custom_target(tools-assertions)

function(add_upstream_directory path)
  add_subdirectory("${LLVM_MAIN_SRC_DIR}/${path}" "${PROJECT_BINARY_DIR}/${path}")
endfunction()

# Compiles sources into each of `variants`, a list of release, assertions and
# training.
function(add_fork_objects name variants)
  if(NOT ARGN)
    return()
  endif()
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  if(NOT variants STREQUAL "assertions")
    target_compile_definitions(${name} PRIVATE NDEBUG)
  endif()
  if(tablegen_target)
    add_dependencies(${name} ${tablegen_target})
  endif()
  foreach(variant IN LISTS variants)
    target_link_libraries(fork-${variant} INTERFACE $<TARGET_OBJECTS:${name}>)
    add_dependencies(fork-${variant} ${name})
  endforeach()
endfunction()

# Sets `sources` to the absolute paths of the .cpp files among the arguments,
# and records the components that they need.
macro(parse_upstream_arguments)
  cmake_parse_arguments(ARG "" "ADD_TO_COMPONENT" "LINK_COMPONENTS" ${ARGN})
  set_property(GLOBAL APPEND PROPERTY NEEDED_COMPONENTS ${ARG_LINK_COMPONENTS}
               ${LLVM_LINK_COMPONENTS})
  set(sources ${ARGN})
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  list(TRANSFORM sources PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
endmacro()

function(add_llvm_component_library name)
  parse_upstream_arguments(${ARGN})
  set_property(GLOBAL APPEND PROPERTY REBUILT_LIBRARIES ${name})
  set(global_isel ${sources})
  list(FILTER global_isel INCLUDE REGEX "${GLOBAL_ISEL_UNIT}")
  list(FILTER sources EXCLUDE REGEX "${GLOBAL_ISEL_UNIT}")
  set(hot ${sources})
  list(FILTER hot INCLUDE REGEX "${HOT_TARGET_UNIT}")
  list(FILTER sources EXCLUDE REGEX "${HOT_TARGET_UNIT}")
  add_fork_objects(${name} "release;assertions;training" ${sources})
  add_fork_objects(${name}-assertions assertions ${global_isel})
  add_untuned_objects(${name} ${hot})
  add_tuned_objects(${name} ${global_isel} ${hot})
endfunction()

function(add_llvm_target name)
  include_directories("${CMAKE_CURRENT_BINARY_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  add_llvm_component_library(LLVM${name} ${ARGN})
endfunction()

# A library that belongs to one tool.
function(add_llvm_library name)
  parse_upstream_arguments(${ARGN})
  set_property(GLOBAL APPEND PROPERTY REBUILT_LIBRARIES ${name})
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${sources})
  target_compile_definitions(${name} PRIVATE NDEBUG)
endfunction()

function(add_fork_executable target variant folder name)
  add_executable(${target} EXCLUDE_FROM_ALL ${ARGN})
  target_link_libraries(${target} PRIVATE fork-${variant})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name}
                        RUNTIME_OUTPUT_DIRECTORY "${folder}")
  add_dependencies(tools-${variant} ${target})
endfunction()

# A tool from the sources in ARGN, in both variants.
function(add_fork_tool name)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  target_compile_definitions(${name} PRIVATE NDEBUG)
  add_fork_executable(${name}-release release "${PROJECT_BINARY_DIR}/bin" ${name})
  add_fork_executable(${name}-assertions assertions
                      "${PROJECT_BINARY_DIR}/assertions/bin" ${name})
  foreach(target ${name}-release ${name}-assertions)
    target_link_libraries(${target} PRIVATE ${name})
  endforeach()
endfunction()

add_library(fork-version OBJECT cmake/Version.cpp)
target_compile_definitions(fork-version PRIVATE NDEBUG
                           "FORK_VERSION=\"${PROJECT_VERSION}\"")

function(add_llvm_tool name)
  parse_upstream_arguments(${ARGN})
  add_fork_tool(${name} ${sources})
  foreach(target ${name}-release ${name}-assertions)
    target_link_libraries(${target} PRIVATE fork-version)
    if("SUPPORT_PLUGINS" IN_LIST ARGN)
      set_target_properties(${target} PROPERTIES ENABLE_EXPORTS ON)
    endif()
  endforeach()
endfunction()

# Our importer of selection patterns. The packaged tool does every other step.
set(tablegen_source "${LLVM_MAIN_SRC_DIR}/utils/TableGen")
add_executable(gisel-tblgen EXCLUDE_FROM_ALL
               "${tablegen_source}/GlobalISelEmitter.cpp"
               "${tablegen_source}/llvm-tblgen.cpp")
target_compile_definitions(gisel-tblgen PRIVATE NDEBUG)
target_include_directories(gisel-tblgen PRIVATE "${tablegen_source}")
foreach(library TableGenCommon TableGenBasic TableGen CodeGenTypes Support Demangle)
  target_link_libraries(gisel-tblgen PRIVATE "${PACKAGED_LLVM}/lib/libLLVM${library}.a")
endforeach()
target_link_libraries(gisel-tblgen PRIVATE z zstd)

function(tablegen project output)
  string(REPLACE "\"" "" flags "${ARGN}")
  set(path "${CMAKE_CURRENT_BINARY_DIR}/${output}")
  if("-gen-register-info" IN_LIST flags)
    foreach(part Enums Header MCDesc TargetDesc)
      string(REGEX REPLACE "\\.inc$" "${part}.inc" part_path "${path}")
      list(APPEND parts "${part_path}")
    endforeach()
  endif()
  set(tool "${PACKAGED_LLVM}/bin/llvm-tblgen")
  set(tool_target)
  if("-gen-global-isel" IN_LIST flags)
    set(tool $<TARGET_FILE:gisel-tblgen>)
    set(tool_target gisel-tblgen)
  endif()
  add_custom_command(
    OUTPUT "${path}" ${parts}
    COMMAND Python3::Interpreter "${PROJECT_SOURCE_DIR}/cmake/cached_tablegen.py"
            --tool "${tool}"
            --input "${CMAKE_CURRENT_SOURCE_DIR}/${LLVM_TARGET_DEFINITIONS}"
            --output "${path}"
            --include "${CMAKE_CURRENT_SOURCE_DIR}" "${LLVM_MAIN_INCLUDE_DIR}"
                      "${LLVM_MAIN_SRC_DIR}/lib/Target"
            -- ${flags}
    DEPENDS ${tool_target}
    DEPFILE "${path}.d"
    COMMENT "Generating ${output}"
    VERBATIM)
  set(tablegen_outputs ${tablegen_outputs} "${path}" PARENT_SCOPE)
endfunction()

function(add_public_tablegen_target name)
  add_custom_target(${name} DEPENDS ${tablegen_outputs})
  set(tablegen_target ${name} PARENT_SCOPE)
endfunction()

# These serve parts of upstream's build that we do not have.
foreach(command add_llvm_component_group export_executable_symbols_for_plugins
                setup_host_tool)
  function(${command})
  endfunction()
endforeach()

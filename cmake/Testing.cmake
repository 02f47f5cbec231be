# Unit tests and lit's site configuration, all in build/assertions.

set(test_build "${PROJECT_BINARY_DIR}/assertions")
set(googletest "${PATCHED_TREE}/third-party/unittest")

add_library(googletest STATIC EXCLUDE_FROM_ALL
            "${googletest}/googletest/src/gtest-all.cc"
            "${googletest}/googlemock/src/gmock-all.cc"
            "${googletest}/UnitTestMain/TestMain.cpp")
target_include_directories(googletest SYSTEM
  PUBLIC "${googletest}/googletest/include" "${googletest}/googlemock/include"
  PRIVATE "${googletest}/googletest" "${googletest}/googlemock")
target_compile_options(googletest PUBLIC -O0 PRIVATE -w)

function(add_llvm_unittest name)
  parse_upstream_arguments(${ARGN})
  file(RELATIVE_PATH folder "${LLVM_MAIN_SRC_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  add_fork_executable(${name} assertions "${test_build}/${folder}" ${name}
                      ${sources})
  target_link_libraries(${name} PRIVATE googletest)
endfunction()

# A target's tests see its back end's classes, most of which lack assertions.
function(add_llvm_target_unittest name)
  add_llvm_unittest(${name} ${ARGN})
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME target)
  target_include_directories(${name} PRIVATE
                             "${LLVM_MAIN_SRC_DIR}/lib/Target/${target}")
  target_compile_definitions(${name} PRIVATE NDEBUG)
endfunction()

add_upstream_directory(unittests/CodeGen/GlobalISel)
add_upstream_directory(unittests/Target/AMDGPU)

# lit looks for every tool in one folder.
file(GLOB packaged_tools RELATIVE "${PACKAGED_LLVM}/bin" "${PACKAGED_LLVM}/bin/*")
file(MAKE_DIRECTORY "${test_build}/bin")
foreach(tool IN LISTS packaged_tools)
  if(NOT TARGET ${tool}-assertions AND NOT tool STREQUAL "clang++")
    file(CREATE_LINK "${PACKAGED_LLVM}/bin/${tool}" "${test_build}/bin/${tool}"
         SYMBOLIC)
  endif()
endforeach()

function(configure_lit_site folder)
  set(LIT_SITE_CFG_IN_HEADER "import os\npath = str")
  set(LLVM_SOURCE_DIR "${LLVM_MAIN_SRC_DIR}")
  set(LLVM_BINARY_DIR "${test_build}")
  set(LLVM_TOOLS_DIR "${test_build}/bin")
  set(LLVM_BUILD_MODE .)
  set(LLVM_HOST_TRIPLE "${CMAKE_HOST_SYSTEM_PROCESSOR}-pc-linux-gnu")
  set(HOST_OS Linux)
  list(JOIN LLVM_TARGETS_TO_BUILD " " TARGETS_TO_BUILD)
  foreach(flag ENABLE_BACKTRACES LLVM_ENABLE_THREADS LLVM_ENABLE_ZLIB)
    set(${flag} 1)
  endforeach()

  # Every other Python flag in upstream's template is off.
  set(template "${LLVM_MAIN_SRC_DIR}/${folder}/lit.site.cfg.py.in")
  file(READ "${template}" text)
  string(REGEX MATCHALL "= @[A-Za-z0-9_]+@" flags "${text}")
  list(TRANSFORM flags REPLACE "[= @]" "")
  foreach(flag IN LISTS flags)
    if(NOT DEFINED ${flag})
      set(${flag} 0)
    endif()
  endforeach()
  file(CONFIGURE OUTPUT "${test_build}/${folder}/lit.site.cfg.py" @ONLY
       CONTENT "${text}${ARGN}")
endfunction()

# The packaged llvm-config denies that there are assertions.
configure_lit_site(test "config.available_features.add('asserts')\n")
configure_lit_site(test/Unit)

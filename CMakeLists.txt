# Compiles GlobalISel and three targets from the patched tree, and links the
# rest of LLVM from Debian's static libraries. utils/build drives this file;
# docs/building.md explains it.
cmake_minimum_required(VERSION 3.25)

file(READ cmake/upstream.json upstream_pin)
string(JSON PACKAGED_LLVM GET "${upstream_pin}" prefix)
string(JSON UPSTREAM_VERSION GET "${upstream_pin}" version)
set(CMAKE_CXX_COMPILER "${PACKAGED_LLVM}/bin/clang++" CACHE FILEPATH "")

project(Surefoot VERSION 0.1.0 LANGUAGES CXX)

set(LLVM_TARGETS_TO_BUILD AArch64 AMDGPU ARM)
set(PATCHED_TREE "${PROJECT_BINARY_DIR}/llvm-project")
set(LLVM_MAIN_SRC_DIR "${PATCHED_TREE}/llvm")
set(LLVM_MAIN_INCLUDE_DIR "${LLVM_MAIN_SRC_DIR}/include")
if(NOT EXISTS "${LLVM_MAIN_SRC_DIR}")
  message(FATAL_ERROR "${PATCHED_TREE} is missing: run utils/build.")
endif()

find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
include(cmake/CompileOptions.cmake)
include(cmake/UpstreamCommands.cmake)
include(cmake/Tuning.cmake)
include(cmake/PackagedLibraries.cmake)

add_upstream_directory(lib/CodeGen/GlobalISel)
foreach(target IN LISTS LLVM_TARGETS_TO_BUILD)
  add_upstream_directory(lib/Target/${target})
endforeach()
add_upstream_directory(tools/llc)
add_upstream_directory(tools/opt)
add_upstream_directory(tools/llvm-gmir-run)
include(cmake/Clang.cmake)
include(cmake/Testing.cmake)
include(cmake/Install.cmake)

link_tuned_objects()
link_packaged_libraries()

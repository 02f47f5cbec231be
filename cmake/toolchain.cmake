# Cross-compiles a CMake project with Surefoot's clang and GlobalISel:
#
#   cmake --toolchain THIS_FILE [-DSUREFOOT_TRIPLE=aarch64-linux-gnu] ...

set(SUREFOOT_TRIPLE aarch64-linux-gnu CACHE STRING "The target to compile for")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES SUREFOOT_TRIPLE SUREFOOT_CLANG)

# This file is either installed beside the tools or in a checkout.
find_program(SUREFOOT_CLANG clang REQUIRED NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
             PATHS "${CMAKE_CURRENT_LIST_DIR}/../bin"
                   "${CMAKE_CURRENT_LIST_DIR}/../build/bin")

string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR "${SUREFOOT_TRIPLE}")
if(SUREFOOT_TRIPLE MATCHES linux)
  set(CMAKE_SYSTEM_NAME Linux)
else()
  set(CMAKE_SYSTEM_NAME Generic)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
endif()

set(CMAKE_C_COMPILER "${SUREFOOT_CLANG}")
set(CMAKE_CXX_COMPILER "${SUREFOOT_CLANG}++")
foreach(language C CXX)
  set(CMAKE_${language}_COMPILER_TARGET "${SUREFOOT_TRIPLE}")
  set(CMAKE_${language}_FLAGS_INIT -fglobal-isel)
endforeach()
foreach(kind EXE MODULE SHARED)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT -fuse-ld=lld)
endforeach()

# Options and generated headers that make our objects agree with Debian's.

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

add_compile_definitions(_GNU_SOURCE __STDC_CONSTANT_MACROS __STDC_FORMAT_MACROS
                        __STDC_LIMIT_MACROS)
# A position-dependent executable has no relocations to apply at start-up.
add_compile_options(-O2 -fno-exceptions -fno-pie -ffunction-sections
                    -fdata-sections -Wall -Wextra -Wno-unused-parameter)
add_link_options(-no-pie "--ld-path=${PACKAGED_LLVM}/bin/ld.lld"
                 LINKER:--gc-sections,--strip-debug)

find_program(CCACHE ccache)
if(CCACHE)
  # Relative paths let all checkouts share one cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env
      "CCACHE_BASEDIR=${PROJECT_BINARY_DIR}" "${CCACHE}")
endif()

# The package's lists name every target and Polly; it has no config.h.
set(generated_headers "${PROJECT_BINARY_DIR}/include")
function(generate_target_list header variable macro)
  list(TRANSFORM ARGN REPLACE ".+" "${macro}(\\0)\n")
  # Nor is the host's target linked. TargetSelect.h names it after these lists.
  foreach(part TARGET ASMPRINTER ASMPARSER DISASSEMBLER)
    list(APPEND ARGN "#undef LLVM_NATIVE_${part}\n")
  endforeach()
  list(JOIN ARGN "" ${variable})
  configure_file("${LLVM_MAIN_INCLUDE_DIR}/llvm/Config/${header}.in"
                 "${generated_headers}/llvm/Config/${header}")
endfunction()
generate_target_list(Targets.def LLVM_ENUM_TARGETS LLVM_TARGET
                     ${LLVM_TARGETS_TO_BUILD})
generate_target_list(AsmPrinters.def LLVM_ENUM_ASM_PRINTERS LLVM_ASM_PRINTER
                     ${LLVM_TARGETS_TO_BUILD})
generate_target_list(AsmParsers.def LLVM_ENUM_ASM_PARSERS LLVM_ASM_PARSER
                     ${LLVM_TARGETS_TO_BUILD})
generate_target_list(Disassemblers.def LLVM_ENUM_DISASSEMBLERS LLVM_DISASSEMBLER
                     ${LLVM_TARGETS_TO_BUILD})
file(CONFIGURE OUTPUT "${generated_headers}/llvm/Support/Extension.def"
     CONTENT "#undef HANDLE_EXTENSION\n")
file(CONFIGURE OUTPUT "${generated_headers}/llvm/Config/config.h" CONTENT [[
#include "llvm/Config/llvm-config.h"
#define PACKAGE_NAME "LLVM"
#define PACKAGE_VERSION LLVM_VERSION_STRING
]])

# The package comes last, for the headers that LLVM's own build generates.
include_directories("${generated_headers}" "${LLVM_MAIN_INCLUDE_DIR}"
                    "${PACKAGED_LLVM}/include")

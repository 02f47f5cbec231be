# clang and ld.lld: upstream's few driver units, Debian's libraries for the rest
# of each, and our back ends.

set(CLANG_LIBRARIES
    APINotes AST ASTMatchers Analysis AnalysisLifetimeSafety Basic CodeGen
    CrossTU DependencyScanning Driver Edit ExtractAPI Format Frontend
    FrontendTool Index InstallAPI Lex Options Parse Rewrite RewriteFrontend Sema
    Serialization StaticAnalyzerCheckers StaticAnalyzerCore
    StaticAnalyzerFrontend Support ToolingCore ToolingInclusions)
list(TRANSFORM CLANG_LIBRARIES PREPEND clang)
set(LLD_LIBRARIES lldCOFF lldCommon lldELF lldMachO lldMinGW lldWasm)
set_property(GLOBAL APPEND PROPERTY NEEDED_COMPONENTS
             Coverage DTLTO FrontendDriver FrontendHLSL FrontendOpenMP LibDriver
             LTO Option Plugins TextAPIBinaryReader WindowsDriver WindowsManifest)

# The sources' own headers come from the package, which Debian has patched.
function(add_driver_tool name main)
  set(TOOL_NAME ${main})
  configure_file("${LLVM_MAIN_SRC_DIR}/cmake/modules/llvm-driver-template.cpp.in"
                 "${main}-main.cpp" @ONLY)
  list(TRANSFORM ARGN PREPEND "${PATCHED_TREE}/")
  add_fork_tool(${name} ${ARGN} "${PROJECT_BINARY_DIR}/${main}-main.cpp"
                "${PROJECT_SOURCE_DIR}/cmake/AbsentComponents.cpp")
  target_compile_definitions(${name} PRIVATE
    [[CLANG_VENDOR="Surefoot "]] [[LLD_VENDOR="Surefoot"]]
    "PACKAGED_TARGETS=\"${PACKAGED_LLVM}/include/llvm/Config/Targets.def\"")
  foreach(variant release assertions)
    target_link_libraries(${name}-${variant} PRIVATE fork-${main})
  endforeach()
endfunction()

file(CONFIGURE OUTPUT "${generated_headers}/VCSVersion.inc" CONTENT "")
add_library(fork-clang INTERFACE)
target_link_libraries(fork-clang INTERFACE z3)
add_driver_tool(clang clang clang/lib/Basic/Version.cpp
                clang/tools/driver/driver.cpp clang/tools/driver/cc1_main.cpp
                clang/tools/driver/cc1as_main.cpp
                clang/tools/driver/cc1gen_reproducer_main.cpp)
file(CONFIGURE OUTPUT "${generated_headers}/lld/Common/Version.inc"
     CONTENT "#define LLD_VERSION_STRING \"${UPSTREAM_VERSION}\"\n")
add_library(fork-lld INTERFACE)
target_link_libraries(fork-lld INTERFACE xml2)
add_driver_tool(ld.lld lld lld/Common/Version.cpp lld/tools/lld/lld.cpp)

# clang finds its own headers, and its language mode, by its path.
foreach(top "${PROJECT_BINARY_DIR}" "${PROJECT_BINARY_DIR}/assertions")
  file(MAKE_DIRECTORY "${top}/bin" "${top}/lib")
  file(CREATE_LINK "${PACKAGED_LLVM}/lib/clang" "${top}/lib/clang" SYMBOLIC)
  file(CREATE_LINK clang "${top}/bin/clang++" SYMBOLIC)
endforeach()
add_dependencies(clang-release ld.lld-release)

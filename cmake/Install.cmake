# The tools go in lib/surefoot, with prefixed links in bin, so that they can
# stand beside any other LLVM.

set(home lib/surefoot)
foreach(tool clang ld.lld llc llvm-gmir-run opt)
  install(TARGETS ${tool}-release DESTINATION ${home}/bin)
endforeach()
install(FILES "${PROJECT_BINARY_DIR}/bin/clang++" DESTINATION ${home}/bin)

set(links "${PROJECT_BINARY_DIR}/links")
file(MAKE_DIRECTORY "${links}")
foreach(tool clang clang++ llc llvm-gmir-run opt)
  file(CREATE_LINK ../${home}/bin/${tool} "${links}/surefoot-${tool}" SYMBOLIC)
  install(FILES "${links}/surefoot-${tool}" DESTINATION bin)
endforeach()

string(REGEX MATCH "[0-9]+" major "${UPSTREAM_VERSION}")
file(REAL_PATH "${PACKAGED_LLVM}/lib/clang/${major}/include" clang_headers)
install(DIRECTORY "${clang_headers}/" DESTINATION ${home}/lib/clang/${major}/include)
install(FILES cmake/toolchain.cmake DESTINATION ${home}/cmake)
install(FILES README.md "${PATCHED_TREE}/LICENSE.TXT" DESTINATION share/doc/surefoot)
install(DIRECTORY docs DESTINATION share/doc/surefoot)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME surefoot)
set(CPACK_PACKAGE_CONTACT Surefoot)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY
    "LLVM ${UPSTREAM_VERSION} with GlobalISel for AArch64, AMDGPU and Arm MVE")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_STRIP_FILES ON)
include(CPack)

# The targets `package`, a .deb, and `package_source`, a .tar.gz.

set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_VENDOR "The nq-sat authors")
if(NOT CPACK_PACKAGE_CONTACT)
  set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}")
endif()
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_PACKAGE_DESCRIPTION
  "Solves, lists and counts N-Queens boards with PicoSAT, writes DIMACS for
other solvers, checks their answers and proofs, and finds the bugs in them.
The package holds the program, and the C library with its header.")

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/DebianLayout.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(BUILD_SHARED_LIBS)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
endif()

function(path_pattern out path)
  string(REGEX REPLACE "[][.*+?^$()|\\]" "\\\\\\0" escaped "${path}")
  set(${out} "^${escaped}" PARENT_SCOPE)
endfunction()

# CPack matches whole paths, and the checkout itself may lie in a folder called build.
path_pattern(root "${PROJECT_SOURCE_DIR}")
set(CPACK_SOURCE_IGNORE_FILES
  "${root}/(\\.git|\\.cache|build|build-[^/]*|_CPack_Packages|compile_commands\\.json)(/|$)"
  "${root}/nq-sat[-_][^/]*\\.(deb|tar\\.gz)$"
  "${root}(/.*)?/(__pycache__|\\.mypy_cache)(/|$)")
file(GLOB caches ${PROJECT_SOURCE_DIR}/*/CMakeCache.txt)
foreach(cache ${caches} ${PROJECT_BINARY_DIR}/CMakeCache.txt)
  cmake_path(GET cache PARENT_PATH folder)
  cmake_path(IS_PREFIX folder "${PROJECT_SOURCE_DIR}" holds_sources)
  if(NOT holds_sources)
    path_pattern(pattern "${folder}")
    list(APPEND CPACK_SOURCE_IGNORE_FILES "${pattern}(/|$)")
  endif()
endforeach()
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME ${PROJECT_NAME}-${PROJECT_VERSION})

include(CPack)

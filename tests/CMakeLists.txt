find_path(CMOCKA_INCLUDE_DIR cmocka.h)
find_library(CMOCKA_LIBRARY cmocka)
if(NOT CMOCKA_INCLUDE_DIR OR NOT CMOCKA_LIBRARY)
  message(FATAL_ERROR "The tests need cmocka (libcmocka-dev). Install it, or pass -DBUILD_TESTING=OFF.")
endif()

sources_of(support_sources support)
add_library(nq_test_support STATIC ${support_sources})
target_include_directories(nq_test_support PUBLIC . ${CMOCKA_INCLUDE_DIR})
target_link_libraries(nq_test_support PUBLIC nq_program ${CMOCKA_LIBRARY})
target_compile_definitions(nq_test_support PUBLIC
  NQ_SOURCE_DIR="${PROJECT_SOURCE_DIR}" NQ_BUILD_DIR="${PROJECT_BINARY_DIR}")

# Each test_NAME.c is a cmocka program and a test called NAME. A test_NAME.cmake beside it can add
# to its target. Those under slow/ carry that label, and run only with `ctest -C slow`.
file(GLOB test_sources CONFIGURE_DEPENDS */test_*.c)
foreach(source ${test_sources})
  cmake_path(GET source STEM target)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME label)
  string(REGEX REPLACE "^test_" "" name ${target})
  add_executable(${target} ${source})
  target_link_libraries(${target} PRIVATE nq_test_support)
  if(label STREQUAL slow)
    add_test(NAME ${name} COMMAND ${target} CONFIGURATIONS slow)
  else()
    add_test(NAME ${name} COMMAND ${target})
  endif()
  set_tests_properties(${name} PROPERTIES LABELS ${label} TIMEOUT 900 SKIP_RETURN_CODE 77)
  include(${folder}/${target}.cmake OPTIONAL)
endforeach()

# A folder with a CMakeLists.txt of its own builds programs that the tests use.
file(GLOB helper_lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${helper_lists})
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

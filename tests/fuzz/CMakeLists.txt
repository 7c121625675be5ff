# Each fuzz_NAME.c is a libFuzzer target, with its first inputs in seeds/NAME/.
#   CC=clang cmake -S . -B build-fuzz -DNQSAT_FUZZ=ON && cmake --build build-fuzz --target fuzzers
#   ctest --test-dir build-fuzz -L fuzz

option(NQSAT_FUZZ "Build the libFuzzer targets, and everything under ASan and UBSan" OFF)
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz_*.c)

if(NOT NQSAT_FUZZ)
  # Compiled all the same, so that they keep up with the code.
  add_library(fuzzers OBJECT ${fuzz_sources})
  target_link_libraries(fuzzers PRIVATE nq_test_support)
  return()
endif()

if(NOT CMAKE_C_COMPILER_ID MATCHES Clang)
  message(FATAL_ERROR "NQSAT_FUZZ needs clang. Configure a new build folder with CC=clang.")
endif()
target_compile_options(nq_settings INTERFACE
  -g -UNDEBUG -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
target_link_options(nq_settings INTERFACE -fsanitize=fuzzer-no-link,address,undefined)

add_custom_target(fuzzers)
foreach(source ${fuzz_sources})
  cmake_path(GET source STEM target)
  string(REGEX REPLACE "^fuzz_" "" name ${target})
  add_executable(${target} ${source})
  target_link_libraries(${target} PRIVATE nq_test_support)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers ${target})
  # libFuzzer writes what it finds to the first folder, which is emptied so that runs repeat.
  add_test(NAME ${target} COMMAND sh -c
    "rm -rf \"$1\" && mkdir \"$1\" && exec \"$0\" -seed=1 -runs=20000 -timeout=20 \"$1\" \"$2\""
    $<TARGET_FILE:${target}> corpus-${name} ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
  set_tests_properties(${target} PROPERTIES LABELS fuzz TIMEOUT 900)
endforeach()

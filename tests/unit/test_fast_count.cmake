# The same tests on an engine of their own, built as for a processor without x86 extensions.
sources_of(fast_sources ${PROJECT_SOURCE_DIR}/src/lib/engines/fast)
add_executable(test_fast_portable ${source} ${fast_sources})
target_compile_definitions(test_fast_portable PRIVATE NQ_PORTABLE)
target_link_libraries(test_fast_portable PRIVATE nq_test_support)
add_test(NAME fast_portable COMMAND test_fast_portable)
set_tests_properties(fast_portable PROPERTIES LABELS ${label} TIMEOUT 900)

# And with the AVX-512 kernel's instructions simulated, so that any x86 processor tests it.
find_path(SIMDE_INCLUDE_DIR simde/x86/avx512/compress.h)
if(NOT SIMDE_INCLUDE_DIR OR NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64)$")
  message(STATUS "Skipping the test fast_simulated, which needs x86-64 and SIMDe (libsimde-dev)")
  return()
endif()
set(kernels ${PROJECT_SOURCE_DIR}/src/lib/engines/fast/kernels)
add_executable(test_fast_simulated ${source}
  ${kernels}/kernel.c ${kernels}/kernel_avx512_32.c ${kernels}/kernel_avx512_16.c)
target_compile_definitions(test_fast_simulated PRIVATE NQ_SIMULATED)
target_compile_options(test_fast_simulated PRIVATE -Wno-psabi)
# SIMDe shifts a 1 into the sign bit of an int, which UBSan reports.
set_source_files_properties(${kernels}/kernel_avx512_16.c PROPERTIES
  COMPILE_OPTIONS -fno-sanitize=shift-base)
target_include_directories(test_fast_simulated SYSTEM PRIVATE ${SIMDE_INCLUDE_DIR})
target_link_libraries(test_fast_simulated PRIVATE nq_test_support)
# clang-tidy would otherwise check these files a second time, and SIMDe's macros with them.
set_target_properties(test_fast_simulated PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
add_test(NAME fast_simulated COMMAND test_fast_simulated)
set_tests_properties(fast_simulated PROPERTIES LABELS ${label} TIMEOUT 900)

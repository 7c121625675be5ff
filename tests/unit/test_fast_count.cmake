# The same tests on an engine of their own, built as for a processor without x86 extensions.
sources_of(fast_sources ${PROJECT_SOURCE_DIR}/src/fast)
add_executable(test_fast_portable ${source} ${fast_sources})
target_compile_definitions(test_fast_portable PRIVATE NQ_PORTABLE)
target_link_libraries(test_fast_portable PRIVATE nq_test_support)
add_test(NAME fast_portable COMMAND test_fast_portable)
set_tests_properties(fast_portable PROPERTIES LABELS ${label} TIMEOUT 900)

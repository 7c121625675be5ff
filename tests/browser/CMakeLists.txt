# The pictures in the programs that show them. Runs only with `ctest -C slow`.
add_test(NAME browser CONFIGURATIONS slow
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run $<TARGET_FILE_DIR:nq-sat>)
set_tests_properties(browser PROPERTIES LABELS slow TIMEOUT 900)

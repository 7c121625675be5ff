add_test(NAME slurm COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/slurm-requeue $<TARGET_FILE:nq-sat>
  CONFIGURATIONS slow)
set_tests_properties(slurm PROPERTIES LABELS slow TIMEOUT 1800 SKIP_RETURN_CODE 77)

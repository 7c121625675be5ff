add_dependencies(test_faulty_solver faulty-solver faulty-ipasir)
target_compile_definitions(test_faulty_solver PRIVATE
  FAULTY_SOLVER="$<TARGET_FILE:faulty-solver>" FAULTY_IPASIR="$<TARGET_FILE:faulty-ipasir>")

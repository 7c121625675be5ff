add_dependencies(test_validate_faults faulty-solver faulty-ipasir)

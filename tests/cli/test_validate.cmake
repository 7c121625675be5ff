add_dependencies(test_validate faulty-solver faulty-ipasir)

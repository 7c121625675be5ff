add_dependencies(test_validate_authors faulty-solver faulty-ipasir)

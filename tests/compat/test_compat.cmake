add_dependencies(test_compat nq-sat)
